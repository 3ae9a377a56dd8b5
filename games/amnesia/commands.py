"""Amnesia's commands, other than those for the room's phrases."""

from games.amnesia import roles
from games.amnesia.state import Amnesia, Over, Result, Reveal, Turn
from games.kit.commands import HOST, IN_LOBBY, Commands, Invocation, must
from games.kit.seat import Seat
from games.kit.table import Table
from games.protocol.requests import Reason
from words.message import msg

COMMANDS = Commands()


def crowd(table: Table) -> int:
    """Those who are seated, and those who would be if there were room."""
    return len(table.seats) + sum(seat.wants_seat for seat in table.roster.everyone)


def needs_teams(table: Table) -> bool:
    return table.settings["teams"] == "no" and crowd(table) > roles.MOST_PAWNS


@COMMANDS.define(
    "teams",
    msg("Play in teams, to seat everyone"),
    HOST,
    IN_LOBBY,
    must(lambda table, _: needs_teams(table), Reason("no_crowd", msg("Everyone has a seat already."))),
)
def _teams(call: Invocation) -> None:
    call.table.settings["teams"] = str(min(roles.MOST_PAWNS, crowd(call.table) // 2))


def _may_forgive(table: Table, seat: Seat) -> bool:
    """With two pawns there is no verifier to do it. The opponent may, but only a slip that cost its speaker."""
    match, before = table.match, table.checkpoint
    if not (table.typed and seat.role == "player" and isinstance(match, Amnesia) and isinstance(before, Amnesia)):
        return False
    match match.phase, before.phase:
        case (Reveal(result=result) | Over(result=Result() as result), Turn() as turn):
            punished = result.outcome.repeat == "bluff" and result.moves[0].after < result.moves[0].before
            opponent = match.pawn_of(seat.id) != turn.pawn and match.round == before.round
            return punished and opponent and len(match.order) == 2 and before.hand(turn).verifier is None
    return False


@COMMANDS.define(
    "forgive",
    msg("Forgive that as a typing slip"),
    must(_may_forgive, Reason("nothing_to_undo", msg("There is no slip for you to forgive."))),
)
def _forgive(call: Invocation) -> None:
    """The calls are taken back too, so that being generous costs nothing."""
    call.table.go_back()
    match = call.table.match
    assert isinstance(match, Amnesia) and isinstance(match.phase, Turn)
    turn = match.phase
    turn.calls, turn.stolen, turn.steal_right, turn.thief_gave_up = [], None, None, False
    turn.exact, turn.judge = True, call.seat.id
