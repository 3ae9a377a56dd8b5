"""What one seat is shown. A Frame is the only thing that leaves the hub, and is the JSON wire format."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from msgspec import Struct

from games.protocol.requests import Command, Value

Kind = Literal["choice", "choices", "text"]
Status = Literal["home", "lobby", "playing", "paused", "over"]
Client = Literal["app", "plain", "json"]


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    hint: str = ""


class Prompt(Struct, frozen=True):
    id: str
    text: str
    kind: Kind = "choice"
    options: tuple[Option, ...] = ()
    token: str = ""
    default: str | None = None
    seconds: int | None = None
    extras: tuple[Option, ...] = ()  # Ways out, such as skipping a turn. Answered like options.
    secret: bool = False  # The answer should not be readable from across the room.
    limit: int | None = None  # The most characters in a text answer.
    blank: str | None = None  # What an empty text answer means, where one is allowed.
    from_memory: bool = False  # Pasting would be cheating.
    long: bool = False  # May run to several lines, and drafts of it are kept.
    draft: str = ""


class Control(Struct, frozen=True, omit_defaults=True):
    """A command that this seat may send now. If it needs an argument, `prompt` asks for its `field`."""

    command: str
    label: str
    field: str | None = None
    prompt: Prompt | None = None
    key: str | None = None

    def request(self, argument: Value | None = None) -> Command:
        fields: dict[str, Any] = {self.field: argument} if self.field else {}
        return Command(self.command, key=self.key, **fields)


class SeatView(Struct, frozen=True):
    name: str
    score: int
    away: bool
    bot: bool = False
    client: Client | None = None
    waiting: bool = False  # Plays from the next round.
    team: int | None = None

    @property
    def text_only(self) -> bool:
        return self.client in ("plain", "json")


class Panel(Struct, frozen=True, tag_field="type"):
    def sentences(self) -> Iterable[str]:
        """The panel in words, for plain lines. A sentence is told once, when it is new."""
        raise NotImplementedError


class Timed(Panel, frozen=True):
    """Shown a chunk at a time, at the front end's own pace. The front end then answers the prompt by itself."""

    seconds: float
    chunks: tuple[str, ...]


P = TypeVar("P", bound=Panel)


class Frame(Struct, frozen=True, tag_field="type", tag="frame"):
    table: str | None
    game: str | None
    status: Status
    you: str | None = None
    host: str | None = None
    rejoin: str | None = None
    seats: tuple[SeatView, ...] = ()
    panels: tuple[Panel, ...] = ()
    prompt: Prompt | None = None
    winners: tuple[str, ...] = ()
    title: str = ""
    stage: str = ""
    headline: str = ""  # Whose move it is.
    notice: str | None = None  # Why the game is held up.
    tip: str = ""  # The rules of this moment.
    seconds: float | None = None
    ticking: bool = False
    guess: Prompt | None = None  # A spectator's guess, which never holds the game up.
    watchers: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()
    invite: str | None = None

    def panel(self, kind: type[P]) -> P | None:
        return next((panel for panel in self.panels if isinstance(panel, kind)), None)

    def control(self, command: str) -> Control | None:
        return next((control for control in self.controls if control.command == command), None)


class Chapter(Struct, frozen=True):
    """A part of a game's help: paragraphs, or rows of a term and its meaning."""

    title: str
    lines: tuple[str | tuple[str, str], ...]


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final
