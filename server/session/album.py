"""Finding the album that a token may have."""

from collections.abc import Callable

from games.engine import results
from games.protocol.album import AlbumView
from games.protocol.requests import Refusal
from server.hub import albums
from server.session.home_flow import TOKENS_SLOWED
from server.session.services import Services
from words.message import Message, msg


async def album_for(services: Services, token: str, address: str, explain_wait: Callable[[Message], None]) -> AlbumView:
    hub, now = services.hub, services.hub.clock.now()
    closed = await hub.writer.run(lambda store: albums.find(store.db, token, now))
    await services.tokens.turn(address, lambda: explain_wait(TOKENS_SLOWED))
    if found := hub.seat_with_token(token):
        table = found[0].table
        return results.album_view(
            table.album, table.code, now, (seat.name for seat in table.seats), hub.store.standings
        )
    if closed:
        return results.album_view(closed[1], closed[0], now, (), hub.store.standings)
    services.tokens.wrong(address)
    raise Refusal("unknown_token", msg("No seat has that rejoin token, or its album is no longer kept."))
