"""All the tables: opening them, finding them, and seating guests at them."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from decks.library.catalog import Catalog
from games.engine import events
from games.engine.events import Plan
from games.engine.seating import why_no_seat
from games.kit.table import Seat, Table
from games.protocol.clock import Clock
from games.protocol.frames import Client
from games.protocol.requests import Refusal
from server.hub.live_table import Goodbye, LiveTable, SeatConnection
from server.hub.store import Store, StoreError

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so a code is never a word or somebody's user name.
_TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

log = logging.getLogger(__name__)


@dataclass
class Guest:
    address: str
    key: str | None = None
    client: Client = "app"
    name: str | None = None


@dataclass(frozen=True)
class Listing:
    """A table as the home screen shows it."""

    code: str
    game: str
    names: tuple[str, ...]
    note: str  # Why a guest would not be playing at once.


class Hub:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        catalog: Catalog,
        grace: float,
        max_tables: int,
        luck: Random | None = None,
    ) -> None:
        self.store, self.clock, self.catalog = store, clock, catalog
        self._grace, self._max_tables = grace, max_tables
        self._luck = luck or secrets.SystemRandom()
        self.tables: dict[str, LiveTable] = {}
        self.listings: dict[str, Listing] = {}
        self.on_listing: set[Callable[[], None]] = set()
        for table in store.load():
            live = self.tables[table.code] = LiveTable(table, self)
            live.happen(events.Restart(grace))

    def draft(self, plan: Plan, guest: Guest) -> Table:
        """The table that `open` would make, or its refusal."""
        if len(self.tables) >= self._max_tables:
            raise Refusal(f"This server has its limit of {self._max_tables} tables (--max-tables).")
        code = self._word(CODE_LETTERS, 4)
        while code in self.tables:
            code = self._word(CODE_LETTERS, 4)
        seed = self._word(_TOKEN_LETTERS, 26)
        return events.open_table(code, seed, plan, self._arrival(guest), self._grace, self.clock.now(), self.catalog)

    def open(self, plan: Plan, guest: Guest) -> SeatConnection:
        table = self.draft(plan, guest)
        try:
            self.store.save(table, None)
        except StoreError as error:
            log.error("Saving a new table has failed: %s", error)
            raise Refusal(f"Saving has failed on the server: {error}.") from None
        live = self.tables[table.code] = LiveTable(table, self)
        return self._attach(live, table.seats[0].id, guest, "opened")

    def join(self, live: LiveTable, guest: Guest, watching: bool = False) -> SeatConnection:
        seat = live.table.next_seat
        live.apply(self._arrival(guest, watching))
        return self._attach(live, seat, guest, "is watching" if watching else "joined")

    def resume(self, live: LiveTable, seat: Seat, guest: Guest) -> SeatConnection:
        live.apply(events.Return(seat.id, guest.key, guest.client))
        return self._attach(live, seat.id, guest, "is back at")

    def find(self, code: str) -> LiveTable | None:
        return self.tables.get(code.strip().upper())

    def seat_with_token(self, token: str) -> tuple[LiveTable, Seat] | None:
        given = token.strip().lower().encode()
        found = self._seats(lambda seat: secrets.compare_digest((seat.rejoin or "").encode(), given))
        return found[0] if found else None

    def seats_with_key(self, key: str | None) -> list[tuple[LiveTable, Seat]]:
        return self._seats(lambda seat: key is not None and seat.key == key)

    def restock(self, catalog: Catalog) -> None:
        self.catalog = catalog
        for live in list(self.tables.values()):
            if live.table.status == "lobby":
                live.happen(events.Tick())

    def stop(self) -> None:
        goodbye = Goodbye("The server is stopping. Your game is saved, and goes on when it is back.", seat_kept=True)
        for live in self.tables.values():
            live.stop(goodbye)

    def changed(self, live: LiveTable) -> None:
        table = live.table
        listed = table.settings["listed"] == "yes" and table.attended and not table.locked
        names = tuple(seat.name for seat in table.seats)
        note = "full" if why_no_seat(table) else "under way" * (table.status == "playing")
        self._list(table.code, Listing(table.code, table.game, names, note) if listed else None)

    def closed(self, live: LiveTable) -> None:
        del self.tables[live.table.code]
        self._list(live.table.code, None)

    def _list(self, code: str, listing: Listing | None) -> None:
        if listing == self.listings.get(code):
            return
        if listing:
            self.listings[code] = listing
        else:
            del self.listings[code]
        for callback in list(self.on_listing):
            callback()

    def _seats(self, wanted: Callable[[Seat], bool]) -> list[tuple[LiveTable, Seat]]:
        seats = ((live, seat) for live in self.tables.values() for seat in live.table.seats)
        return [(live, seat) for live, seat in seats if seat.human and wanted(seat)]

    def _arrival(self, guest: Guest, watching: bool = False) -> events.Arrive:
        name = "Guest" if guest.name is None else guest.name
        return events.Arrive(name, self._word(_TOKEN_LETTERS, 8), guest.key, guest.client, watching)

    def _attach(self, live: LiveTable, seat: int, guest: Guest, did: str) -> SeatConnection:
        log.info("%s (%s) %s table %s", live.table.name(seat), guest.address, did, live.table.code)
        return live.attach(seat)

    def _word(self, letters: str, length: int) -> str:
        return "".join(self._luck.choice(letters) for _ in range(length))
