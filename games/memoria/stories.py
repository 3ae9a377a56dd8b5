"""What can be done about a story besides telling it: stepping back, and objecting to a picture."""

from games.kit.commands import PLAYING, Argument, Commands, Invocation, given, must
from games.kit.seat import Seat
from games.kit.table import Table
from games.memoria import cards, keeping, scoring
from games.memoria.state import CITY, Preparing, Questions, Reveal, Telling, Turning, Voting, match_at
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from words.message import msg

COMMANDS = Commands()
WORDS = {
    "objection_upheld": msg("{name} agrees that {picture} was not in the story, so it does not count."),
    "objection_rejected": msg("{name} says that {picture} was in the story."),
}


def _may_step_back(table: Table, seat: Seat) -> bool:
    match = match_at(table)
    telling = match.telling_of(seat.id)
    return isinstance(match.phase, Preparing) and bool(
        telling and telling.committed and not (telling.skipped or telling.final)
    )


@COMMANDS.define(
    "back",
    msg("Go back a step"),
    PLAYING,
    must(_may_step_back, Reason("nothing_to_undo", msg("You can step back only while you are getting a story ready."))),
)
def _back(call: Invocation) -> None:
    """From the story to its pictures, and from them to the card. What was written is kept."""
    match = match_at(call.table)
    telling = match.own_telling(call.seat.id)
    if call.seat.open_prompt and call.seat.open_prompt.draft:
        telling.draft = call.seat.open_prompt.draft
    if telling.story is not None:
        telling.draft, telling.story = telling.story, None
    elif telling.used and match.lap == CITY:
        telling.used = []
    else:
        telling.committed, telling.used = None, []


def _told(table: Table) -> Telling | None:
    """The story in hand, once it has been heard."""
    match = match_at(table)
    return match.tellings[0] if isinstance(match.phase, Questions | Voting | Turning | Reveal) else None


def _open_to_objection(table: Table, seat: Seat) -> list[Option]:
    telling = _told(table)
    if (
        not telling
        or telling.objection
        or match_at(table).lap != CITY
        or seat.role != "player"
        or seat.id == telling.speaker
    ):
        return []
    return [
        Option(each, cards.named(table, telling, each).shown) for each in telling.used if each not in telling.struck
    ]


@COMMANDS.define(
    "object",
    msg("Object to a picture"),
    PLAYING,
    must(_open_to_objection, Reason("no_objection", msg("There is no picture to object to now."))),
    argument=Argument("value", msg("Which picture was not in the story?"), _open_to_objection),
)
def _object(call: Invocation) -> None:
    match, chosen = match_at(call.table), str(given(call.sent.value, "value"))
    if chosen not in [option.id for option in _open_to_objection(call.table, call.seat)]:
        raise Refusal("bad_value", msg("The story does not claim that picture."))
    match.tellings[0].objection = call.seat.id, chosen
    if isinstance(match.phase, Reveal):  # Or the next story would come before anyone could answer.
        call.table.clock.hold(call.seat.id)


_MAY_RULE = must(
    lambda table, seat: (
        (telling := _told(table)) and telling.objection and seat.id in (telling.speaker, table.roster.host)
    ),
    Reason("no_objection", msg("There is no objection for you to answer.")),
)


@COMMANDS.define("uphold", msg("Agree with the objection"), PLAYING, _MAY_RULE)
def _uphold(call: Invocation) -> None:
    match = match_at(call.table)
    match.tellings[0].struck.append(_settle(call, "objection_upheld"))
    if isinstance(match.phase, Reveal):
        scoring.score(match, match.phase)
        keeping.remember(match, call.table, match.phase)


@COMMANDS.define("reject", msg("Reject the objection"), PLAYING, _MAY_RULE)
def _reject(call: Invocation) -> None:
    _settle(call, "objection_rejected")


def _settle(call: Invocation, news: str) -> str:
    telling = match_at(call.table).tellings[0]
    assert telling.objection is not None
    (objector, picture), telling.objection = telling.objection, None
    call.table.clock.held_by = [seat for seat in call.table.clock.held_by if seat != objector]
    call.table.chat.announce(news, name=call.seat.name, picture=cards.named(call.table, telling, picture).label)
    return picture
