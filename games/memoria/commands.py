"""What can be done about a story besides telling it: stepping back, giving a reason, and objecting to a picture."""

from games.kit.commands import Argument, Commands, Invocation, Shortcut, given, must
from games.kit.game_table import GameTable
from games.memoria import cards, classroom, listening
from games.memoria.phases.preparing import Preparing
from games.memoria.phases.reveal import Reveal
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.phases.voting import Voting
from games.memoria.state import ROUND_1, Memoria, Telling
from games.protocol.frames import Option
from games.protocol.requests import LONGEST_CHAT_LINE, Reason, Refusal, cleaned
from words.message import msg

COMMANDS: Commands = Commands()
WORDS = {
    "objection_upheld": msg("{name} agrees that {picture} was not in the story, so it does not count."),
    "objection_rejected": msg("{name} says that {picture} was in the story."),
}
_NO_OBJECTION = Reason("no_objection", msg("There is no objection for you to answer."))


def _match_at(table: GameTable) -> Memoria:
    """These commands can be used only while a game is under way."""
    assert isinstance(table.match, Memoria)
    return table.match


def _may_step_back(table: GameTable, seat: int) -> bool:
    match = _match_at(table)
    telling = match.telling_of(seat)
    if telling is None or not isinstance(match.phase, Preparing):
        return False
    has_picked = bool(telling.used) and match.lap == ROUND_1
    has_begun = has_picked or telling.committed is not None or bool(telling.put_off)
    return has_begun and not telling.skipped and not telling.final


@COMMANDS.define(
    "back",
    msg("Go back a step"),
    must(_may_step_back, Reason("nothing_to_undo", msg("You can step back only while you are getting a story ready."))),
    when="playing",
    shortcut=Shortcut("b", msg("go back")),
)
def _back(call: Invocation) -> None:
    """Go back from writing to choosing pictures, or from that to choosing true or bluff. What was written is kept."""
    match = _match_at(call.table)
    telling = match.own_telling(call.seat)
    telling.draft = call.table.draft_of(call.seat) or telling.draft
    if telling.story is not None:
        telling.draft = telling.story
        telling.story = None
    elif telling.used and match.lap == ROUND_1:
        telling.used = []
    elif telling.put_off:
        telling.put_off.pop()
    else:
        telling.committed = None


def _may_give_a_reason(table: GameTable, seat: int) -> bool:
    match = _match_at(table)
    if not (table.typed and isinstance(match.phase, Voting)):
        return False
    return seat in listening.yet_to_vote(match, table) and seat not in match.telling.reasons


@COMMANDS.define(
    "reason",
    msg("Add a reason"),
    must(_may_give_a_reason, Reason("not_your_move", msg("You can add one reason, when you are asked to vote."))),
    when="playing",
    argument=Argument("text", msg("Why? It is shown when your vote is turned over."), limit=LONGEST_CHAT_LINE),
    shortcut=Shortcut("r", msg("add a reason")),
)
def _reason(call: Invocation) -> None:
    """It comes before the vote, because the last vote starts the reveal."""
    _match_at(call.table).telling.reasons[call.seat] = cleaned(given(call.sent.text, "text"), LONGEST_CHAT_LINE)


def _may_take_back_a_card(table: GameTable, seat: int) -> bool:
    match = _match_at(table)
    is_voting = isinstance(match.phase, Voting) and bool(match.telling.votes)
    return is_voting and classroom.is_on(table) and seat == table.host


@COMMANDS.define(
    "take_back",
    msg("Undo the last card"),
    must(_may_take_back_a_card, Reason("nothing_to_undo", msg("You have entered nothing to undo."))),
    when="playing",
    shortcut=Shortcut("u", msg("undo")),
)
def _take_back(call: Invocation) -> None:
    _match_at(call.table).telling.votes.popitem()


def _current_story(table: GameTable) -> Telling | None:
    """The story that the table is on, once it has been heard."""
    match = _match_at(table)
    return match.telling if isinstance(match.phase, StoryPhase) else None


def _open_to_objection(table: GameTable, seat: int) -> list[Option]:
    telling = _current_story(table)
    if telling is None or telling.objection or _match_at(table).lap != ROUND_1:
        return []
    if seat == telling.speaker or seat not in table.players:
        return []
    counted = [picture_id for picture_id in telling.used if picture_id not in telling.struck]
    return [Option(picture_id, cards.picture_by_id(table, telling, picture_id).shown) for picture_id in counted]


@COMMANDS.define(
    "object",
    msg("Object to a picture"),
    must(_open_to_objection, Reason("no_objection", msg("There is no picture to object to now."))),
    when="playing",
    argument=Argument("value", msg("Which picture was not in the story?"), _open_to_objection),
    shortcut=Shortcut("o", msg("object")),
)
def _object(call: Invocation) -> None:
    match = _match_at(call.table)
    chosen = str(given(call.sent.value, "value"))
    if chosen not in [option.id for option in _open_to_objection(call.table, call.seat)]:
        raise Refusal("bad_value", msg("The speaker did not choose that picture."))
    match.telling.objection = call.seat, chosen
    if isinstance(match.phase, Reveal):  # Without a hold, the next story would start before anyone could answer.
        call.table.hold(call.seat)


def _why_not_answer_objection(table: GameTable, seat: int) -> Reason | None:
    telling = _current_story(table)
    if telling and telling.objection and seat in (telling.speaker, table.host):
        return None
    return _NO_OBJECTION


@COMMANDS.define(
    "uphold",
    msg("Agree with the objection"),
    _why_not_answer_objection,
    when="playing",
    shortcut=Shortcut("y", msg("agree")),
)
def _uphold(call: Invocation) -> None:
    match = _match_at(call.table)
    match.telling.struck.append(_close_objection(call, "objection_upheld"))
    if isinstance(match.phase, Reveal):
        match.phase.score(match, call.table)


@COMMANDS.define(
    "reject",
    msg("Reject the objection"),
    _why_not_answer_objection,
    when="playing",
    shortcut=Shortcut("n", msg("disagree")),
)
def _reject(call: Invocation) -> None:
    _close_objection(call, "objection_rejected")


def _close_objection(call: Invocation, news: str) -> str:
    """Returns the id of the picture that was objected to."""
    table = call.table
    telling = _match_at(table).telling
    assert telling.objection is not None
    objector, picture = telling.objection
    telling.objection = None
    table.release(objector)
    table.announce(news, name=table.name(call.seat), picture=cards.picture_by_id(table, telling, picture).label)
    return picture
