"""A frame and its stage as the page's parts. Each is a piece of HTML, and only those that have changed are sent."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from games.protocol.blocks import Block, Gallery, Logo, Moves, Note, OwnPhotos, Podium, Setup, Slide, Speech, Votes
from games.protocol.frames import Control, Frame, SeatView
from games.protocol.panels import Chat
from games.protocol.reactions import REACT
from games.protocol.requests import Reason
from games.protocol.stage import PanelBlocks, Stage, drawn_safely
from web import files
from web.templating import environment, macros
from words.language import Language
from words.message import NOTHING, Message

_CROWD = 5  # With more seats than this, some things are drawn smaller.
_NEED_THE_WHOLE_FRAME = (Logo, Setup, OwnPhotos, Podium)  # Any other block is drawn once for all who see it.

State = dict[str, Any]


class Sheet(NamedTuple):
    """Something that the guest has opened over the table."""

    macro: str
    arguments: tuple[object, ...] = ()


class TimedScore(NamedTuple):
    """A score, and the times between which it is shown."""

    score: int
    at: float | None
    until: float | None


@dataclass(frozen=True)
class View:
    """All that a template may use."""

    frame: Frame
    stage: Stage = field(default_factory=Stage)
    tv: bool = False
    name: str | None = None  # The guest's name. A spectator's frame does not have it.
    uploads: bool = True
    typed: str = ""  # The answer that the guest has typed, but not yet sent.
    ticked: tuple[str, ...] = ()
    complaint: Message = NOTHING
    sheet: Sheet | None = None
    goodbye: Reason | None = None

    @cached_property
    def seats(self) -> dict[str, SeatView]:
        return {seat.name: seat for seat in self.frame.seats}

    @property
    def prominent(self) -> list[Control]:
        if self.frame.status == "over" and self.frame.prompt:  # Choosing their stories comes before the next game.
            return []
        return [control for control in self.frame.controls if control.prominent]

    @property
    def my_move(self) -> bool:
        """Going on from a reveal is not a move that anybody must be called to."""
        return self.frame.my_move and not (self.frame.waiting and self.stage.length)

    @property
    def crowd(self) -> bool:
        return len(self.frame.seats) > _CROWD

    @cached_property
    def handed_in(self) -> set[str]:
        """Those who have put down a card that is still face down."""
        votes = self.stage.find(Votes)
        return {ballot.name for ballot in votes.ballots if ballot.cast} if votes and votes.is_secret else set()

    def scores(self, name: str) -> list[TimedScore]:
        """Each score that this player has during the reveal. The script shows the one whose time it is."""
        changes = [change for change in self.stage.score_changes if name in change.names]
        scores = [*(change.before for change in changes), self.seats[name].score]
        times = pairwise([None, *(change.at for change in changes), None])
        return [TimedScore(score, *between) for score, between in zip(scores, times, strict=True)]


def shell(language: Language, tv: bool, asks_password: bool, base: str) -> str:
    """The empty page, which the script fills with parts. `base` leads from its address to the home screen's."""
    names = {name: file.name for name, file in files.files().items()}
    template = environment(language).get_template("page/shell.html")
    return template.render(tv=tv, asks_password=asks_password, base=base, files=names, version=files.version())


def state(view: View, language: Language) -> State:
    """Each part by its name; which slot has which parts; and what the script needs to know."""
    frame = view.frame
    if view.goodbye:
        return {"slots": {"stage": ["goodbye"]}, "goodbye": str(macros(language)["goodbye"](view)), "mood": "ended"}
    parts: dict[str, str] = {}
    slots: dict[str, list[str]] = {}
    for slot, name, html in _parts(view, language):
        parts[name] = str(html)
        slots.setdefault(slot, []).append(name)
    css_classes = [frame.status, *(f"has-{kind}" for kind in _kinds(view.stage.blocks))]
    if view.crowd:
        css_classes.append("crowd")
    if view.my_move:
        css_classes.append("my-move")
    if frame.read_aloud:
        css_classes.append("read-aloud")
    if frame.prompt and frame.prompt.long:
        css_classes.append("writing")
    return {
        **parts,
        "slots": slots,
        "mood": " ".join(css_classes),
        "language": language.code,
        "table": frame.table,
        "codeIsHidden": frame.code_is_hidden,
        "you": frame.you,
        "watching": None if frame.you else view.name,
    }


def update(old: State, new: State) -> State:
    """The changes from the old state to the new. The first update also has the version of the static files."""
    changes = {name: value for name, value in new.items() if name not in old or old[name] != value}
    return changes if old else changes | {"version": files.version()}


