"""The albums that a key or a rejoin token may open. A refusal never says whether somebody else has one."""

from collections.abc import Callable

from games.engine import album, events, stories
from games.protocol.album import AlbumView, ListedAlbum
from games.protocol.requests import Refusal
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from server.hub import albums
from server.hub.albums import StoredAlbum
from server.hub.hub import Hub
from server.hub.live_table import LiveTable
from server.session.limits import TOKENS_SLOWED
from server.session.services import Services
from words.message import Message, msg

_NO_KEY = msg("You came with no SSH key, so give your rejoin token: album TOKEN. It was shown when you left.")


Claim = Callable[[str], str]  # From a table code, it makes the digest that opens that album for one guest.


def of_key(key: str | None) -> Claim:
    return lambda code: owners.key_claim(code, key or "")


def of_token(token: str) -> Claim:
    return lambda code: owners.token_claim(token)


async def by_token(services: Services, token: str, address: str, explain_wait: Callable[[Message], None]) -> AlbumView:
    found = await _opened_by(services, token, address, explain_wait)
    return view(services.hub, found[0])


async def listed_by_token(
    services: Services, token: str, address: str, explain_wait: Callable[[Message], None]
) -> list[ListedAlbum]:
    found = await _opened_by(services, token, address, explain_wait)
    return [_listing(stored, of_token(token)) for stored in found if not stored.album.blank]


async def by_key(hub: Hub, key: str | None, code: str | None = None) -> AlbumView:
    """With no code, the newest."""
    if key is None:
        raise Refusal("no_key", _NO_KEY)
    found = await _claimed(hub, of_key(key)) + _blank_albums(hub, hub.seats_with_key(key))
    for stored in found:
        if code is None or stored.code == code.upper():
            return view(hub, stored)
    no_album = msg("You have no such album here. An album is for those who played in it, and is kept for a year.")
    raise Refusal("not_at_table", no_album)


async def listed(hub: Hub, claim: Claim) -> list[ListedAlbum]:
    return [_listing(stored, claim) for stored in await _claimed(hub, claim)]


async def take_story_out(hub: Hub, claim: Claim, code: str, story_id: str) -> None:
    for stored in await _claimed(hub, claim):
        if stored.code == code and any(story.id == story_id for story in _listing(stored, claim).own_stories):
            return await _take_out(hub, stored, story_id)
    raise Refusal("no_story", msg("That is not one of your stories in the album."))


def of_table(hub: Hub, table: Table) -> StoredAlbum:
    return StoredAlbum(owners.night_of(table), table.code, hub.clock.now(), table.album)


def view(hub: Hub, stored: StoredAlbum) -> AlbumView:
    return album.view(stored.album, stored.code, stored.date, stored.kept_until, hub.store.standings)


async def _opened_by(
    services: Services, token: str, address: str, explain_wait: Callable[[Message], None]
) -> list[StoredAlbum]:
    """A token that opens none is refused, and counts as a wrong guess."""
    hub = services.hub
    found = await _claimed(hub, of_token(token))
    await services.tokens.wait_for_turn(address, lambda: explain_wait(TOKENS_SLOWED))
    seat = hub.seat_with_token(token)
    if not found and seat:
        found = _blank_albums(hub, [seat])
    if found:
        return found
    services.tokens.count_wrong(address)
    unknown = msg("That rejoin token opens no album. An album is for those who played in it, and is kept for a year.")
    raise Refusal("unknown_token", unknown)


async def _take_out(hub: Hub, stored: StoredAlbum, story_id: str) -> None:
    live = hub.find(stored.code)
    if live and owners.night_of(live.table) == stored.night:
        await live.apply(events.TakeStoryOut(story_id))
    else:
        await hub.writer.run(lambda store: store.take_story_out(stored.night, story_id))
        hub.may_have_unused_pictures = True


def _listing(stored: StoredAlbum, claim: Claim) -> ListedAlbum:
    own = owners.stories_of(stored.album, {claim(stored.code)})
    guests = album.guests(stored.album)
    return ListedAlbum(stored.code, stored.date, stored.kept_until, guests, tuple(map(stories.option_for, own)))


async def _claimed(hub: Hub, claim: Claim) -> list[StoredAlbum]:
    now = hub.clock.now()
    return await hub.writer.run(lambda store: albums.read_claimed(store.db, claim, now))


def _blank_albums(hub: Hub, seats: list[tuple[LiveTable, Seat]]) -> list[StoredAlbum]:
    """Anybody with a seat may see an album that has nothing in it yet."""
    return [of_table(hub, live.table) for live, _ in seats if live.table.album.blank]
