"""Running a game's code so that a fault in it costs one event or one screen, and never the table."""

import logging
from collections.abc import Collection

from decks.library.catalog import Catalog
from games.engine import events, play, snapshot, view
from games.kit.table import Table
from games.protocol.requests import Reason, Refusal
from words.message import Message, msg

PAUSE_AFTER = 3  # Faults in a row.
FAULT = Reason("fault", msg("A move hit a fault in the server, and was not made. Nothing else is lost."))

log = logging.getLogger(__name__)


class FaultGuard:
    def __init__(self) -> None:
        self.in_a_row = 0
        self._lost_screens: set[int] = set()

    def apply(self, table: Table, event: events.Event, now: float, catalog: Catalog) -> tuple[Table, Refusal | None]:
        """The table after the event, and why the event was not applied if it wasn't.

        A guest can try a move again. Nobody else will repeat a timer or a drop, so those are tried here until they
        work or the table is paused. A paused table runs none of the game's code, so then they do work.
        """
        # The host's `end` is the way out of any fault, so it has to work too.
        ending = events.is_command(event, "end") and event.seat == table.host and table.status == "playing"
        for _ in range(PAUSE_AFTER + 2):
            try:
                after = events.apply(table, event, now, catalog)
                snapshot.copy(after)  # A state that can be saved and not loaded would be the end of the table.
            except Refusal as refusal:
                if isinstance(event, events.Sent | events.Arrive | events.Return):
                    return table, refusal
                self._note_fault(table, event)
            except Exception:
                self._note_fault(table, event)
            else:
                self.in_a_row = 0
                return after, None
            if ending and table.faulty and table.host:
                event = events.Abandon(table.host)
            elif self.in_a_row >= PAUSE_AFTER and not table.faulty:
                log.error("Table %s keeps hitting a fault, and is paused for its host to deal with", table.code)
                table = events.apply(table, events.Suspend(), now, catalog)
            if isinstance(event, events.Sent | events.Arrive) and not ending:
                break
        return table, Refusal(*FAULT)

    def deadline(self, table: Table, retry: float) -> float | None:
        try:
            deadline = play.deadline(table)
        except Exception:  # The next tick meets the same fault, and deals with it.
            return retry
        # A timer that fails even at a paused table is still due, and would be tried without rest.
        return max(deadline, retry) if deadline and self.in_a_row > PAUSE_AFTER else deadline

    def views(
        self, table: Table, seats: Collection[int], catalog: Catalog, stopped: Message | None
    ) -> dict[int, view.View]:
        try:
            views = view.views(table, seats, catalog, stopped)
        except Exception:
            if len(seats) > 1:
                return {seat: self.views(table, [seat], catalog, stopped)[seat] for seat in seats}
            if not self._lost_screens.issuperset(seats):  # Once, rather than at every move.
                log.exception("A view of table %s crashed", table.code)
            self._lost_screens.update(seats)
            return {seat.id: view.without_the_game(table, seat) for seat in table.everyone if seat.id in seats}
        self._lost_screens.difference_update(seats)
        return views

    def _note_fault(self, table: Table, event: events.Event) -> None:
        self.in_a_row += 1
        log.exception("The rules crashed on a %s at table %s", type(event).__name__, table.code)
