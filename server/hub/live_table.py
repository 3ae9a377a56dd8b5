"""One table in memory, and the connections to it. Every change is saved, and only then told."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import events, timing, view
from games.protocol.clock import Clock, MovableAlarm
from games.protocol.requests import Reason, Refusal
from games.table.table import Table
from server.hub import connection as goodbyes
from server.hub.connection import Goodbye, SeatConnection
from server.hub.database import StoreError
from server.hub.faults import FAULT, FaultGuard
from server.hub.store import Store
from server.hub.writer import StoreWriter
from words.message import msg

RETRY_SAVING_AFTER = 3.0
_TURNS_TO_ECHO_A_KEY = 3  # Of the event loop.

log = logging.getLogger(__name__)


class TableOwner(Protocol):
    """What a table needs of the hub."""

    store: Store
    writer: StoreWriter
    clock: Clock
    catalog: Catalog

    def changed(self, live: "LiveTable") -> None: ...

    def closed(self, live: "LiveTable") -> None: ...


@dataclass
class _Change:
    event: events.Event
    at: float  # When it came, so that a slow disk makes nobody late.
    newcomer: SeatConnection | None  # The connection that an arrival or a return is for.
    reply: asyncio.Future[Refusal | None]
    refusal: Refusal | None = None


class LiveTable:
    def __init__(self, table: Table, owner: TableOwner, saved: bool = True) -> None:
        self.table = table  # As its players have been told it.
        self.connections: dict[int, SeatConnection] = {}
        self.screens: set[SeatConnection] = set()
        self.task: asyncio.Task[None] | None = None  # While it has changes to make.
        self._owner, self._guard = owner, FaultGuard()
        self._saved = table if saved else None
        self._queue: list[_Change] = []
        self._unanswered: deque[_Change] = deque()  # Those in the queue, and those being made.
        self._alarm = MovableAlarm(owner.clock, lambda: self.post(events.Tick()))
        self._cannot_save: Reason | None = None
        self._goodbye: Goodbye | None = None  # Why it has stopped.

    def game_time(self, running: bool) -> float:
        clock = self.table.clock
        since_the_last_change = max(0.0, self._owner.clock.now() - clock.changed_at)
        return clock.played + since_the_last_change if running else clock.played

    def post(self, event: events.Event, newcomer: SeatConnection | None = None) -> None:
        """Queue an event, and don't wait for it."""
        change = _Change(event, self._owner.clock.now(), newcomer, asyncio.get_running_loop().create_future())
        self._queue.append(change)
        self._unanswered.append(change)
        self.task = self.task or asyncio.create_task(self._work())

    async def apply(self, event: events.Event, newcomer: SeatConnection | None = None) -> None:
        """Returns once the event has been saved and told."""
        self.post(event, newcomer)
        if refusal := await asyncio.shield(self._unanswered[-1].reply):
            raise refusal

    async def connect(self, event: events.Arrive | events.Return | events.ShowOnScreen) -> SeatConnection:
        connection = SeatConnection(self)
        try:
            await self.apply(event, connection)
        except BaseException:  # The guest may have gone, and the seat may yet be given to them.
            connection.hang_up()
            raise
        if connection.goodbye:
            raise Refusal(*connection.goodbye.reason)
        return connection

    async def caught_up(self) -> None:
        """Returns once all that has been queued so far has been told."""
        if self._unanswered:
            await asyncio.shield(self._unanswered[-1].reply)

    @property
    def expects_somebody(self) -> bool:
        return any(change.newcomer for change in self._unanswered)

    def stop(self, goodbye: Goodbye) -> None:
        self._goodbye = goodbye
        self._alarm.set(None)
        for connection in [*self.connections.values(), *self.screens]:
            connection.end(goodbye)

    def close(self, goodbye: Goodbye) -> None:
        if self._goodbye is None:
            log.info("Table %s closed", self.table.code)
            self._owner.closed(self)
            self.stop(goodbye)

    async def _work(self) -> None:
        """Events that come while one save is under way are made and saved together, after it."""
        while batch := self._queue:
            self._queue, before = [], self.table
            try:
                await self._make(batch)
            except Exception:
                log.exception("Table %s crashed outside its rules", self.table.code)
                if self.table is before:
                    _refuse(batch, FAULT)
                self._alarm.set(self._owner.clock.now() + RETRY_SAVING_AFTER)
            for change in batch:
                self._unanswered.popleft()
                change.reply.set_result(change.refusal)
                await _take_turns()
        self.task = None

    async def _make(self, batch: list[_Change]) -> None:
        before, faults = self.table, self._guard.in_a_row
        after = await self._applied(batch)
        if self._goodbye:  # It must not be saved again once its owner has deleted it.
            _refuse(batch, self._goodbye.reason)
            return
        if after is before and self._guard.in_a_row == faults:
            return
        expired = timing.expired(after, self._owner.clock.now())
        try:
            if after is not before:
                await self._save(after, expired)
        except StoreError as error:
            after, expired = await self._applied(self._after_failed_save(error, batch)), False
        self.table = after
        self._update_connections(before, batch)
        if expired:
            self.close(goodbyes.EVERYONE_LEFT)
        elif self._goodbye is None:
            await self._tell()

    async def _applied(self, batch: list[_Change]) -> Table:
        table, returned = self.table, set()
        for change in batch:
            event = change.event
            if change is not batch[0]:
                await _take_turns()
            if isinstance(event, events.Drop) and (event.seat in self.connections or event.seat in returned):
                continue  # A newer connection has taken the seat since.
            if self._cannot_save:  # No time passes for a table that can't be saved.
                table = replace(table, clock=replace(table.clock, changed_at=change.at))
            table, change.refusal = self._guard.apply(table, event, change.at, self._owner.catalog)
            if change.newcomer and not change.refusal:
                change.newcomer.seat = _seat_of(table, event)
                returned.add(change.newcomer.seat)
        return table

    async def _save(self, table: Table, expired: bool) -> None:
        saved = self._saved
        # Noted ahead of the save, or another table might deal the same card meanwhile.
        for mark in table.dealer.dealt_since(saved.dealer if saved else None):
            table.dealer.history.note(mark)

        def write(store: Store) -> None:
            store.save(table, saved)
            if expired:
                store.delete(table)

        await self._owner.writer.run(write)
        if self._cannot_save:
            log.info("Table %s is being saved again", table.code)
        self._saved, self._cannot_save = table, None

    def _after_failed_save(self, error: StoreError, batch: list[_Change]) -> list[_Change]:
        """A move that can't be saved is not made. Who is connected is a fact either way, so give those changes."""
        if self._cannot_save is None:
            log.error("Saving table %s has failed: %s", self.table.code, error)
        failed = msg("Saving has failed on the server: {cause}. The game waits until that is mended.", cause=str(error))
        self._cannot_save = Reason("cannot_save", failed)
        _refuse(batch, self._cannot_save)
        if self._saved is None:
            self.close(Goodbye(self._cannot_save, 1))
            return []
        return [change for change in batch if isinstance(change.event, events.Drop | events.Return | events.Restart)]

    def _update_connections(self, before: Table, batch: list[_Change]) -> None:
        made = [change for change in batch if not change.refusal]
        for newcomer in filter(None, (change.newcomer for change in made)):
            if old := self.connections.get(newcomer.seat):
                old.end(goodbyes.TAKEN_OVER)
            if self._goodbye:
                newcomer.end(self._goodbye)
            elif view.is_screen(newcomer.seat):
                if not newcomer.goodbye:
                    self.screens.add(newcomer)
            elif newcomer.goodbye:
                self.post(events.Drop(newcomer.seat))
            else:
                self.connections[newcomer.seat] = newcomer
        leavers = {change.event.seat for change in made if events.is_command(change.event, "leave")}
        for seat in before.roster.everyone:
            if self.table.seat(seat.id) is None:
                log.info("%s is no longer at table %s", seat.name, self.table.code)
        for seat_id, connection in list(self.connections.items()):
            if self.table.seat(seat_id) is None and not self._moved(connection, before):
                connection.end(goodbyes.LEFT if seat_id in leavers else goodbyes.REMOVED)
        if any(events.is_command(change.event, "reseat") for change in made):
            for seat in self.table.seats:  # Its new guest may have hung up while that was being saved.
                if seat.human and not seat.away and seat.id not in self.connections:
                    self.post(events.Drop(seat.id))

    def _moved(self, connection: SeatConnection, before: Table) -> bool:
        """When the host gives a guest their old seat back, their token goes with them, and so does their connection."""
        token = next((seat.rejoin for seat in before.roster.everyone if seat.id == connection.seat), None)
        seat = next((seat for seat in self.table.seats if token and seat.rejoin == token), None)
        if seat:
            self.connections[seat.id] = self.connections.pop(connection.seat)
            connection.seat = seat.id
        return seat is not None

    async def _tell(self) -> None:
        stopped = self._cannot_save.message if self._cannot_save else None
        told = [*self.connections.items(), *((screen.seat, screen) for screen in self.screens)]
        views = self._guard.views(self.table, dict(told), self._owner.catalog, stopped, self._owner.store.standings)
        retry = self._owner.clock.now() + RETRY_SAVING_AFTER
        self._alarm.set(retry if stopped else self._guard.deadline(self.table, retry))
        for seat, connection in told:
            seen = views[seat]
            if self._guard.in_a_row and seen.frame.notice is None:
                seen = replace(seen, frame=replace(seen.frame, notice=FAULT.message))
            connection.show(seen)
            await _take_turns()
        if self._goodbye is None:
            self._owner.changed(self)


async def _take_turns() -> None:
    """Do a seat's worth of work at a time, so that a key at another table never waits for all of them."""
    for _ in range(_TURNS_TO_ECHO_A_KEY):
        await asyncio.sleep(0)


def _seat_of(table: Table, arrival: events.Event) -> int:
    if isinstance(arrival, events.Return):
        return arrival.seat
    if isinstance(arrival, events.ShowOnScreen):
        return view.new_screen(table)
    assert isinstance(arrival, events.Arrive)
    return next(seat.id for seat in table.roster.everyone if seat.rejoin == arrival.rejoin)


def _refuse(batch: list[_Change], reason: Reason) -> None:
    for change in batch:
        change.refusal = Refusal(*reason)
