"""A table's time. Nothing here reads a clock: the hub passes the time in."""

from games.engine import rules
from games.protocol.requests import Reason
from games.table.table import Table
from words.message import Message, listing, msg

DESERTED_TABLE_LASTS = 24 * 60 * 60
SLACK = 0.002  # Event loops round their timers, and may wake this much early.

_FAULTY = Reason(
    "paused",
    msg("The game is paused, because of a repeated fault in the server. The host can skip, end or restart it."),
)


def why_halted(table: Table) -> Reason | None:
    """Why the table takes no answers, if it doesn't."""
    if table.clock.faulty:
        return _FAULTY
    if table.status != "playing":
        return None
    if table.clock.paused:
        return Reason("paused", msg("The host has paused the game."))
    sides = rules.sides(table)
    latecomers = sum(seat.role == "waiting" and not seat.gone for seat in table.seats)
    active_sides = sum(any(map(table.roster.is_active, side)) for side in sides)
    if active_sides + latecomers >= 2:
        return None
    if missing := [seat.name for seat in table.players if seat.gone]:
        waiting = msg("Too few players: waiting for {names} to come back.", names=listing(missing, "or"))
    else:
        waiting = msg("Too few players: waiting for someone to join.")
    return Reason("too_few_players", waiting)


def why_clock_is_stopped(table: Table) -> Message | None:
    """Why the clocks of a game under way are stopped although answers are taken, if they are."""
    if table.status != "playing":
        return None
    if not table.roster.attended:
        return msg("Everyone is away. The game waits for them.")
    if table.clock.regroup_seconds > 0:
        missing = listing(seat.name for seat in table.players if seat.away and not seat.gone)
        return msg("The timers are stopped while we wait for {names}.", names=missing)
    return None


def running(table: Table) -> bool:
    return table.status == "playing" and not why_clock_is_stopped(table) and not why_halted(table)


def elapse(table: Table, now: float) -> None:
    clock = table.clock
    seconds = max(0.0, now - clock.changed_at)
    clock.changed_at = now
    if table.status == "over":  # The last reveal and the podium go on, whoever is there.
        clock.played += seconds
    if not table.roster.attended:
        return
    regrouping = min(seconds, clock.regroup_seconds)
    clock.regroup_seconds = _time_left(clock.regroup_seconds, regrouping)
    seconds -= regrouping
    if running(table):
        clock.played += seconds
    for seat in table.seats:
        if seat.reconnect_seconds_left:
            seat.reconnect_seconds_left = _time_left(seat.reconnect_seconds_left, seconds)
            if not seat.reconnect_seconds_left and not seat.idle and table.status == "playing":
                table.chat.announce("gone", name=seat.name)


def _time_left(left: float, spent: float) -> float:
    """A remainder within the slack counts as 0, so that an alarm that rings early still ends the wait."""
    remaining = left - spent
    return remaining if remaining > SLACK else 0


def expired(table: Table, now: float) -> bool:
    """Whether nobody can or will come back to this table."""
    if not table.roster.awaits_first_guest and not any(seat.human for seat in table.seats):
        return True
    return table.clock.deserted_at is not None and now + SLACK >= table.clock.deserted_at + DESERTED_TABLE_LASTS
