"""What the server's owner can do to its tables: list them, close one, and restore one that was set aside."""

import time

from games.engine import events
from server.hub.connection import CLOSED_BY_OWNER
from server.hub.database import StoreError
from server.hub.hub import Hub
from server.hub.live_table import LiveTable
from server.hub.store import Store
from words.text import one_line


class OwnerError(Exception):
    """One line for the owner: the cause, and the way out."""


async def obey(hub: Hub, verb: str, code: str) -> str:
    """Gives what to print."""
    code = one_line(code).upper()
    try:
        if verb == "list":
            return await _list(hub)
        return await (_close(hub, code) if verb == "close" else _restore(hub, code))
    except StoreError as error:
        raise OwnerError(f"The store could not be changed: {error}.") from None


async def _list(hub: Hub) -> str:
    lines = [_describe(live) for live in sorted(hub.tables.values(), key=lambda live: -live.table.changed_at)]
    lines += [f"{code}  set aside at {at} UTC" for code, at in await hub.writer.run(Store.tables_set_aside)]
    return "\n".join(lines) or "There are no tables."


def _describe(live: LiveTable) -> str:
    table = live.table
    status = "faulty" if table.faulty else "practice" if table.practice else table.status
    changed = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.changed_at))
    names = ", ".join(seat.name for seat in table.seats)
    return f"{table.code}  {table.game}  {status:<8}  {changed}  {len(live.connections):>2} connected  {names}"


async def _close(hub: Hub, code: str) -> str:
    if live := hub.find(code):
        live.close(CLOSED_BY_OWNER)
        await hub.writer.run(lambda store: store.delete(code))
        return f"Closed table {code}."
    await _require_set_aside(hub, code, f"There is no table {code}.")
    await hub.writer.run(lambda store: store.delete_set_aside(code))
    return f"Deleted table {code}, which was set aside."


async def _restore(hub: Hub, code: str) -> str:
    await _require_set_aside(hub, code, f"No table {code} has been set aside.")
    table = await hub.writer.run(lambda store: store.read_set_aside(code))
    if table is None:
        raise OwnerError(f"Table {code} is still too damaged to open. It stays set aside.")
    table.code = hub.free_code() if code in hub.tables else code
    table.deserted_at = None  # Its players get a whole day from now to come back.
    live = hub.tables[table.code] = LiveTable(table, hub, saved=False)
    if refusal := await live.post(events.Restart(hub.grace)):
        raise OwnerError(str(refusal))
    await hub.writer.run(lambda store: store.delete_set_aside(code))
    return f"Restored table {table.code}. Its players' keys and rejoin tokens work as before."


async def _require_set_aside(hub: Hub, code: str, otherwise: str) -> None:
    if code not in dict(await hub.writer.run(Store.tables_set_aside)):
        raise OwnerError(f"{otherwise} `misremember tables list` shows those there are.")
