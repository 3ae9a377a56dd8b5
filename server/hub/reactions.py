"""A table's reactions. They are never saved, and go to the screens in batches, so that a flood costs little."""

from collections.abc import Callable, Iterator

from games.protocol.clock import Clock, MovableAlarm
from games.protocol.reactions import MOST_NAMES, REACTIONS, SHOWN_FOR, Reaction
from games.table.table import Table
from server.hub import faults

# The least time between two batches, in seconds. Each batch redraws every screen, so a crowd gets fewer.
_LEAST_GAP = 0.3
_GAP_FOR_EACH_SEAT = 0.015


class Reactions:
    def __init__(self, clock: Clock, table: Callable[[], Table], on_batch: Callable[[], None]) -> None:
        self._clock = clock
        self._table = table
        self._on_batch = on_batch
        self._waiting: dict[tuple[int, str], None] = {}  # Each seat and its reaction, in order.
        self._sent: list[tuple[float, Reaction]] = []
        self._count = 0
        self._next_batch_at = 0.0
        self._alarm = MovableAlarm(clock, self.send_if_due)

    def recent(self) -> tuple[Reaction, ...]:
        return tuple(reaction for at, reaction in self._sent if at + SHOWN_FOR > self._clock.now())

    def add(self, seat: int, value: str) -> None:
        self._waiting[seat, value] = None
        self.send_if_due()

    def send_if_due(self) -> None:
        """Somebody who knows a secret could give it away, so their reactions wait, as their chat does."""
        if not self._waiting:
            return
        now = self._clock.now()
        if now < self._next_batch_at - 0.005:  # An event loop may ring an alarm a little early.
            self._alarm.set(self._next_batch_at)
            return
        table = self._table()
        due = [(seat, value) for seat, value in self._waiting if not faults.is_muted(table, seat)]
        if not due:
            return
        for each in due:
            del self._waiting[each]
        self._sent = [(at, reaction) for at, reaction in self._sent if at + SHOWN_FOR > now]
        if table.settings["reactions"] == "on":
            self._sent += [(now, reaction) for reaction in self._merged(table, due)]
        self._next_batch_at = now + max(_LEAST_GAP, _GAP_FOR_EACH_SEAT * len(table.roster.everyone))
        self._on_batch()

    def _merged(self, table: Table, due: list[tuple[int, str]]) -> Iterator[Reaction]:
        for kind in REACTIONS:
            names = tuple(table.name(seat) for seat, value in due if value == kind and table.seat(seat))
            if names:
                self._count += 1
                yield Reaction(self._count, kind, len(names), names if len(names) <= MOST_NAMES else ())
