"""One table in memory, and the connections to it. Every change is saved before any player is sent it."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import controls, events, timing, view
from games.protocol.clock import Clock, MovableAlarm
from games.protocol.requests import Command, Reason, Refusal
from games.table.table import Table
from server.hub import seat_connection as goodbyes
from server.hub.database import StoreError
from server.hub.faults import FAULT, FaultGuard
from server.hub.reactions import Reactions
from server.hub.seat_connection import Goodbye, SeatConnection
from server.hub.store import Store
from server.hub.writer import StoreWriter
from words.message import msg

RETRY_SAVING_AFTER = 3.0
_TURNS_TO_ECHO_A_KEY = 3  # The passes of the event loop that an app needs to show a typed key.

log = logging.getLogger(__name__)


class TableHub(Protocol):
    """What a table needs of the hub."""

    store: Store
    writer: StoreWriter
    clock: Clock
    catalog: Catalog

    def table_changed(self, live: "LiveTable") -> None: ...

    def table_closed(self, live: "LiveTable") -> None: ...


@dataclass
class _Change:
    event: events.Event
    at: float  # When the event arrived. The rules use this time, so a slow disk can't make an answer late.
    newcomer: SeatConnection | None  # The connection that an arrival or a return is for.
    reply: asyncio.Future[Refusal | None]
    refusal: Refusal | None = None


class LiveTable:
    def __init__(self, table: Table, hub: TableHub, saved: bool = True) -> None:
        self.table = table  # The state that its players see. A change appears here only after its save.
        self.connections: dict[int, SeatConnection] = {}
        self.tvs: set[SeatConnection] = set()
        self.task: asyncio.Task[None] | None = None  # While it has changes to make.
        self.reactions = Reactions(hub.clock, lambda: self.table, self.tell_everyone)
        self._hub = hub
        self._guard = FaultGuard()
        self._saved = table if saved else None
        self._queue: list[_Change] = []
        self._unanswered: deque[_Change] = deque()  # The changes in the queue, and those being applied now.
        self._alarm = MovableAlarm(hub.clock, lambda: self.post(events.Tick()))
        self._cannot_save: Reason | None = None
        self._goodbye: Goodbye | None = None  # Why it has stopped.

    def game_time(self, running: bool) -> float:
        clock = self.table.clock
        since_the_last_change = max(0.0, self._hub.clock.now() - clock.changed_at)
        return clock.played + since_the_last_change if running else clock.played

    def post(self, event: events.Event, newcomer: SeatConnection | None = None) -> None:
        """Queue an event, and don't wait for it."""
        change = _Change(event, self._hub.clock.now(), newcomer, asyncio.get_running_loop().create_future())
        self._queue.append(change)
        self._unanswered.append(change)
        self.task = self.task or asyncio.create_task(self._work())

    async def apply(self, event: events.Event, newcomer: SeatConnection | None = None) -> None:
        """Returns once the event has been saved, and the new frames sent."""
        self.post(event, newcomer)
        if refusal := await asyncio.shield(self._unanswered[-1].reply):
            raise refusal

    def react(self, seat_id: int, command: Command) -> None:
        seat = self.table.seat(seat_id)
        if seat is None:
            raise Refusal(*goodbyes.NOT_SEATED)
        seat = self.table.roster.in_hand(seat)
        controls.run(self.table, seat, command, self._hub.catalog)  # This one only checks, so it needs no copy.
        if seat.idle:
            self.post(events.Sent(seat_id, Command("here")))
        self.reactions.add(seat.id, str(command.value))

    async def connect(self, event: events.Arrive | events.Return | events.ShowOnScreen) -> SeatConnection:
        connection = SeatConnection(self)
        try:
            await self.apply(event, connection)
        except BaseException:  # If the guest has gone, their queued event may still get a seat. It must be dropped.
            connection.hang_up()
            raise
        if connection.goodbye:
            raise Refusal(*connection.goodbye.reason)
        return connection

    async def caught_up(self) -> None:
        """Returns once every event that is queued now has been handled, and the new frames sent."""
        if self._unanswered:
            await asyncio.shield(self._unanswered[-1].reply)

    @property
    def has_pending_connection(self) -> bool:
        """Whether a new connection is waiting to be accepted."""
        return any(change.newcomer for change in self._unanswered)

    def stop(self, goodbye: Goodbye) -> None:
        self._goodbye = goodbye
        self._alarm.set(None)
        for connection in [*self.connections.values(), *self.tvs]:
            connection.end(goodbye)

    def close(self, goodbye: Goodbye) -> None:
        if self._goodbye is None:
            log.info("Table %s closed", self.table.code)
            self._hub.table_closed(self)
            self.stop(goodbye)

    async def _work(self) -> None:
        """Events that come while one save is under way are applied and saved together, after it."""
        while batch := self._queue:
            self._queue = []
            before = self.table
            try:
                await self._handle_batch(batch)
            except Exception:
                log.exception("Table %s crashed outside its rules", self.table.code)
                if self.table is before:
                    _refuse(batch, FAULT)
                self._alarm.set(self._hub.clock.now() + RETRY_SAVING_AFTER)
            for change in batch:
                self._unanswered.popleft()
                change.reply.set_result(change.refusal)
                await _let_others_run()
        self.task = None

    async def _handle_batch(self, batch: list[_Change]) -> None:
        before = self.table
        faults_before = self._guard.in_a_row
        after = await self._run_rules(batch)
        if self._goodbye:  # The table has stopped, and may have been deleted. Saving would bring it back.
            _refuse(batch, self._goodbye.reason)
            return
        if after is before and self._guard.in_a_row == faults_before:
            return
        expired = timing.expired(after, self._hub.clock.now())
        try:
            if after is not before:
                await self._save(after, expired)
        except StoreError as error:
            connection_changes = self._after_failed_save(error, batch)
            after = await self._run_rules(connection_changes)
            expired = False
        self.table = after
        self._update_connections(before, batch)
        if expired:
            self.close(goodbyes.EVERYONE_LEFT)
        elif self._goodbye is None:
            await self._send_frames()

    async def _run_rules(self, batch: list[_Change]) -> Table:
        table = self.table
        returned: set[int] = set()  # The seats that this batch has given to new connections.
        for change in batch:
            event = change.event
            if change is not batch[0]:
                await _let_others_run()
            if isinstance(event, events.Drop) and _is_among(table, event.seat, {*self.connections, *returned}):
                continue  # A newer connection has taken the seat since.
            if self._cannot_save:  # No time passes for a table that can't be saved.
                table = replace(table, clock=replace(table.clock, changed_at=change.at))
            table, change.refusal = self._guard.apply(table, event, change.at, self._hub.catalog)
            if change.newcomer and not change.refusal:
                change.newcomer.seat = _seat_of(table, event)
                returned.add(change.newcomer.seat)
        return table

    async def _save(self, table: Table, expired: bool) -> None:
        saved = self._saved
        # Record the dealt cards before the save, so that no other table deals them while it is under way.
        for mark in table.dealer.dealt_since(saved.dealer if saved else None):
            table.dealer.history.note(mark)

        def write(store: Store) -> None:
            store.save(table, saved)
            if expired:
                store.delete(table)

        await self._hub.writer.run(write)
        if self._cannot_save:
            log.info("Table %s is being saved again", table.code)
        self._saved = table
        self._cannot_save = None

    def _after_failed_save(self, error: StoreError, batch: list[_Change]) -> list[_Change]:
        """Refuse the batch. Returns the changes to who is connected, which are true even though the save failed."""
        if self._cannot_save is None:
            log.error("Saving table %s has failed: %s", self.table.code, error)
        failed = msg("The server could not save: {cause}. The game waits until that is fixed.", cause=str(error))
        self._cannot_save = Reason("cannot_save", failed)
        _refuse(batch, self._cannot_save)
        if self._saved is None:
            self.close(Goodbye(self._cannot_save, 1))
            return []
        return [change for change in batch if isinstance(change.event, events.Drop | events.Return | events.Restart)]

    def _update_connections(self, before: Table, batch: list[_Change]) -> None:
        accepted = [change for change in batch if not change.refusal]
        newcomers = [change.newcomer for change in accepted if change.newcomer]
        self._stay_with_their_devices(before, {newcomer.seat for newcomer in newcomers})
        for newcomer in newcomers:
            for seat in self.table.roster.sharing(newcomer.seat):
                if old := self.connections.get(seat.id):
                    old.end(goodbyes.TAKEN_OVER)
            if self._goodbye:
                newcomer.end(self._goodbye)
            elif view.is_screen(newcomer.seat):
                if not newcomer.goodbye:
                    self.tvs.add(newcomer)
            elif newcomer.goodbye:
                self.post(events.Drop(newcomer.seat))
            else:
                self.connections[newcomer.seat] = newcomer
        leavers = {change.event.seat for change in accepted if events.is_command(change.event, "leave")}
        for seat in before.roster.everyone:
            if self.table.seat(seat.id) is None:
                log.info("%s is no longer at table %s", seat.name, self.table.code)
        for seat_id, connection in list(self.connections.items()):
            if self.table.seat(seat_id) is None and not self._follow_to_old_seat(connection, before):
                connection.end(goodbyes.LEFT if seat_id in leavers else goodbyes.REMOVED)
        for seat in self.table.seats:  # A guest who was given a seat, or added one, may have gone during the save.
            if seat.human and not seat.away and not _is_among(self.table, seat.id, self.connections):
                self.post(events.Drop(seat.id))

    def _stay_with_their_devices(self, before: Table, returned: set[int]) -> None:
        """A shared device's connection is known by one of its seats. If that seat has gone, another takes its place."""
        for device in before.roster.devices:
            known_by = next((seat for seat in device.seats if seat in self.connections), None)
            staying = [seat for seat in device.seats if self.table.seat(seat) and seat not in returned]
            if known_by and staying and not _is_among(self.table, known_by, staying):
                connection = self.connections[staying[0]] = self.connections.pop(known_by)
                connection.seat = staying[0]

    def _follow_to_old_seat(self, connection: SeatConnection, before: Table) -> bool:
        """If the host has given this guest their old seat back, move their connection to it. Returns True if so.

        The guest's rejoin token moves with them, so it shows which seat is theirs now.
        """
        token = next((seat.rejoin for seat in before.roster.everyone if seat.id == connection.seat), None)
        seat = next((seat for seat in self.table.seats if token and seat.rejoin == token), None)
        if seat:
            self.connections[seat.id] = self.connections.pop(connection.seat)
            connection.seat = seat.id
        return seat is not None

    async def _send_frames(self) -> None:
        stopped = self._cannot_save.message if self._cannot_save else None
        viewers = [*self.connections.items(), *((tv.seat, tv) for tv in self.tvs)]
        views = self._guard.views(self.table, dict(viewers), self._hub.catalog, stopped, self._hub.store.standings)
        retry_at = self._hub.clock.now() + RETRY_SAVING_AFTER
        self._alarm.set(retry_at if stopped else self._guard.deadline(self.table, retry_at))
        for seat, connection in viewers:
            timed_frame = views[seat]
            if self._guard.in_a_row and timed_frame.frame.notice is None:
                timed_frame = replace(timed_frame, frame=replace(timed_frame.frame, notice=FAULT.message))
            connection.show(timed_frame)
            await _let_others_run()
        if self._goodbye is None:
            self._hub.table_changed(self)
            self.reactions.send_if_due()

    def tell_everyone(self) -> None:
        """For a change that is not in the table itself."""
        for connection in [*self.connections.values(), *self.tvs]:
            connection.on_change()


async def _let_others_run() -> None:
    """Called after the work for each seat, so that typing at other tables never waits for this whole table."""
    for _ in range(_TURNS_TO_ECHO_A_KEY):
        await asyncio.sleep(0)


def _is_among(table: Table, seat_id: int, seat_ids: Collection[int]) -> bool:
    """Whether that seat is, or any that shares its device."""
    return seat_id in seat_ids or any(seat.id in seat_ids for seat in table.roster.sharing(seat_id))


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
