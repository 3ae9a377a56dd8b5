"""Which stories go in the album. Each is its speaker's to keep, and the rest are erased."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from games.engine.table_commands import TableCall, TableCommands
from games.kit.asks import Ask
from games.kit.commands import Argument, Shortcut, given, must
from games.kit.records import Album, StoryRecord
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Reason, Refusal, Value
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import NOTHING, listing, msg, plural, verbatim
from words.text import excerpt

MOST_KEPT = 200  # In one album.
KEEP_STORIES = "keep_stories"

COMMANDS = TableCommands("stories")

_WHICH = msg("Which of your stories do you want in the album?")
_NONE = Option("none", msg("Keep none"))
_NO_STORY = Reason("no_story", msg("You have no new story to keep. You can keep a story after its verdict."))


def unkept(table: Table, seat_id: int) -> list[StoryRecord]:
    kept = {story.id for story in table.album.stories}
    return [story for story in table.album.told if story.seat == seat_id and story.id not in kept]


def option_for(story: StoryRecord) -> Option:
    label = msg("The one about {pictures}", pictures=listing(each.shown for each in story.pictures))
    return Option(story.id, label, verbatim(excerpt(story.text)) if story.text else NOTHING)


def last_asks(table: Table) -> dict[int, Ask]:
    """Once the game is over, each speaker is asked once. Nobody has to wait for their answer."""
    asks = {}
    for seat in table.seats:
        if stories := unkept(table, seat.id):
            text = msg(
                "{question} Only those who played can open it. Your other stories will be deleted.", question=_WHICH
            )
            options = tuple(map(option_for, stories))
            asks[seat.id] = Ask(Prompt(KEEP_STORIES, text, "choices", options, extras=(_NONE,), optional=True))
    return asks


def answer_last_ask(table: Table, seat: Seat, chosen: Value) -> None:
    _keep(table, seat, chosen if isinstance(chosen, list) else [])
    erase_told(table, lambda story: story.seat == seat.id)


def still_choosing(table: Table) -> Prompt | None:
    """What the host is asked before the table moves on, which erases every story that has not been kept."""
    names = [seat.name for seat in table.seats if unkept(table, seat.id)]
    if not names:
        return None
    text = plural(
        "{names} has not chosen stories for the album yet. If you go on, those stories will be deleted.",
        "{names} have not chosen stories for the album yet. If you go on, those stories will be deleted.",
        len(names),
        names=listing(names),
    )
    return Prompt("confirm", text, options=(Option("yes", msg("Go on, and delete them")),))


def erase_told(table: Table, should_erase: Callable[[StoryRecord], bool] = lambda story: True) -> None:
    told = tuple(story for story in table.album.told if not should_erase(story))
    if told != table.album.told:
        table.album = replace(table.album, told=told)


def move_told(table: Table, seat_id: int, into: int) -> None:
    """Move a seat's stories to the old seat that its player has been given back."""
    told = (replace(story, seat=into) if story.seat == seat_id else story for story in table.album.told)
    table.album = replace(table.album, told=tuple(told))


def without(album: Album, story_id: str) -> Album:
    kept = tuple(story for story in album.stories if story.id != story_id)
    return replace(album, stories=kept, told=tuple(story for story in album.told if story.id != story_id))


def _keep(table: Table, seat: Seat, story_ids: Collection[str]) -> None:
    chosen = [story for story in unkept(table, seat.id) if story.id in story_ids]
    if len(table.album.stories) + len(chosen) > MOST_KEPT:
        raise Refusal("too_many", msg("The album is full: it holds {most} stories.", most=MOST_KEPT))
    if chosen:
        table.album = replace(table.album, stories=(*table.album.stories, *chosen))
        table.chat.announce("story_kept", name=seat.name)


def _last_unkept(table: Table, seat: Seat) -> list[str]:
    """A list of the id of this seat's last story. It is empty if there is none, or it is in the album already."""
    told = [story.id for story in table.album.told if story.seat == seat.id]
    if not told or any(story.id == told[-1] for story in table.album.stories):
        return []
    return [told[-1]]


@COMMANDS.define(
    "keep_story",
    msg("Keep my last story in the album"),
    must(_last_unkept, _NO_STORY),
    shortcut=Shortcut("k", msg("keep my story")),
)
def _keep_story(call: TableCall) -> None:
    _keep(call.table, call.seat, _last_unkept(call.table, call.seat))


def _unkept_options(table: Table, seat: Seat) -> list[Option]:
    """Empty if `keep_story` would do the same, so that a menu does not offer both."""
    stories = unkept(table, seat.id)
    if [story.id for story in stories] == _last_unkept(table, seat):
        return []
    return list(map(option_for, stories))


@COMMANDS.define(
    KEEP_STORIES,
    msg("Choose stories for the album"),
    must(lambda table, seat: unkept(table, seat.id), _NO_STORY),
    when="playing",
    argument=Argument("value", _WHICH, _unkept_options, "choices"),
)
def _keep_stories(call: TableCall) -> None:
    value = given(call.sent.value, "value")
    chosen = value if isinstance(value, list) else [str(value)]
    if not {story.id for story in unkept(call.table, call.seat.id)}.issuperset(chosen):
        raise Refusal(*_NO_STORY)
    _keep(call.table, call.seat, chosen)


def _own_stories(table: Table, seat: Seat) -> list[StoryRecord]:
    if not table.album.stories:  # This runs for every seat's menu at every move.
        return []
    others = [other.id for other in table.seats if other is not seat]
    return owners.stories_of(table.album, owners.claims_of(table, seat), in_use=others)


@COMMANDS.define(
    "withdraw_story",
    msg("Take a story out of the album"),
    must(_own_stories, Reason("no_story", msg("You have no story in the album."))),
    argument=Argument("value", msg("Which story?"), lambda table, seat: map(option_for, _own_stories(table, seat))),
)
def _withdraw_story(call: TableCall) -> None:
    """With no `value`, the last one that they kept."""
    own = [story.id for story in _own_stories(call.table, call.seat)]
    chosen = own[-1] if call.sent.value is None else str(call.sent.value)
    if chosen not in own:
        raise Refusal("no_story", msg("That is not one of your stories in the album."))
    table = call.table
    told = table.album.told
    table.album = without(table.album, chosen)
    if table.status == "playing":  # Until the game ends they may still change their mind.
        table.album = replace(table.album, told=told)
