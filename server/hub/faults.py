"""Running a game's code so that a fault in it costs one event or one screen, and never the table."""

import logging
from collections.abc import Collection

from decks.library.catalog import Catalog
from games.engine import events, facts, play, rules, snapshot, view
from games.engine.results import AllNights
from games.protocol.requests import Reason, Refusal
from games.table.table import Table
from words.message import Message, msg

PAUSE_AFTER = 3  # Faults in a row.
FAULT = Reason("fault", msg("A move was not made, because of a fault in the server. Nothing else is lost."))

log = logging.getLogger(__name__)


class FaultGuard:
    def __init__(self) -> None:
        self.in_a_row = 0
        self._seats_with_crashed_views: set[int] = set()

    def apply(self, table: Table, event: events.Event, now: float, catalog: Catalog) -> tuple[Table, Refusal | None]:
        """The table after the event, and why the event was not applied if it wasn't.

        A guest can send a failed move again, so it is tried once. Nobody will send a timer or a drop again, and the
        host's `end` must always work, so those are retried until they succeed or the table is paused. A paused table
        runs none of the game's code.
        """
        host_is_ending = (
            events.is_command(event, "end") and event.seat == table.roster.host and table.status == "playing"
        )
        should_retry = host_is_ending or not isinstance(event, events.Sent | events.Arrive)
        while True:
            try:
                after = _checked(events.apply(table, event, now, catalog))
            except Exception as error:
                if isinstance(error, Refusal) and isinstance(event, events.Refusable):
                    return table, error
                log.exception("The rules crashed on a %s at table %s", type(event).__name__, table.code)
            else:
                self.in_a_row = 0
                return after, None
            self.in_a_row += 1
            if table.clock.faulty:
                break
            if self.in_a_row >= PAUSE_AFTER:
                log.error("Table %s keeps hitting a fault, and is paused for its host to deal with", table.code)
                table = events.apply(table, events.Suspend(), now, catalog)
            if not should_retry:
                break
        if host_is_ending and table.roster.host:
            return self.apply(table, events.Abandon(table.roster.host), now, catalog)
        return table, Refusal(*FAULT)

    def deadline(self, table: Table, retry_at: float) -> float | None:
        try:
            deadline = play.deadline(table)
        except Exception:  # The tick at `retry_at` will hit the same fault, and `apply` will handle it.
            return retry_at
        if deadline and self.in_a_row > PAUSE_AFTER:
            # A timer that fails even at a paused table stays due. Without a delay it would be retried in a busy loop.
            return max(deadline, retry_at)
        return deadline

    def views(
        self, table: Table, seats: Collection[int], catalog: Catalog, stopped: Message | None, all_nights: AllNights
    ) -> dict[int, view.TimedFrame]:
        try:
            views = view.views(table, seats, catalog, stopped, all_nights)
        except Exception:
            if len(seats) > 1:  # Try each seat alone, so that only the seats with the fault lose their view.
                return {seat: self.views(table, [seat], catalog, stopped, all_nights)[seat] for seat in seats}
            if not self._seats_with_crashed_views.issuperset(seats):  # Once, rather than at every move.
                log.exception("A view of table %s crashed", table.code)
            self._seats_with_crashed_views.update(seats)
            return {
                seat.id: view.without_the_game(table, seat) for seat in view.viewers(table, seats) if seat.id in seats
            }
        self._seats_with_crashed_views.difference_update(seats)
        return views


def is_muted(table: Table, seat: int) -> bool:
    """If the rules fail, the seat may know a secret."""
    try:
        return rules.is_muted(table, seat)
    except Exception:  # The next event hits the same fault, and `apply` logs it.
        return True


def _checked(table: Table) -> Table:
    """Raise if the table can't be loaded again, or its news can't be put into words. Saving it would break it."""
    snapshot.copy(table)
    facts.news(table)
    return table
