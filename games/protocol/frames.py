"""What one seat is shown. A Frame is the only thing that leaves the hub, and is the JSON wire format."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from msgspec import Struct

from games.protocol.requests import Command, Refusal, Value
from words.message import NOTHING, Message, Text, msg

Kind = Literal["choice", "choices", "text"]
Status = Literal["home", "lobby", "playing", "paused", "over"]
Client = Literal["app", "plain", "json", "web"]
Group = Literal["play", "game", "stories", "people", "table", "settings"]  # The parts of a menu, in order.

SHORTCUT_KEYS = "bdefgijknopqrtuvwxy"  # The terminal uses the other letters itself.
EMBLEMS = 16  # As many as the largest table has seats.
READING_SLACK = 6  # Seconds that a reading's clock runs on after the reading, for slow links.
_LEAD_IN = 1.2


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: Text
    hint: Message = NOTHING


class Prompt(Struct, frozen=True):
    id: str
    text: Message
    kind: Kind = "choice"
    options: tuple[Option, ...] = ()
    token: str = ""
    default: str | None = None
    seconds: int | None = None
    extras: tuple[Option, ...] = ()  # Ways out, such as skipping a turn. Answered like options.
    secret: bool = False  # The answer should not be readable from across the room.
    limit: int | None = None  # The most characters in a text answer.
    blank: Message | None = None  # What an empty text answer means, where one is allowed.
    from_memory: bool = False  # Pasting would be cheating.
    long: bool = False  # May run to several lines.
    draft: str = ""  # What has been typed so far. It is the answer if time runs out.
    auto: float | None = None  # Seconds after which a person's front end gives the first option by itself.
    optional: bool = False  # Play goes on without it, once somebody answers an early prompt.
    early: bool = False  # Offered while somebody else is still talking. Answering it says that they have finished.


class Control(Struct, frozen=True, omit_defaults=True):
    """A command that this seat may send now. If it needs an argument, `prompt` asks for its `field`."""

    command: str
    label: Message
    field: str | None = None
    prompt: Prompt | None = None
    key: str | None = None
    confirm: Prompt | None = None  # Asked after the argument, unless that is a bot. Its answer is sent as `value`.
    group: Group = "game"
    prominent: bool = False  # It is a likely next thing to do, so it is shown beside the prompt as well as in the menu.
    shortcut: str | None = None
    hint: Message = NOTHING  # What the shortcut does, in a word or two.

    def request(self, argument: Value | None = None, confirmed: str | None = None) -> Command:
        fields: dict[str, Any] = {self.field: argument} if self.field else {}
        fields.setdefault("value", confirmed)
        return Command(self.command, key=self.key, **fields)


class NeedsChoice(Refusal):
    """A command that would destroy something. It can be sent again, with the answer to `prompt` as its `value`."""

    def __init__(self, code: str, message: Message, prompt: Prompt) -> None:
        super().__init__(code, message)
        self.prompt = prompt


GO_BACK = Option("back", msg("Go back"))
GIVE_UP_SEAT = Option("yes", msg("Yes, give up my seat"))
ANOTHER_NAME = Option("rename", msg("Choose another name"))  # A front end then asks for the argument again.
SENT_AS_TYPED = msg("Time ran out, so what you had typed was sent.")
MOVED_ON = msg("The game has moved on without your answer.")
# Not a control's `confirm`, since a plain line that says /end has always been taken at its word.
REALLY_END = Prompt("confirm", msg("End the game for everyone?"), options=(Option("yes", msg("Yes, end it")),))


class SeatView(Struct, frozen=True):
    name: str
    score: int
    away: bool
    bot: bool = False
    client: Client | None = None
    waiting: bool = False  # Plays from the next round.
    team: int | None = None
    idle: bool = False  # Connected and silent, so the game plays round them.
    emblem: int = 0  # Picks their colour and shape, on every screen.

    @property
    def text_only(self) -> bool:
        return self.client in ("plain", "json")

    @property
    def note(self) -> Message:
        if self.idle:
            return msg("idle")
        if self.away or self.waiting:
            return msg("away") if self.away else msg("next round")
        return msg("text only") if self.text_only else NOTHING


class Panel(Struct, frozen=True, tag_field="type"):
    def sentences(self) -> Iterable[Message]:
        """The panel in words, for a front end that can't draw it. Plain lines tell each once, when it is new."""
        raise NotImplementedError

    def assets(self) -> Iterable[str]:
        """The names of the stored pictures that it shows. A seat is sent no others."""
        return ()


class Thumbnail:
    """Stands for a stored picture's small copy. JSON lines put the bytes in its place."""

    def __init__(self, asset: str) -> None:
        self.asset = asset

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thumbnail) and self.asset == other.asset

    def __hash__(self) -> int:
        return hash(self.asset)


class Timed(Panel, frozen=True):
    """Shown a chunk at a time, at the front end's own pace. The front end then answers the prompt by itself."""

    seconds: float
    chunks: tuple[str, ...]

    @property
    def beats(self) -> list[float]:
        """The seconds of a pause to look up in, and then of each chunk."""
        weights = [len(chunk) + 8 for chunk in self.chunks]
        return [_LEAD_IN, *((self.seconds - _LEAD_IN) * weight / sum(weights) for weight in weights)]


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
    title: Message = NOTHING
    stage: Message = NOTHING  # The round, or the part of the game.
    headline: Message = NOTHING  # Whose move it is.
    notice: Message | None = None  # Why the game is held up.
    tip: Message = NOTHING  # The rules of this moment.
    seconds: float | None = None
    ticking: bool = False
    guess: Prompt | None = None  # A spectator's guess, which never holds the game up.
    watchers: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()
    invite: str | None = None
    link: str | None = None  # The page's address, of this table if there is one.
    album: str | None = None  # How this seat can fetch the night's album, if it has played in it.
    host_language: str | None = None

    def panel(self, kind: type[P]) -> P | None:
        return next((panel for panel in self.panels if isinstance(panel, kind)), None)

    @property
    def idle(self) -> bool:
        return any(seat.idle and seat.name == self.you for seat in self.seats)

    @property
    def my_move(self) -> bool:
        """Whether a game under way needs this seat to do something."""
        prompt = self.prompt
        return self.status == "playing" and prompt is not None and not (prompt.auto or prompt.early or self.idle)

    @property
    def waiting(self) -> bool:
        """Whether this seat needs to be told whose move it is."""
        prompt = self.prompt
        return prompt is None or prompt.early or (prompt.id == "ready" and prompt.auto is None)

    def to_confirm(self, control: Control, argument: Value | None) -> Prompt | None:
        return None if any(seat.bot and seat.name == argument for seat in self.seats) else control.confirm

    def control(self, command: str) -> Control | None:
        return next((control for control in self.controls if control.command == command), None)


class Chapter(Struct, frozen=True):
    """A part of a game's help: paragraphs, or rows of a term and its meaning."""

    title: Message
    lines: tuple[Message | tuple[Message, Message], ...]
