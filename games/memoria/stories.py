"""What can be done about a story besides telling it: stepping back, objecting to a picture, and keeping it."""

from msgspec.structs import replace

from games.kit.commands import PLAYING, Argument, Commands, Invocation, given, must
from games.kit.records import Fact, KeptStory
from games.kit.table import Seat, Table
from games.memoria import cards, scoring
from games.memoria.state import CITY, Memoria, Preparing, Questions, Reveal, Telling, Turning, Voting
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from words.message import msg, plural

MOST_KEPT = 50  # In one album.

COMMANDS = Commands()
WORDS = {
    "story_kept": msg("{name} has put a story in the album."),
    "objection_upheld": msg("{name} agrees that {picture} was not in the story, so it does not count."),
    "objection_rejected": msg("{name} says that {picture} was in the story."),
    "was_true": plural("All true. {count} voter doubted it.", "All true. {count} voters doubted it.", 0),
    "was_bluff": plural("A bluff. {count} voter fell for it.", "A bluff. {count} voters fell for it.", 0),
}


def _match(table: Table) -> Memoria:
    assert isinstance(table.match, Memoria)
    return table.match


def label(table: Table, telling: Telling, picture_id: str) -> str:
    return next(cards.picture(table, each).label for each in telling.pictures if each.id == picture_id)


def _may_step_back(table: Table, seat: Seat) -> bool:
    match = _match(table)
    telling = match.telling_of(seat.id)
    return isinstance(match.phase, Preparing) and bool(telling and telling.committed and not telling.skipped)


@COMMANDS.define(
    "back",
    msg("Go back a step"),
    PLAYING,
    must(_may_step_back, Reason("nothing_to_undo", msg("You can step back only while you are getting a story ready."))),
)
def _back(call: Invocation) -> None:
    """From the story to its pictures, and from them to the card. What was written is kept."""
    match = _match(call.table)
    telling = match.telling_of(call.seat.id)
    assert telling is not None
    if call.seat.asking and call.seat.asking.draft:
        telling.draft = call.seat.asking.draft
    if telling.story is not None:
        telling.draft, telling.story = telling.story, None
    elif telling.used and match.lap == CITY:
        telling.used = []
    else:
        telling.committed, telling.used = None, []


def _told(table: Table) -> Telling | None:
    """The story in hand, once it has been heard."""
    match = _match(table)
    return match.tellings[0] if isinstance(match.phase, Questions | Voting | Turning | Reveal) else None


def _open_to_objection(table: Table, seat: Seat) -> list[Option]:
    telling = _told(table)
    if (
        not telling
        or telling.objection
        or _match(table).lap != CITY
        or seat.role != "player"
        or seat.id == telling.speaker
    ):
        return []
    return [Option(each, label(table, telling, each)) for each in telling.used if each not in telling.struck]


@COMMANDS.define(
    "object",
    msg("Object to a picture"),
    PLAYING,
    must(_open_to_objection, Reason("no_objection", msg("There is no picture to object to now."))),
    argument=Argument("value", msg("Which picture was not in the story?"), _open_to_objection),
)
def _object(call: Invocation) -> None:
    match, chosen = _match(call.table), str(given(call.sent.value, "value"))
    if chosen not in [option.id for option in _open_to_objection(call.table, call.seat)]:
        raise Refusal("bad_value", msg("The story does not claim that picture."))
    match.tellings[0].objection = call.seat.id, chosen
    if isinstance(match.phase, Reveal):  # Or the next story would come before anyone could answer.
        call.table.hold(call.seat.id)


_MAY_RULE = must(
    lambda table, seat: (telling := _told(table)) and telling.objection and seat.id in (telling.speaker, table.host),
    Reason("no_objection", msg("There is no objection for you to answer.")),
)


@COMMANDS.define("uphold", msg("Agree with the objection"), PLAYING, _MAY_RULE)
def _uphold(call: Invocation) -> None:
    match = _match(call.table)
    match.tellings[0].struck.append(_settle(call, "objection_upheld"))
    if isinstance(match.phase, Reveal):
        scoring.score(match, match.phase)


@COMMANDS.define("reject", msg("Reject the objection"), PLAYING, _MAY_RULE)
def _reject(call: Invocation) -> None:
    _settle(call, "objection_rejected")


def _settle(call: Invocation, news: str) -> str:
    telling = _match(call.table).tellings[0]
    assert telling.objection is not None
    picture, telling.objection = telling.objection[1], None
    call.table.announce(news, name=call.seat.name, picture=label(call.table, telling, picture))
    return picture


def remember(match: Memoria, table: Table, reveal: Reveal) -> None:
    """Have the story just revealed ready for the album, and bring it up to date there if it has been kept already."""
    telling = match.tellings[0]
    true, misled = (
        telling.committed == "memory",
        sum(telling.votes[seat] != telling.committed for seat in reveal.voters),
    )
    story = match.told[telling.speaker] = KeptStory(
        id=f"{table.starts}.{match.lap}.{telling.speaker}",
        game=table.game,
        seat=telling.speaker,
        teller=table.name(telling.speaker),
        text=telling.story or "",
        true=true,
        verdict=Fact("was_true" if true else "was_bluff", {"count": misled}),
        pictures=[cards.picture(table, each) for each in telling.pictures if each.id in telling.used],
        behind=telling.reasons.get(telling.speaker, ""),
    )
    if _is_kept(table, story):
        table.album = replace(table.album, stories=tuple(story if s.id == story.id else s for s in table.album.stories))


def _is_kept(table: Table, story: KeptStory) -> bool:
    return any(each.id == story.id for each in table.album.stories)


@COMMANDS.define(
    "keep_story",
    msg("Keep my last story in the album"),
    PLAYING,
    must(
        lambda table, seat: (story := _match(table).told.get(seat.id)) and not _is_kept(table, story),
        Reason("no_story", msg("You have no story to keep: it must have been revealed, and not be kept already.")),
    ),
)
def _keep_story(call: Invocation) -> None:
    album = call.table.album
    if len(album.stories) >= MOST_KEPT:
        raise Refusal("too_many", msg("The album is full: it holds {most} stories.", most=MOST_KEPT))
    call.table.album = replace(album, stories=(*album.stories, _match(call.table).told[call.seat.id]))
    call.table.announce("story_kept", name=call.seat.name)
