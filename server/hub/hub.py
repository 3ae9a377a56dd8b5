"""All the tables: opening them, finding them, and seating guests at them."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import events
from games.engine.events import Plan
from games.engine.keys import Proof
from games.engine.names import same_name
from games.engine.seating import why_no_seat
from games.kit.dealer import Dealer
from games.protocol.clock import Clock
from games.protocol.frames import Client
from games.protocol.requests import Refusal
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from server.hub.connection import EVERYONE_LEFT, STOPPING_AT_A_TABLE, Goodbye, SeatConnection
from server.hub.live_table import LiveTable
from server.hub.store import Store
from server.hub.writer import StoreWriter
from words.message import msg

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so a code is never a word or somebody's user name.
CODE_LENGTH = 4
TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

log = logging.getLogger(__name__)


@dataclass
class Guest:
    address: str
    key: str | None = None  # What recognises them next time, such as an SSH key's fingerprint.
    client: Client = "app"
    name: str | None = None
    program: bool = False  # Nobody is there to ask for a name, or which seat is meant.
    language: str = "en"
    sent: frozenset[str] = frozenset()  # The fields of a profile that their terminal has sent values for.


@dataclass(frozen=True)
class ListedTable:
    """A table as the home screen shows it."""

    code: str
    game: str
    names: tuple[str, ...]
    full: bool
    under_way: bool


class Hub:
    def __init__(
        self, store: Store, clock: Clock, catalog: Catalog, grace: float, max_tables: int, luck: Random | None = None
    ) -> None:
        self.store, self.writer, self.clock, self.catalog = store, StoreWriter(store), clock, catalog
        self.grace, self._max_tables = grace, max_tables
        self._luck = luck or secrets.SystemRandom()
        self.tables = {table.code: LiveTable(table, self) for table in store.load()}
        self.undeleted: dict[str, Table] = {}  # Closed, and still on the disk.
        self.listed: dict[str, ListedTable] = {}
        self.may_have_unused_pictures = False  # The deck watcher deletes them.
        self.on_listing: set[Callable[[], None]] = set()

    async def start(self) -> None:
        """Tell the saved tables that their connections are gone. They all share one sync."""
        for live in self.tables.values():
            live.post(events.Restart(self.grace))
        await self.settled()

    def busy(self) -> list[asyncio.Task[None]]:
        """The tasks that have changes to save or to tell."""
        return [task for task in (self.writer.task, *(live.task for live in self.tables.values())) if task]

    async def settled(self) -> None:
        while busy := self.busy():
            await asyncio.wait(busy)

    def stop(self) -> None:
        for live in self.tables.values():
            live.stop(STOPPING_AT_A_TABLE)

    def draft(self, plan: Plan, guest: Guest) -> Table:
        """The table that `open` would make, or its refusal."""
        self._to_make_room()
        code, dealer = self.free_code(), Dealer(self._word(TOKEN_LETTERS, 26))
        dealer.history = self.store.history
        return events.open_table(code, dealer, plan, self._arrival(guest), self.grace, self.clock.now(), self.catalog)

    async def open(self, plan: Plan, guest: Guest) -> SeatConnection:
        table = self.draft(plan, guest)
        for live in self._to_make_room():
            log.info("Table %s, which everyone has left, gives way to a new one", live.table.code)
            self.delete(live, EVERYONE_LEFT)
        live = self.tables[table.code] = LiveTable(table, self, saved=False)
        return await self._connect(live, events.Return(table.seats[0].id, guest.key, guest.client), guest, "opened")

    async def join(self, live: LiveTable, guest: Guest, watching: bool = False) -> SeatConnection:
        for connection in [each for each in live.connections.values() if each.asleep]:
            if same_name(live.table.name(connection.seat), guest.name or ""):
                connection.hang_up()  # This may be them, in another browser, and only an empty seat can be given back.
        asleep = any(each.asleep for each in live.connections.values() if each.seat == live.table.roster.owner)
        arrival = replace(self._arrival(guest, watching), owner_is_asleep=asleep)
        return await self._connect(live, arrival, guest, "is watching" if watching else "joined")

    async def resume(self, live: LiveTable, seat: Seat, guest: Guest, proof: Proof = "key") -> SeatConnection:
        spare_token = self._word(TOKEN_LETTERS, 8) if seat.borrowers else None
        event = events.Return(seat.id, guest.key, guest.client, proof, spare_token)
        return await self._connect(live, event, guest, "is back at")

    async def offer_link(self, connection: SeatConnection) -> None:
        await connection.live.apply(events.OfferLink(connection.seat, self._word(TOKEN_LETTERS, 12)))

    async def show(self, live: LiveTable, guest: Guest) -> SeatConnection:
        connection = await live.connect(events.ShowOnScreen(guest.key))
        log.info("A TV (%s) is showing table %s", guest.address, live.table.code)
        return connection

    def delete(self, live: LiveTable, goodbye: Goodbye) -> None:
        live.close(goodbye)
        self.undeleted[live.table.code] = live.table
        self.writer.post(self.finish_deleting)

    def finish_deleting(self, store: Store) -> None:
        """A job for the writer. Whatever a failing disk keeps it from deleting goes with the next."""
        for code, table in list(self.undeleted.items()):
            store.delete(table)
            store.after_commit(partial(self.undeleted.pop, code, None))

    def find(self, code: str) -> LiveTable | None:
        return self.tables.get(code.strip().upper())

    def free_code(self) -> str:
        """An album goes by its table's code too."""
        while True:
            code = self._word(CODE_LETTERS, CODE_LENGTH)
            if code not in self.tables and code not in self.undeleted and code not in self.store.album_codes:
                return code

    def seat_with_token(self, token: str) -> tuple[LiveTable, Seat] | None:
        found = self._seats(lambda seat: _is_token(token, seat.rejoin))
        return found[0] if found else None

    def seat_with_link(self, token: str) -> tuple[LiveTable, Seat] | None:
        def leads_to(seat: Seat) -> bool:
            link = seat.moving_link
            return link is not None and link.expires > self.clock.now() and _is_token(token, link.token)

        found = self._seats(leads_to)
        return found[0] if found else None

    def seats_with_key(self, key: str | None) -> list[tuple[LiveTable, Seat]]:
        return self._seats(lambda seat: owners.may_take(seat, key))

    def offer_decks(self, catalog: Catalog) -> None:
        self.catalog = catalog
        for live in self.tables.values():
            if live.table.status == "lobby" and (live.connections or live.screens):
                live.post(events.Tick())

    def changed(self, live: LiveTable) -> None:
        table, listed = live.table, None
        if owners.is_listed(table):
            names = tuple(seat.name for seat in table.seats)
            listed = ListedTable(table.code, table.game, names, bool(why_no_seat(table)), table.status == "playing")
        self._list(table.code, listed)

    def closed(self, live: LiveTable) -> None:
        del self.tables[live.table.code]
        self._list(live.table.code, None)

    def _to_make_room(self) -> list[LiveTable]:
        """The deserted tables that must go before another opens: those with least to lose, and then the oldest."""
        excess = len(self.tables) + 1 - self._max_tables
        if excess <= 0:
            return []
        spare = [
            live
            for live in self.tables.values()
            if (not live.table.roster.attended or all(each.asleep for each in live.connections.values()))
            and not live.expects_somebody
            and (live.table.practice or not _has_something_to_lose(live.table))
        ]
        if len(spare) < excess:
            full = msg("This server has its limit of {most} tables (--max-tables).", most=self._max_tables)
            raise Refusal("too_many_tables", full)
        spare.sort(key=lambda live: (_has_results(live.table), live.table.clock.deserted_at or inf))
        return spare[:excess]

    def _list(self, code: str, listed: ListedTable | None) -> None:
        if listed == self.listed.get(code):
            return
        if listed:
            self.listed[code] = listed
        else:
            del self.listed[code]
        for callback in list(self.on_listing):
            callback()

    def _seats(self, wanted: Callable[[Seat], bool]) -> list[tuple[LiveTable, Seat]]:
        seats = ((live, seat) for live in self.tables.values() for seat in live.table.seats)
        return [(live, seat) for live, seat in seats if seat.human and wanted(seat)]

    def _arrival(self, guest: Guest, watching: bool = False) -> events.Arrive:
        name = "Guest" if guest.name is None else guest.name
        token = self._word(TOKEN_LETTERS, 8)
        return events.Arrive(name, token, guest.key, guest.client, watching, not guest.program, guest.language)

    async def _connect(
        self, live: LiveTable, event: events.Arrive | events.Return, guest: Guest, did: str
    ) -> SeatConnection:
        connection = await live.connect(event)
        log.info("%s (%s) %s table %s", live.table.name(connection.seat), guest.address, did, live.table.code)
        return connection

    def _word(self, letters: str, length: int) -> str:
        return "".join(self._luck.choice(letters) for _ in range(length))


def _is_token(given: str, token: str | None) -> bool:
    return token is not None and secrets.compare_digest(token.encode(), given.strip().lower().encode(errors="replace"))


def _has_something_to_lose(table: Table) -> bool:
    has_photos = any(list(kept.assets()) for kept in table.between_games.values())
    return table.status == "playing" or has_photos or bool(table.album.told)


def _has_results(table: Table) -> bool:
    return not table.practice and (table.status == "over" or table.night.games_finished > 0)
