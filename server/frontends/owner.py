"""What the server's owner can do to its tables, albums and standings."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from games.engine import album, events
from games.protocol.requests import Refusal
from server.hub import albums
from server.hub.albums import StoredAlbum
from server.hub.database import StoreError
from server.hub.hub import Hub
from server.hub.live_table import LiveTable
from server.hub.seat_connection import CLOSED_BY_OWNER
from server.hub.store import Store
from server.session import own_albums
from server.session.services import Services
from web import album as album_page
from words import catalogues
from words.text import one_line


class OwnerError(Exception):
    """One line for the owner: what went wrong, and what to do about it."""


async def run_command(services: Services, command: str, argument: str) -> str:
    """Returns the text to print."""
    if argument and not one_line(argument):
        raise OwnerError("That name or code is blank.")
    try:
        return await _COMMANDS[command](services, one_line(argument))
    except (StoreError, Refusal) as error:
        raise OwnerError(f"The store could not be changed, so try again: {str(error).rstrip('.')}.") from None


async def _list_tables(services: Services, _: str) -> str:
    hub = services.hub
    newest_first = sorted(hub.tables.values(), key=lambda live: -live.table.clock.changed_at)
    lines = [_describe(live) for live in newest_first]
    lines += [f"{code}  set aside at {at} UTC" for code, at in await hub.writer.run(Store.tables_set_aside)]
    return "\n".join(lines) or "There are no tables."


def _describe(live: LiveTable) -> str:
    table = live.table
    status: str = table.status
    if table.clock.faulty:
        status = "faulty"
    elif table.practice:
        status = "practice"
    names = ", ".join(seat.name for seat in table.seats)
    connected = len(live.connections)
    changed_at = _local_time(table.clock.changed_at)
    return f"{table.code}  {table.game}  {status:<8}  {changed_at}  {connected:>2} connected  {names}"


def _local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


async def _close_table(services: Services, code: str) -> str:
    hub = services.hub
    code = code.upper()
    if live := hub.find(code):
        hub.delete(live, CLOSED_BY_OWNER)
    if code in hub.undeleted:
        await hub.writer.run(hub.finish_deleting)
        await _delete_unused_pictures(services)
        return f"Closed table {code}."
    await _require_set_aside(hub, code, f"There is no table {code}.")
    await hub.writer.run(lambda store: store.delete_set_aside(code))
    await _delete_unused_pictures(services)
    return f"Deleted table {code}, which was set aside."


async def _restore_table(services: Services, code: str) -> str:
    hub = services.hub
    code = code.upper()
    await _require_set_aside(hub, code, f"No table {code} has been set aside.")
    table = await hub.writer.run(lambda store: store.read_set_aside(code))
    if table is None:
        raise OwnerError(f"Table {code} is still too damaged to open. It stays set aside.")
    table.code = hub.free_code() if code in hub.tables else code
    table.clock.deserted_at = None  # Its players get a whole day from now to come back.
    live = hub.tables[table.code] = LiveTable(table, hub, saved=False)
    await live.apply(events.Restart(hub.reconnect_seconds))
    await hub.writer.run(lambda store: store.delete_set_aside(code))
    return f"Restored table {table.code}. Its players' keys and rejoin tokens work as before."


async def _require_set_aside(hub: Hub, code: str, otherwise: str) -> None:
    if code not in dict(await hub.writer.run(Store.tables_set_aside)):
        raise OwnerError(f"{otherwise} `misremember tables list` shows those there are.")


async def _list_albums(services: Services, _: str) -> str:
    lines = []
    for stored in await _albums(services.hub):
        sizes = f"games: {len(stored.album.games)}  stories: {len(stored.album.stories)}"
        lines.append(f"{stored.code}  {_local_time(stored.at)}  {sizes}  {', '.join(album.guests(stored.album))}")
    return "\n".join(lines) or "There are no albums."


async def _export_album(services: Services, code: str) -> str:
    hub = services.hub
    language = catalogues.language(services.options.lang)
    view = own_albums.view(hub, await _album(hub, code))
    return await asyncio.to_thread(album_page.page, view, language, hub.store.pictures)


async def _delete_album(services: Services, code: str) -> str:
    hub = services.hub
    code = (await _album(hub, code)).code
    if live := hub.find(code):
        await live.apply(events.EmptyAlbum())
    await hub.writer.run(lambda store: store.delete_album(code))
    await _delete_unused_pictures(services)
    return f"Deleted the album of table {code}."


async def _albums(hub: Hub) -> list[StoredAlbum]:
    return await hub.writer.run(lambda store: albums.read_all(store.db))


async def _album(hub: Hub, code: str) -> StoredAlbum:
    found = next((stored for stored in await _albums(hub) if stored.code == code.upper()), None)
    if found is None:
        raise OwnerError(f"There is no album {code.upper()}. `misremember albums list` shows those there are.")
    return found


async def _tidy_pictures(services: Services, _: str) -> str:
    """`decks remove` asks for this, since only the hub knows which of a deck's photos a table or an album needs."""
    await _delete_unused_pictures(services)
    return "Deleted the pictures that nothing needs."


async def _list_standings(services: Services, _: str) -> str:
    hub = services.hub
    everybody = await hub.writer.run(lambda store: albums.standings(store.db))
    rows = sorted(everybody.values(), key=lambda row: -row[1])  # The most wins first.
    return "\n".join(f"{wins:>4} of {games:<4} {name}" for name, wins, games in rows) or "There are no standings."


async def _delete_standings(services: Services, name: str) -> str:
    """With no name, everybody's."""
    hub = services.hub
    everybody = await hub.writer.run(lambda store: albums.standings(store.db))
    names = {guest: their_name for guest, (their_name, _, _) in everybody.items()}
    guests = {guest for guest in names if not name or names[guest].casefold() == name.casefold()}
    if name and not guests:
        raise OwnerError(f"Nobody called {name} has standings. `misremember standings list` shows who has.")
    await hub.writer.run(lambda store: store.delete_standings(guests))
    return f"Guests whose standings were deleted: {len(guests)}."


_COMMANDS: dict[str, Callable[[Services, str], Awaitable[str]]] = {
    "tables list": _list_tables,
    "tables close": _close_table,
    "tables restore": _restore_table,
    "albums list": _list_albums,
    "albums export": _export_album,
    "albums delete": _delete_album,
    "pictures tidy": _tidy_pictures,
    "standings list": _list_standings,
    "standings delete": _delete_standings,
    "standings clear": _delete_standings,
}


async def _delete_unused_pictures(services: Services) -> None:
    await services.decks.read_new_files()  # Until the decks folder has been read, any picture may be needed.
    await services.decks.delete_unused_pictures()
