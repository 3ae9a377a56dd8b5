"""Finding the album that a token or a key may have."""

from collections.abc import Callable

from games.engine import results
from games.kit.table import Table
from games.protocol.album import AlbumView
from games.protocol.requests import Refusal
from server.hub import albums
from server.hub.hub import Hub
from server.session.home_flow import TOKENS_SLOWED
from server.session.services import Services
from words.message import Message, msg


async def album_for(services: Services, token: str, address: str, explain_wait: Callable[[Message], None]) -> AlbumView:
    hub = services.hub
    closed = await _of_closed_table(hub, token.strip().lower())
    await services.tokens.turn(address, lambda: explain_wait(TOKENS_SLOWED))
    if found := hub.seat_with_token(token):
        return _of_open_table(hub, found[0].table)
    if closed:
        return closed
    services.tokens.wrong(address)
    raise Refusal("unknown_token", msg("No seat has that rejoin token, or its album is no longer kept."))


async def album_for_key(hub: Hub, code: str, key: str) -> AlbumView:
    if live := next((live for live, _ in hub.seats_with_key(key) if live.table.code == code), None):
        return _of_open_table(hub, live.table)
    if closed := await _of_closed_table(hub, albums.claim_by_key(code, key)):
        return closed
    raise Refusal("not_at_table", msg("You have no seat at that table, or its album is no longer kept."))


def _of_open_table(hub: Hub, table: Table) -> AlbumView:
    seated = (seat.name for seat in table.seats)
    return results.album_view(table.album, table.code, hub.clock.now(), seated, hub.store.standings)


async def _of_closed_table(hub: Hub, claim: str) -> AlbumView | None:
    now = hub.clock.now()
    found = await hub.writer.run(lambda store: albums.find(store.db, claim, now))
    return results.album_view(found[1], found[0], now, (), hub.store.standings) if found else None
