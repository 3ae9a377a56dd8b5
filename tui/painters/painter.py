"""What a painter is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from games.protocol.blocks import Stamp
from games.protocol.frames import Frame, SeatView
from games.protocol.stage import Stage
from tui.adapter.abilities import Abilities
from tui.layout import Variants
from tui.lettering import big
from tui.text import Line, Lines, Span, box, centre_block, centre_each, flow, line, shorten
from words.language import Language
from words.message import Listing, Message, Text, msg

ONLY_YOU = msg("only you see this")

# The ink of each tone, and the paper of each colour, in the words of `styles/themes.py`.
INKS = {"plain": "dim", "good": "good", "bad": "bad", "accent": "accent"}
PAPERS = {"green": "green", "red": "red", "blue": "blue", "violet": "violet", "teal": "teal", "orange": "rust"}


def emblem(number: int) -> Span:
    """Eight colours and eight shapes, paired differently the second time round, as on the page."""
    return Span("▲●■◆▼★✚♥"[(number + 3 * (number // 8)) % 8], f"seat{number % 8}")


@dataclass(frozen=True)
class PaintContext:
    """Everything that a block's look depends on."""

    frame: Frame
    stage: Stage
    time: float  # On the timeline.
    language: Language
    picture_file: Callable[[str], str | None]
    width: int
    height: int  # Of the whole stage, so that a choice made by it does not flicker as prompts come and go.
    look: Abilities
    hidden: bool
    tv: bool
    picked: tuple[str, ...] = ()
    pointing: str | None = None  # The option, or the setting, that the player's highlight is on.

    @property
    def narrow(self) -> bool:
        return self.width < 60

    @property
    def large(self) -> bool:
        return self.width >= 84 and self.height >= 36

    def say(self, text: Text | Listing) -> str:
        return self.language.say(text)

    def lead(self, text: Text) -> str:
        """With the language's own colon and a space, for something to follow."""
        said = self.say(text)
        return f"{said} " if said.endswith("!") else self.say(msg("{label}:", label=said)) + " "

    @property
    def has_verdict(self) -> bool:
        """What came before it, such as a story and its pictures, then has to make room."""
        return self.stage.find(Stamp) is not None

    def score(self, name: str) -> int:
        return self.stage.score_at(self.time, name, self._seats[name].score)

    def ink(self, name: str | None) -> str:
        seat = self._seats.get(name or "")
        return f"seat{seat.emblem % 8}" if seat else ""

    def emblem(self, name: str) -> Span:
        seat = self._seats.get(name)
        return emblem(seat.emblem) if seat else Span("")

    def name(self, name: str, longest: int = 24) -> Span:
        """With its emblem."""
        mark = self.emblem(name)
        return Span(f"{mark.text} {shorten(name, longest)}".lstrip(), mark.ink)

    @cached_property
    def _seats(self) -> dict[str, SeatView]:
        return {seat.name: seat for seat in self.frame.seats}

    def private(self, title: Message, rows: list[Line]) -> Variants:
        """A frame for what only this seat may see, which one key hides."""
        click = f"screen.hide({not self.hidden})"
        rows = [(Span(self.say(msg("Hidden. Press h to peek.")), "dim", click),)] if self.hidden else rows
        label = self.private_label(title)
        framed = box(label, rows, self.card_width, "secret", click)
        return [self.centred(framed), self.centred([line(Span(label, "secret", click)), *rows], self.card_width)]

    def private_label(self, title: Message) -> str:
        return self.say(ONLY_YOU) if self.narrow else f"{self.say(title)} · {self.say(ONLY_YOU)}"

    @property
    def card_width(self) -> int:
        """Lines of words are hard to read when they are longer than this."""
        return min(self.width, 88 if self.large else 70)

    def centred(self, rows: Lines, width: int | None = None) -> list[Line]:
        return centre_block(rows, self.width, width)

    def flowed(self, items: Iterable[Line], gap: int = 2) -> list[Line]:
        return centre_each(flow(items, self.width, gap), self.width)

    def big(self, text: str, *inks: str, width: int | None = None) -> list[Line]:
        """Nothing, where big letters can't be drawn."""
        return [] if self.look.ascii else big(text, width or self.width, *inks)
