"""In spoken play the calls are made aloud, and the verifier enters them. So nobody else has to look at a screen."""

from collections.abc import Iterator

from games.amnesia.phases.reveal import Over, Reveal
from games.amnesia.phases.turn import Turn
from games.amnesia.state import Amnesia
from games.kit.commands import Argument, Commands, Invocation, Shortcut, given, must
from games.kit.game_table import GameTable
from games.kit.state import Match
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from words.message import msg
from words.text import excerpt

COMMANDS: Commands = Commands()
_NOT_THE_VERIFIER = Reason("not_your_move", msg("Only the verifier of a spoken turn can do that."))
_WORDS = {
    "challenge": msg("{name} challenges"),
    "steal": msg("{name} steals"),
    "give_up": msg("{name} gives up"),
}


def _is_verifying(match: Match | None, table: GameTable, seat: int) -> bool:
    if table.typed or not (isinstance(match, Amnesia) and isinstance(match.phase, Turn)):
        return False
    return match.phase.hand(match).verifier == seat


def _match_and_turn(table: GameTable) -> tuple[Amnesia, Turn]:
    assert isinstance(table.match, Amnesia)
    return table.match, table.match.phase


def _may_pass_for_all(table: GameTable, seat: int) -> bool:
    if not _is_verifying(table.match, table, seat):
        return False
    match, turn = _match_and_turn(table)
    return turn.said is None or bool(turn.declarers(match, table))


@COMMANDS.define(
    "all_pass",
    msg("Everyone else passes"),
    must(_may_pass_for_all, _NOT_THE_VERIFIER),
    when="playing",
    shortcut=Shortcut("g", msg("all pass"), is_a_move=True),
)
def _all_pass(call: Invocation) -> None:
    match, turn = _match_and_turn(call.table)
    turn.said = ""
    while declarers := turn.declarers(match, call.table):
        turn.calls.append((declarers[0], "pass"))


def _possible_calls(table: GameTable) -> Iterator[tuple[str, int]]:
    match, turn = _match_and_turn(table)
    opponents = [seat for seats in turn.opponents(match, table) for seat in seats]
    for seat in opponents if turn.caller("steal") is None else ():
        if not turn.long_shot and turn.caller("challenge") is None:
            yield "challenge", seat
        yield "steal", seat
    if turn.said is None:
        yield "give_up", turn.hand(match).speaker


def _call_options(table: GameTable, _: int) -> Iterator[Option]:
    for what, seat in _possible_calls(table):
        yield Option(f"{what} {table.name(seat)}", _WORDS[what].filled(name=table.name(seat)))


@COMMANDS.define(
    "call",
    msg("Enter a call"),
    must(lambda table, seat: _is_verifying(table.match, table, seat), _NOT_THE_VERIFIER),
    when="playing",
    argument=Argument("value", msg("Who said what?"), _call_options),
    shortcut=Shortcut("t", msg("enter a call")),
)
def _call(call: Invocation) -> None:
    """A menu has one argument, so its `value` has the call and then the name. A program sends the name as `seat`."""
    table = call.table
    match, turn = _match_and_turn(table)
    what, _, name = str(given(call.sent.value, "value")).partition(" ")
    name = given(call.sent.seat or name or None, "seat")
    seat = next((seat for seat in table.players if table.name(seat).casefold() == name.casefold()), None)
    if seat is None:
        raise Refusal("unknown_seat", msg("Nobody here is called '{name}'.", name=excerpt(name)))
    calls_of_their_pawn = [made for made in turn.calls if match.pawn_of(made[0]) == match.pawn_of(seat)]
    if what in [made for _, made in calls_of_their_pawn]:  # They have entered it themselves.
        return
    if (what, seat) not in _possible_calls(table):
        raise Refusal("bad_value", msg("{name} can't make that call now.", name=table.name(seat)))
    if what == "give_up":
        turn.repeat(None)
        return
    turn.said = ""
    turn.calls = [*(made for made in turn.calls if made not in calls_of_their_pawn), (seat, what)]


def _may_take_back(table: GameTable, seat: int) -> bool:
    """It is offered before anything is entered too, or a shared device would show that a judgement is in."""
    match = table.match
    is_at_a_verdict = isinstance(match, Amnesia) and isinstance(match.phase, Reveal | Over)
    return _is_verifying(table.checkpoint if is_at_a_verdict else match, table, seat)


@COMMANDS.define(
    "take_back",
    msg("Undo"),
    must(_may_take_back, Reason("nothing_to_undo", msg("You have entered nothing to undo."))),
    shortcut=Shortcut("u", msg("undo")),
)
def _take_back(call: Invocation) -> None:
    """The turn's calls and judgements are entered again, even after its verdict."""
    table = call.table
    if not _is_verifying(table.match, table, call.seat):
        table.go_back()
        table.announce("undone", host=table.name(call.seat))
    _, turn = _match_and_turn(table)
    turn.calls = []
    turn.exact = turn.judge = None
    turn.forget_the_steal()
    turn.said = None
    turn.gave_up = False
