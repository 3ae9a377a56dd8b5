"""A table's time. Nothing here reads a clock: the hub passes the time in."""

from games.engine.registry import GAMES
from games.kit.table import Table
from games.protocol.frames import listing

KEPT_DESERTED = 24 * 60 * 60
SLACK = 0.002  # Event loops round their timers, and may wake this much early.


def halt(table: Table) -> str | None:
    """Why a game under way takes no answers, if it doesn't."""
    if table.status != "playing":
        return None
    if table.paused:
        return "The host has paused the game."
    sides = GAMES[table.game].sides(table.match, table)
    latecomers = sum(seat.role == "waiting" and not seat.gone for seat in table.seats)
    if sum(any(map(table.active, side)) for side in sides) + latecomers >= 2:
        return None
    missing = [seat.name for seat in table.players if seat.gone]
    awaited = f"{listing(missing, 'or')} to come back" if missing else "someone to join"
    return f"Too few players: waiting for {awaited}."


def hold(table: Table) -> str | None:
    """Why the clocks of a game under way are stopped although answers are taken, if they are."""
    if table.status != "playing":
        return None
    if not table.attended:
        return "Everyone is away. The game waits for them."
    if table.regroup > 0:
        missing = listing(seat.name for seat in table.players if seat.away and not seat.gone)
        return f"The clocks are stopped while we wait for {missing}."
    return None


def running(table: Table) -> bool:
    return table.status == "playing" and not hold(table) and not halt(table)


def elapse(table: Table, now: float) -> None:
    seconds, table.wall = max(0.0, now - table.wall), now
    if not table.attended:
        return
    regrouping = min(seconds, table.regroup)
    table.regroup = _less(table.regroup, regrouping)
    seconds -= regrouping
    if running(table):
        table.played += seconds
    for seat in table.seats:
        if seat.grace:
            seat.grace = _less(seat.grace, seconds)
            if seat.gone and table.status == "playing":
                table.announce(f"The game no longer waits for {seat.name}, whose seat is kept.")


def _less(left: float, spent: float) -> float:
    return left - spent if left - spent > SLACK else 0


def game_time(table: Table, now: float) -> float:
    return table.played + (max(0.0, now - table.wall) if running(table) else 0)


def expired(table: Table, now: float) -> bool:
    """Whether nobody can or will come back to this table."""
    if not any(seat.human for seat in table.seats):
        return True
    return table.deserted_at is not None and now + SLACK >= table.deserted_at + KEPT_DESERTED
