"""What a panel's painter is given, and how it signs up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from games.protocol.frames import Frame, Panel
from tui.layout import Variants
from tui.look import Look
from tui.text import Line, Span, box, line, prose
from words.language import Language
from words.message import Listing, Message, Text, msg

FINISHED = 1000
ONLY_YOU = msg("only you see this")

P = TypeVar("P", bound=Panel)


@dataclass(frozen=True)
class PaintContext:
    """Everything that a panel's look depends on."""

    frame: Frame
    language: Language
    thumbnail: Callable[[str], str | None]
    width: int
    height: int  # Of the whole stage, so that a choice made by it does not flicker as prompts come and go.
    look: Look
    hidden: bool
    playing: Panel | None
    beat: int
    page: int
    picked: tuple[str, ...]
    pointing: str | None  # The option, or the setting, that the player's highlight is on.

    @property
    def narrow(self) -> bool:
        return self.width < 60

    @property
    def large(self) -> bool:
        return self.width >= 84 and self.height >= 36

    def say(self, text: Text | Listing) -> str:
        return self.language.say(text)

    def beat_of(self, panel: Panel) -> int:
        return self.beat if type(panel) is type(self.playing) else FINISHED

    def ink(self, name: str) -> str:
        """Each seat, or each team, has a colour of its own."""
        for seat in self.frame.seats:
            if seat.name == name:
                return f"seat{(seat.emblem if seat.team is None else seat.team - 1) % 8}"
        return ""

    def name(self, name: Text) -> Span:
        return Span(name, self.ink(name)) if isinstance(name, str) else Span(self.say(name))

    def private(self, title: Message, rows: list[Line]) -> Variants:
        """A frame for what only this seat may see, which one key hides."""
        rows = [(Span(self.say(msg("Hidden. Press h to peek.")), "dim", "h"),)] if self.hidden else rows
        label = self.say(ONLY_YOU) if self.narrow else f"{self.say(title)} · {self.say(ONLY_YOU)}"
        return [box(label, rows, self.width, "secret", "h"), [line(Span(label, "secret", "h")), *rows]]


@dataclass(frozen=True)
class Painter:
    paint: Callable[[Any, PaintContext], Variants]
    priority: int
    beats: Callable[[Any], list[float]] | None
    secret: Callable[[Any, Frame], bool] | None
    offers: str | None


PAINTERS: dict[type[Panel], Painter] = {}


def paints(
    kind: type[P],
    priority: int,
    beats: Callable[[P], list[float]] | None = None,
    secret: Callable[[P, Frame], bool] | None = None,
    offers: str | None = None,
) -> Callable[[Callable[[P, PaintContext], Variants]], Callable[[P, PaintContext], Variants]]:
    """Sign a painter up. Higher priorities get their better variants first.

    `beats` gives the seconds of each step of its animation, `secret` says whether it has anything to
    hide, and `offers` names the prompt whose options it draws.
    """

    def register(paint: Callable[[P, PaintContext], Variants]) -> Callable[[P, PaintContext], Variants]:
        PAINTERS[kind] = Painter(paint, priority, beats, secret, offers)
        return paint

    return register


def _in_words(panel: Panel, context: PaintContext) -> Variants:
    return [[row for sentence in panel.sentences() for row in prose(context.say(sentence), context.width)]]


def painter_of(panel: Panel) -> Painter:
    """A panel with no painter of its own is shown as its sentences."""
    return PAINTERS.get(type(panel)) or Painter(_in_words, 50, None, None, None)
