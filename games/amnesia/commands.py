"""Amnesia's commands, other than those for the room's phrases."""

from games.amnesia import roles
from games.amnesia.phases.reveal import Over, Reveal
from games.amnesia.phases.turn import Turn
from games.amnesia.state import Amnesia
from games.kit.commands import Commands, Invocation, Shortcut, must
from games.kit.game_table import GameTable
from games.protocol.requests import Reason
from words.message import msg

COMMANDS: Commands = Commands()


def needs_teams(table: GameTable) -> bool:
    return table.settings["teams"] == "no" and table.crowd > roles.MOST_PAWNS


@COMMANDS.define(
    "teams",
    msg("Play in teams, to seat everyone"),
    must(lambda table, _: needs_teams(table), Reason("no_crowd", msg("Everyone has a seat already."))),
    who="host",
    when="lobby",
    shortcut=Shortcut("t", msg("play in teams")),
)
def _teams(call: Invocation) -> None:
    call.table.change_setting("teams", str(min(roles.MOST_PAWNS, call.table.crowd // 2)))


def _may_forgive(table: GameTable, seat: int) -> bool:
    """With two pawns there is no verifier to forgive a typing slip. So the opponent may, if it cost the speaker."""
    match = table.match
    before = table.checkpoint
    if not (table.typed and isinstance(match, Amnesia) and isinstance(before, Amnesia)):
        return False
    result = match.phase.result if isinstance(match.phase, Reveal | Over) else None
    turn = before.phase
    if result is None or not isinstance(turn, Turn) or match.round != before.round or seat not in table.players:
        return False
    speakers_move = result.moves[0]
    punished = result.outcome.repeat == "bluff" and speakers_move.after < speakers_move.before
    is_the_opponent = len(match.order) == 2 and match.pawn_of(seat) != turn.pawn
    return punished and is_the_opponent and turn.hand(before).verifier is None


@COMMANDS.define(
    "forgive",
    msg("Forgive that typing mistake"),
    must(_may_forgive, Reason("nothing_to_undo", msg("There is no mistake for you to forgive."))),
    shortcut=Shortcut("f", msg("forgive")),
)
def _forgive(call: Invocation) -> None:
    """The calls are taken back too. Otherwise the opponent would lose points for challenging an exact repeat."""
    turn: Turn = call.table.go_back().phase
    turn.calls = []
    turn.forget_the_steal()
    turn.exact = True
    turn.judge = call.seat
