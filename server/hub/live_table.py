"""One table in memory, and the connections to it. Every change is saved, and only then told."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import clock, events, play, view
from games.kit.table import Table
from games.protocol.clock import Alarm, Clock
from games.protocol.frames import Frame
from games.protocol.requests import Refusal, Request
from server.hub.store import Store, StoreError

RETRY_SAVING_AFTER = 3.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Goodbye:
    """Why a connection has ended."""

    message: str
    status: int = 0
    seat_kept: bool = False


class TableOwner(Protocol):
    """What a table needs of the hub."""

    store: Store
    clock: Clock
    catalog: Catalog

    def changed(self, live: "LiveTable") -> None: ...

    def closed(self, live: "LiveTable") -> None: ...


class SeatConnection:
    """One connection's hold on a seat. It keeps only the newest view, so a slow reader costs nothing."""

    def __init__(self, live: "LiveTable", seat: int) -> None:
        self.live, self.seat = live, seat
        self.view: view.View | None = None
        self.version = 0
        self.goodbye: Goodbye | None = None
        self.on_change: Callable[[], None] = lambda: None

    def frame(self) -> Frame:
        assert self.view is not None
        return self.view.at(self.live.game_time())

    def send(self, request: Request) -> None:
        if self.goodbye:
            raise Refusal(self.goodbye.message)
        self.live.apply(events.Sent(self.seat, request))

    def hang_up(self) -> None:
        if self.goodbye is None:
            self.end(Goodbye("You have left.", seat_kept=True))
            log.info("%s dropped from table %s", self.live.table.name(self.seat), self.live.table.code)
            self.live.happen(events.Drop(self.seat))

    def end(self, goodbye: Goodbye) -> None:
        self.goodbye = goodbye
        del self.live.links[self.seat]
        self.on_change()


class LiveTable:
    def __init__(self, table: Table, owner: TableOwner) -> None:
        self.table, self._owner = table, owner
        self.links: dict[int, SeatConnection] = {}
        self._alarm: Alarm | None = None
        self._trouble: str | None = None  # Why the last save failed.
        self._goodbye: Goodbye | None = None  # Why it has stopped.

    def game_time(self) -> float:
        return self.table.played if self._trouble else clock.game_time(self.table, self._owner.clock.now())

    def attach(self, seat: int) -> SeatConnection:
        self._require_running()
        if old := self.links.get(seat):
            old.end(Goodbye("You have taken your seat from another connection, so this one is closed.", 1))
        link = self.links[seat] = SeatConnection(self, seat)
        self._tell()
        self._require_running()
        return link

    def happen(self, event: events.Event) -> None:
        """Apply an event that nobody is waiting to hear back about."""
        try:
            self.apply(event)
        except Refusal:
            if not self._trouble and not self._goodbye:
                log.exception("The rules refused a %s at table %s", type(event).__name__, self.table.code)

    def apply(self, event: events.Event) -> None:
        self._require_running()
        now = self._owner.clock.now()
        # No time passes for a table that can't be saved.
        before = replace(self.table, wall=now) if self._trouble else self.table
        try:
            after = events.apply(before, event, now, self._owner.catalog)
        except Refusal:
            raise
        except Exception:
            raise Refusal(self._crash().message) from None
        try:
            self._owner.store.save(after, None if self._trouble else before)
        except StoreError as error:
            self._cannot_save(str(error), event, after)
        else:
            if self._trouble:
                log.info("Table %s is being saved again", after.code)
            self.table, self._trouble = after, None
            self._part_from_the_unseated(before, event)
            self._tell()

    def _require_running(self) -> None:
        if self._goodbye:
            raise Refusal(self._goodbye.message)

    def _cannot_save(self, cause: str, event: events.Event, after: Table) -> None:
        """A move that can't be saved is not made. Who is connected is a fact either way."""
        if self._trouble is None:
            log.error("Saving table %s has failed: %s", after.code, cause)
        self._trouble = f"Saving has failed on the server: {cause}. The game waits until that is mended."
        comes_or_goes = isinstance(event, events.Drop | events.Return | events.Restart)
        if comes_or_goes:
            self.table = after
        self._tell()
        if not comes_or_goes:
            raise Refusal(self._trouble)

    def _part_from_the_unseated(self, before: Table, event: events.Event) -> None:
        sender = event.seat if isinstance(event, events.Sent) else None
        for seat in before.everyone:
            if self.table.seat(seat.id) is None:
                log.info("%s is no longer at table %s", seat.name, self.table.code)
                if link := self.links.get(seat.id):
                    link.end(Goodbye("You have left.") if seat.id == sender else Goodbye("The host removed you.", 1))

    def _tell(self) -> None:
        now = self._owner.clock.now()
        if clock.expired(self.table, now):
            self._close(Goodbye("Everyone has left, so the table is closed."), self._owner.store.delete)
            return
        try:
            views = view.views(self.table, list(self.links), self._owner.catalog)
            deadline = now + RETRY_SAVING_AFTER if self._trouble else play.deadline(self.table)
        except Exception:
            self._crash()
            return
        self._set_alarm(deadline)
        self._owner.changed(self)
        for seat, seen in views.items():
            if self._trouble:
                seen = replace(seen, frame=replace(seen.frame, notice=self._trouble, ticking=False))
            link = self.links[seat]
            if seen != link.view:
                link.view, link.version = seen, link.version + 1
                link.on_change()

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if when is None else self._owner.clock.call_at(when, lambda: self.happen(events.Tick()))

    def _crash(self) -> Goodbye:
        log.exception("Table %s crashed, and is set aside", self.table.code)
        goodbye = Goodbye("Sorry: this table hit a fault in the server and had to close. The host's log says more.", 1)
        self._close(goodbye, self._owner.store.set_aside)
        return goodbye

    def _close(self, goodbye: Goodbye, dispose: Callable[[str], None]) -> None:
        try:
            dispose(self.table.code)
        except StoreError as error:
            log.error("Table %s could not be taken out of the store: %s", self.table.code, error)
        log.info("Table %s closed", self.table.code)
        self._owner.closed(self)
        self.stop(goodbye)

    def stop(self, goodbye: Goodbye) -> None:
        self._goodbye = goodbye
        self._set_alarm(None)
        for link in list(self.links.values()):
            link.end(goodbye)
