"""A frame as the page's parts. Each is a piece of HTML, and only those that have changed are sent."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.amnesia.panels import Board
from games.memoria.panels import Pictures
from games.protocol.frames import Control, Frame, SeatView
from games.protocol.panels import Chat, Verdict
from games.protocol.requests import Reason
from web import files
from web.show import Show, already_over, show_of
from web.templating import environment, macros
from words.language import Language
from words.message import NOTHING, Message

_SLOTS = {Board: "board", Chat: "chat"}  # Any other panel goes on the stage.
# Commands that are the likely next thing, and so are beside the prompt as well as in the menu.
_AT_HAND = (
    "rematch",
    "lobby",
    "resume",
    "sit",
    "teams",
    "hold",
    "forgive",
    "uphold",
    "reject",
    "keep_story",
    "back",
    "object",
)

_CROWD = 5

State = dict[str, Any]


class Sheet(NamedTuple):
    """Something that the guest has opened over the table."""

    macro: str
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class View:
    """All that a template may draw on."""

    frame: Frame
    tv: bool = False
    name: str | None = None  # A spectator's is not in their frame.
    uploads: bool = True
    on_a_lan: bool = True
    complaint: Message = NOTHING
    sheet: Sheet | None = None
    goodbye: Reason | None = None

    @cached_property
    def show(self) -> Show:
        return show_of(self.frame)

    @cached_property
    def seats(self) -> dict[str, SeatView]:
        return {seat.name: seat for seat in self.frame.seats}

    @property
    def picking(self) -> Pictures | None:
        """The pictures, if they are the prompt's options. They are then drawn in its form."""
        return self.frame.panel(Pictures) if self.frame.prompt and self.frame.prompt.id == "cards" else None

    @property
    def at_hand(self) -> list[Control]:
        if self.frame.status == "over" and self.frame.prompt:  # Their stories come before the next game.
            return []
        claim = ("reseat", "keep_seat") if self.frame.control("keep_seat") else ()
        return [control for control in self.frame.controls if control.command in (*claim, *_AT_HAND)]


def shell(language: Language, tv: bool, asks_password: bool) -> str:
    """The same for every table and guest."""
    names = {name: file.name for name, file in files.files().items()}
    template = environment(language).get_template("page/shell.html")
    return template.render(tv=tv, asks_password=asks_password, files=names, version=files.version())


def state(view: View, language: Language) -> State:
    """Each part by its name; which slot has which parts; and what the script needs to know."""
    draw, frame = macros(language), view.frame
    if view.goodbye:
        return {"slots": {"stage": ["goodbye"]}, "goodbye": str(draw["goodbye"](view)), "mood": "ended", "show": None}
    panels = tuple(panel for panel in frame.panels if isinstance(panel, Board | Verdict))
    table = View(Frame(None, None, frame.status, host=frame.host, seats=frame.seats, panels=panels), view.tv)
    mine = View(replace(table.frame, you=frame.you, watchers=frame.watchers), view.tv)
    parts = {"bar": draw["bar"](view), "seats": _cached(draw["seats"], mine), "dock": draw["dock"](view)}
    parts["sheet"] = draw[view.sheet.macro](view, *view.sheet.arguments) if view.sheet else ""
    slots = {name: [name] for name in parts}
    for panel in frame.panels:
        if panel is not view.picking:
            kind = type(panel).__name__
            macro = draw.get(kind, draw["in_words"])
            parts[kind] = _cached(macro, panel, table) if type(panel) in _SLOTS else macro(panel, view)
            slots.setdefault(_SLOTS.get(type(panel), "stage"), []).append(kind)
    show = view.show
    return {
        **{name: str(html) for name, html in parts.items()},
        "slots": slots,
        "mood": " ".join(_moods(frame)),
        "language": language.code,
        "table": frame.table,
        "you": frame.you,
        "watching": None if frame.you else view.name,
        "show": {"id": show.id, "stops": show.stops, "reading": bool(show.chunks)} if show.id else None,
    }


def update(view: View, old: State, new: State) -> State:
    """What a page that has the old state is sent."""
    changes = {name: value for name, value in new.items() if name not in old or old[name] != value}
    changes["clock"] = [view.frame.seconds, view.frame.ticking]
    if changes.get("show") and (view.show.chunks or not old):
        changes["missed"] = already_over(view.frame, view.show)
    return changes if old else changes | {"version": files.version()}


@lru_cache(maxsize=256)
def _cached(macro: Callable[..., str], *arguments: object) -> str:
    """The seats, the board and the chat are most of the work, and most moves change none of them."""
    return macro(*arguments)


def _moods(frame: Frame) -> Iterator[str]:
    """Classes for the stylesheet, since an old browser can't style an element by what is in it."""
    yield frame.status
    yield from (f"has-{panel.__struct_config__.tag}" for panel in frame.panels)
    if len(frame.seats) > _CROWD:
        yield "crowd"
