"""What a widget is given to draw from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from textual.content import Content
from textual.geometry import Size

from games.protocol.blocks import Stamp
from games.protocol.frames import Frame, SeatView
from games.protocol.stage import Stage
from tui import names
from tui.adapter.abilities import Abilities
from words.language import Language
from words.message import Listing, Text, msg

Window = Literal["small", "medium", "large"]


def window_of(size: Size) -> Window:
    """Textual's own breakpoints go by the width or by the height, and each of our layouts needs enough of both."""
    if size.width < 72 or size.height < 22:
        return "small"
    return "large" if size.width >= 128 and size.height >= 34 else "medium"


@dataclass(frozen=True)
class View:
    frame: Frame
    stage: Stage
    time: float  # On the timeline.
    language: Language
    picture_file: Callable[[str], str | None]
    window: Window
    look: Abilities
    tv: bool = False
    motion: bool = True
    hidden: bool = False  # Private blocks are covered.
    peeking: bool = False  # At a card of their own that is face down.
    tumbling: Mapping[str, int] = field(default_factory=dict)  # The face that each rolling die shows, by its player.
    picked: tuple[str, ...] = ()
    pointing: str | None = None  # The option that the player's highlight is on.

    @property
    def small(self) -> bool:
        return self.window == "small"

    @property
    def large(self) -> bool:
        return self.window == "large"

    @property
    def has_verdict(self) -> bool:
        return self.stage.find(Stamp) is not None

    def say(self, words: Text | Listing) -> str:
        return self.language.say(words)

    def text(self, words: Text | Listing, style: str = "") -> Content:
        """Textual parses markup in a string, and never in `Content`. So all words reach widgets in this form."""
        return Content.styled(self.say(words), style)

    def lead(self, words: Text) -> str:
        """With the language's own colon and a space, for something to follow."""
        said = self.say(words)
        return f"{said} " if said.endswith("!") else self.say(msg("{label}:", label=said)) + " "

    def score(self, name: str) -> int:
        """With reduced motion, a pawn waits where it was and then jumps."""
        changes = [change for change in self.stage.score_changes if name in change.names]
        if not self.motion and changes and self.time < changes[-1].at:
            return changes[0].before
        return self.stage.score_at(self.time, name, self._seats[name].score)

    def colour(self, name: str | None) -> str:
        seat = self._seats.get(name or "")
        return names.colour(seat.emblem) if seat else "$foreground"

    def mark(self, name: str, turned_over: bool = False) -> Content:
        seat = self._seats.get(name)
        return names.mark(seat.emblem, turned_over) if seat else Content()

    def name(self, name: str, width: int = 50) -> Content:
        """With its emblem, in at most that width."""
        short = names.shortened(name, tuple(self._seats), max(3, width - 2))
        mark = self.mark(name)
        return Content.styled(f"{mark.plain} {short}".lstrip(), self.colour(name))

    @cached_property
    def _seats(self) -> dict[str, SeatView]:
        return {seat.name: seat for seat in self.frame.seats}
