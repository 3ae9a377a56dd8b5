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
from server.hub.live_table import LiveTable
from server.hub.seat_connection import EVERYONE_LEFT, STOPPING_AT_A_TABLE, Goodbye, SeatConnection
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
    program: bool = False  # A program, not a person. It is never asked for a name, or to choose a seat.
    language: str = "en"
    set_by_terminal: frozenset[str] = frozenset()  # The profile fields that their terminal's environment sets.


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
        self,
        store: Store,
        clock: Clock,
        catalog: Catalog,
        reconnect_seconds: float,
        max_tables: int,
        rng: Random | None = None,
    ) -> None:
        self.store = store
        self.writer = StoreWriter(store)
        self.clock = clock
        self.catalog = catalog
        self.reconnect_seconds = reconnect_seconds
        self._max_tables = max_tables
        self._rng = rng or secrets.SystemRandom()
        self.tables = {table.code: LiveTable(table, self) for table in store.load()}
        self.undeleted: dict[str, Table] = {}  # Tables that have closed, but are still on the disk.
        self.listed: dict[str, ListedTable] = {}  # The tables that the home screen shows.
        self.may_have_unused_pictures = False  # The deck watcher deletes them.
        self.on_listing: set[Callable[[], None]] = set()

    async def start(self) -> None:
        """Tell the saved tables that their connections are gone. They all share one sync."""
        for live in self.tables.values():
            live.post(events.Restart(self.reconnect_seconds))
        await self.settled()

    def busy(self) -> list[asyncio.Task[None]]:
        """The tasks that still have changes to save, or frames to send."""
        return [task for task in (self.writer.task, *(live.task for live in self.tables.values())) if task]

    async def settled(self) -> None:
        while busy := self.busy():
            await asyncio.wait(busy)

    def stop(self) -> None:
        for live in self.tables.values():
            live.stop(STOPPING_AT_A_TABLE)

    def new_table(self, plan: Plan, guest: Guest) -> Table:
        """Make a table without opening it. This raises the same refusals as `open`."""
        self._tables_to_evict()  # It refuses if the server is full.
        code = self.free_code()
        dealer = self._new_dealer()
        arrival = self._arrival(guest)
        return events.open_table(code, dealer, plan, arrival, self.reconnect_seconds, self.clock.now(), self.catalog)

    async def open(self, plan: Plan, guest: Guest) -> SeatConnection:
        table = self.new_table(plan, guest)
        live = self._add(table)
        return await self._connect(live, events.Return(table.seats[0].id, guest.key, guest.client), guest, "opened")

    async def open_for_a_tv(self, guest: Guest) -> SeatConnection:
        table = events.open_table_for_a_tv(
            self.free_code(), self._new_dealer(), self.reconnect_seconds, self.clock.now()
        )
        return await self.connect_tv(self._add(table), guest)

    async def join(self, live: LiveTable, guest: Guest, watching: bool = False) -> SeatConnection:
        for connection in [each for each in live.connections.values() if each.asleep]:
            if any(same_name(seat.name, guest.name or "") for seat in live.table.roster.sharing(connection.seat)):
                # The guest may be the same person in another browser, and only an empty seat can be given back.
                connection.hang_up()
        owner = live.table.roster.owner
        owner_is_asleep = any(each.asleep for each in live.connections.values() if each.seat == owner)
        arrival = replace(self._arrival(guest, watching), owner_is_asleep=owner_is_asleep)
        return await self._connect(live, arrival, guest, "is watching" if watching else "joined")

    async def resume(self, live: LiveTable, seat: Seat, guest: Guest, proof: Proof = "key") -> SeatConnection:
        spare_token = self._random_text(TOKEN_LETTERS, 8) if seat.borrowers else None
        event = events.Return(seat.id, guest.key, guest.client, proof, spare_token)
        return await self._connect(live, event, guest, "is back at")

    async def offer_link(self, connection: SeatConnection) -> None:
        await connection.live.apply(events.OfferLink(connection.seat, self._random_text(TOKEN_LETTERS, 12)))

    async def connect_tv(self, live: LiveTable, guest: Guest) -> SeatConnection:
        connection = await live.connect(events.ShowOnScreen(guest.key))
        log.info("A TV (%s) is showing table %s", guest.address, live.table.code)
        return connection

    def delete(self, live: LiveTable, goodbye: Goodbye) -> None:
        live.close(goodbye)
        self.undeleted[live.table.code] = live.table
        self.writer.post(self.finish_deleting)

    def finish_deleting(self, store: Store) -> None:
        """A job for the writer. If the disk fails, the next such job deletes these tables too."""
        for code, table in list(self.undeleted.items()):
            store.delete(table)
            store.after_commit(partial(self.undeleted.pop, code, None))

    def find(self, code: str) -> LiveTable | None:
        return self.tables.get(code.strip().upper())

    def free_code(self) -> str:
        """A code that no table and no album has, since albums are found by code too."""
        while True:
            code = self._random_text(CODE_LETTERS, CODE_LENGTH)
            if code not in self.tables and code not in self.undeleted and code not in self.store.album_codes:
                return code

    def seat_with_token(self, token: str) -> tuple[LiveTable, Seat] | None:
        found = self._human_seats_where(lambda seat: _matches_token(token, seat.rejoin))
        return found[0] if found else None

    def seat_with_link(self, token: str) -> tuple[LiveTable, Seat] | None:
        def leads_to(seat: Seat) -> bool:
            link = seat.moving_link
            return link is not None and link.expires > self.clock.now() and _matches_token(token, link.token)

        found = self._human_seats_where(leads_to)
        return found[0] if found else None

    def seats_with_key(self, key: str | None) -> list[tuple[LiveTable, Seat]]:
        """One for each device, since the seats that share one come back together."""
        by_device: dict[tuple[str, int], tuple[LiveTable, Seat]] = {}
        for live, seat in self._human_seats_where(lambda seat: owners.may_take(seat, key)):
            in_hand = live.table.roster.in_hand(seat)
            device = live.table.code, in_hand.id
            if seat is in_hand or device not in by_device:
                by_device[device] = live, seat
        return list(by_device.values())

    def offer_decks(self, catalog: Catalog) -> None:
        self.catalog = catalog
        for live in self.tables.values():
            if live.table.status == "lobby" and (live.connections or live.tvs):
                live.post(events.Tick())

    def table_changed(self, live: LiveTable) -> None:
        table = live.table
        listed = None
        if owners.is_listed(table):
            names = tuple(seat.name for seat in table.seats)
            full = bool(why_no_seat(table))
            listed = ListedTable(table.code, table.game, names, full, under_way=table.status == "playing")
        self._update_listing(table.code, listed)

    def table_closed(self, live: LiveTable) -> None:
        del self.tables[live.table.code]
        self._update_listing(live.table.code, None)

    def _new_dealer(self) -> Dealer:
        dealer = Dealer(self._random_text(TOKEN_LETTERS, 26))
        dealer.history = self.store.history
        return dealer

    def _add(self, table: Table) -> LiveTable:
        for live in self._tables_to_evict():
            log.info("Table %s, which everyone has left, gives way to a new one", live.table.code)
            self.delete(live, EVERYONE_LEFT)
        live = self.tables[table.code] = LiveTable(table, self, saved=False)
        return live

    def _tables_to_evict(self) -> list[LiveTable]:
        """The deserted tables to delete before another opens. Those that have least in them go first."""
        excess = len(self.tables) + 1 - self._max_tables
        if excess <= 0:
            return []
        evictable = [live for live in self.tables.values() if _may_be_evicted(live)]
        if len(evictable) < excess:
            full = msg("This server has its limit of {most} tables (--max-tables).", most=self._max_tables)
            raise Refusal("too_many_tables", full)
        evictable.sort(key=_worth)
        return evictable[:excess]

    def _update_listing(self, code: str, listed: ListedTable | None) -> None:
        if listed == self.listed.get(code):
            return
        if listed:
            self.listed[code] = listed
        else:
            del self.listed[code]
        for callback in list(self.on_listing):
            callback()

    def _human_seats_where(self, wanted: Callable[[Seat], bool]) -> list[tuple[LiveTable, Seat]]:
        seats = ((live, seat) for live in self.tables.values() for seat in live.table.seats)
        return [(live, seat) for live, seat in seats if seat.human and wanted(seat)]

    def _arrival(self, guest: Guest, watching: bool = False) -> events.Arrive:
        name = "Guest" if guest.name is None else guest.name
        token = self._random_text(TOKEN_LETTERS, 8)
        return events.Arrive(name, token, guest.key, guest.client, watching, not guest.program, guest.language)

    async def _connect(
        self, live: LiveTable, event: events.Arrive | events.Return, guest: Guest, log_verb: str
    ) -> SeatConnection:
        connection = await live.connect(event)
        log.info("%s (%s) %s table %s", live.table.name(connection.seat), guest.address, log_verb, live.table.code)
        return connection

    def _random_text(self, letters: str, length: int) -> str:
        return "".join(self._rng.choice(letters) for _ in range(length))


def _matches_token(given: str, token: str | None) -> bool:
    if token is None:
        return False
    return secrets.compare_digest(token.encode(), given.strip().lower().encode(errors="replace"))


def _may_be_evicted(live: LiveTable) -> bool:
    somebody_is_awake = live.table.roster.attended and not all(each.asleep for each in live.connections.values())
    if somebody_is_awake or live.has_pending_connection:
        return False
    return live.table.practice or not _has_something_to_lose(live.table)


def _has_something_to_lose(table: Table) -> bool:
    has_photos = any(list(state.assets()) for state in table.between_games.values())
    return table.status == "playing" or has_photos or bool(table.album.told)


def _worth(live: LiveTable) -> tuple[bool, bool, float]:
    is_unused = live.table.roster.awaits_first_guest and not live.tvs
    return _has_results(live.table), not is_unused, live.table.clock.deserted_at or inf


def _has_results(table: Table) -> bool:
    return not table.practice and (table.status == "over" or table.night.games_finished > 0)