def _parts(view: View, language: Language) -> Iterator[tuple[str, str, str]]:
    """Each part's slot, name and HTML."""
    draw = macros(language)
    frame = view.frame
    shared = _shared_view(view)
    pictures_to_choose = Markup()
    for panel, blocks in view.stage.by_panel:
        for slot in dict.fromkeys(_slot_of(block, view) for block in blocks):
            in_the_slot = tuple(block for block in blocks if _slot_of(block, view) == slot)
            if slot == "prompt":
                pictures_to_choose = _section(language, panel, in_the_slot, view)
            else:
                yield slot, f"{slot} {panel}", _cached_section(language, panel, in_the_slot, view, shared)
        if not blocks:
            yield "stage", f"stage {panel}", _cached_section(language, panel, blocks, view, shared)
    own_frame = replace(shared.frame, you=frame.you, watchers=frame.watchers)
    yield "seats", "seats", _cached(draw["seats"], View(own_frame, shared.stage, view.tv))
    yield "bar", "bar", draw["bar"](view)
    yield "dock", "status", draw["status"](view)
    yield "dock", "dock", draw["dock"](view, pictures_to_choose)
    yield "dock", "buttons", draw["buttons"](view)
    if frame.control(REACT):
        yield "dock", "react", _cached(draw["react"])
    yield "reactions", "reactions", _cached(draw["reactions"], frame.reactions, view.tv)
    sheet = draw[view.sheet.macro](view, *view.sheet.arguments) if view.sheet else ""
    yield "sheet", "sheet", sheet
    if chat := frame.panel(Chat):
        yield "chat", "chat", _cached(draw["chat"], chat, shared)


def _slot_of(block: Block, view: View) -> str:
    if isinstance(block, Slide):
        return "slide"
    if isinstance(block, Gallery) and block.choosing:
        return "prompt"
    if isinstance(block, Note) and block.kind == "tip":
        return "dock"
    # A story may run to several pages on a TV, and its pictures stay beside all of them.
    is_beside_a_story = view.tv and isinstance(block, Gallery) and view.stage.find(Speech) is not None
    return "board" if block.region == "board" or is_beside_a_story else "stage"


def _shared_view(view: View) -> View:
    """Enough to draw the seats, the chat and most blocks. All guests and most moves share it, so it caches well."""
    frame = Frame(None, None, view.frame.status, host=view.frame.host, seats=view.frame.seats)
    shown_in_the_seats = (Moves, Votes) if view.tv else (Moves,)
    blocks = tuple(block for block in view.stage.blocks if isinstance(block, shown_in_the_seats))
    return View(frame, Stage([PanelBlocks("", blocks)]), view.tv)


@lru_cache(maxsize=256)
def _cached(draw: Callable[..., str], *arguments: object) -> str:
    return draw(*arguments)


def _cached_section(language: Language, panel: str, blocks: tuple[Block, ...], view: View, shared: View) -> str:
    until = view.stage.gives_way_at(blocks[0]) if blocks and blocks[0].region != "board" else None
    # An element with a new key is made afresh, so that its animations and sounds play again.
    is_timed = any(time for block in blocks for time in block.times())
    step = view.frame.step if is_timed else None
    if any(isinstance(block, _NEED_THE_WHOLE_FRAME) for block in blocks):
        return _section(language, panel, blocks, view, step, until)
    return _cached(_section, language, panel, blocks, shared, step, until)


def _section(
    language: Language,
    panel: str,
    blocks: tuple[Block, ...],
    view: View,
    step: int | None = None,
    until: float | None = None,
) -> Markup:
    """One panel's blocks. `until` is when the podium takes their place."""
    draw = macros(language)

    def draw_block(block: Block) -> Markup:
        html = draw[type(block).__name__](block, view)
        return Markup(draw["secret"](block, html) if block.region == "private" else html)

    html = Markup().join(drawn_safely(draw_block, block) for block in blocks if until != 0)
    return Markup(draw["section"](panel, f"{panel}{step or ''}", _kinds(blocks), until, html))


def _kinds(blocks: Iterable[Block]) -> list[str]:
    """The kinds of these blocks, as CSS classes, since an old browser can't style an element by what is in it."""
    return list(dict.fromkeys(map(_kind, blocks)))


def _kind(block: Block) -> str:
    if isinstance(block, Speech) and block.long:
        return "story"
    if isinstance(block, Votes) and block.is_secret:
        return "secret-votes"
    return type(block).__name__.lower()
