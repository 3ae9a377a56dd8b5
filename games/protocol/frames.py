"""What one seat is shown. A Frame is the only thing that leaves the hub, and is the JSON wire format."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypeVar

from msgspec import Struct

from games.protocol.reactions import Reaction
from games.protocol.requests import Command, Refusal, Value
from words.message import NOTHING, Message, Text, msg

Kind = Literal["choice", "choices", "text"]
Status = Literal["home", "lobby", "playing", "paused", "over"]
Client = Literal["app", "plain", "json", "web"]
Colour = Literal["green", "red", "blue", "violet", "teal", "orange"]
# The parts of a menu, in order. The last two have places of their own.
MenuGroup = Literal["play", "game", "stories", "people", "table", "reactions", "settings"]

SHORTCUT_KEYS = "ynwbkoftpjrgu"  # In the order of their hints. The terminal uses the other letters itself.
EMBLEMS = 16  # As many as the largest table has seats.


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: Text
    hint: Message = NOTHING
    colour: Colour | None = None

    @property
    def with_its_hint(self) -> Text:
        return msg("{title}: {text}", title=self.label, text=self.hint) if self.hint else self.label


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
    aloud: bool = False  # The answer may be said aloud, for somebody else to enter.


class Control(Struct, frozen=True, omit_defaults=True):
    """A command that this seat may send now. If it needs an argument, `prompt` asks for its `field`."""

    command: str
    label: Message
    field: str | None = None
    prompt: Prompt | None = None
    key: str | None = None
    confirm: Prompt | None = None  # Asked after the argument, unless that is a bot. Its answer is sent as `value`.
    group: MenuGroup = "game"
    prominent: bool = False  # It is a likely next thing to do, so it is shown beside the prompt as well as in the menu.
    shortcut: str | None = None
    hint: Message = NOTHING  # What the shortcut does, in a word or two.
    is_a_move: bool = False  # The game may be waiting for it.

    @property
    def name(self) -> str:
        """A unique name. All settings have the same command, so a setting's name includes its key."""
        return f"{self.command}:{self.key}" if self.key else self.command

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
ANOTHER_NAME = Option("rename", msg("Choose another name"))  # The argument is then asked for again.


class SeatView(Struct, frozen=True):
    name: str
    score: int
    away: bool
    bot: bool = False
    client: Client | None = None
    waiting: bool = False  # Plays from the next round.
    team: int | None = None
    idle: bool = False  # Connected but not answering, so the game does not wait for them.
    reads: bool = True
    emblem: int = 0  # Picks their colour and shape, on every screen.

    @property
    def text_only(self) -> bool:
        return self.client in ("plain", "json")

    @property
    def note(self) -> Message:
        if self.idle:
            return msg("idle")
        if self.away:
            return msg("away")
        if self.waiting:
            return msg("next round")
        if not self.reads:
            return msg("can't read yet")
        return msg("text only") if self.text_only else NOTHING


class Panel(Struct, frozen=True, tag_field="type"):
    """Some facts for one seat. Programs and bots read them, and a game's `look` turns them into blocks.

    It has tuples and never lists or dicts, because panels and blocks are hashed, as the keys of caches.
    """

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def assets(self) -> Iterable[str]:
        """The names of the stored pictures that it shows. A seat is sent no others."""
        return ()

    def without_typed_words(self) -> Self:
        """For a TV, when the host has hidden what the players have typed in this turn."""
        return self

    def without_earlier_words(self) -> Self:
        """For a TV, once the host has hidden any turn's words. This panel must not bring them back."""
        return self


class Thumbnail:
    """Stands for a stored picture's small copy. JSON lines put the bytes in its place."""

    def __init__(self, asset: str) -> None:
        self.asset = asset

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thumbnail) and self.asset == other.asset

    def __hash__(self) -> int:
        return hash(self.asset)


class Timed(Panel, frozen=True):
    """Words that may be seen only for a time. While the clock is stopped, they are not sent."""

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
    step: int = 0  # It changes whenever the game goes on to something else.
    elapsed: float = 0  # Seconds since then, by the table's clock.
    sharing: tuple[str, ...] = ()  # Everyone who plays on this device, if there are several. `you` is one of them.
    read_aloud: bool = False  # This player can't read yet, so a screen that has a voice says their prompts.
    locked: bool = False
    code_is_hidden: bool = False  # On a TV that is being streamed.
    network_advice: Message = NOTHING  # What a guest must do before `invite` or `link` will work.
    reactions: tuple[Reaction, ...] = ()  # Those of the last few seconds.

    def panel(self, kind: type[P]) -> P | None:
        return next((panel for panel in self.panels if isinstance(panel, kind)), None)

    @property
    def why_no_invitation(self) -> Message:
        """What a TV says in place of the table's code."""
        if self.locked:
            return msg("The table is locked.")
        return msg("Ask the host for the code.") if self.code_is_hidden else NOTHING

    @property
    def idle(self) -> bool:
        return any(seat.idle and seat.name == self.you for seat in self.seats)

    @property
    def my_move(self) -> bool:
        """Whether a game under way needs this seat to do something."""
        prompt = self.prompt
        is_asked = prompt is not None and not (prompt.auto or prompt.early or prompt.aloud)
        has_a_move = is_asked or any(control.is_a_move for control in self.controls)
        return self.status == "playing" and has_a_move and not self.idle

    @property
    def waiting(self) -> bool:
        """Whether this seat needs to be told whose move it is."""
        prompt = self.prompt
        return prompt is None or prompt.early or (prompt.id == "ready" and prompt.auto is None)

    @property
    def token(self) -> str | None:
        """The token of the prompt, or of a spectator's guess."""
        prompt = self.prompt or self.guess
        return prompt.token if prompt else None

    @property
    def clock_is_running(self) -> bool:
        """The last reveal and the podium go on after the game is over."""
        return self.ticking or self.status == "over"

    def about(self, name: str, if_it_is_you: Message, otherwise: Message) -> Message:
        """A screen calls its own player "you". `otherwise` has a place for the name."""
        return if_it_is_you if name == self.you else otherwise.filled(name=name)

    def team_of(self, name: str) -> tuple[str, ...]:
        """That player, and any team-mates."""
        team = next((seat.team for seat in self.seats if seat.name == name), None)
        return tuple(seat.name for seat in self.seats if seat.team == team) if team else (name,)

    def control(self, name: str) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    @property
    def settings(self) -> list[Control]:
        return [control for control in self.controls if control.group == "settings"]


class Chapter(Struct, frozen=True):
    """A part of a game's help: paragraphs, or rows of a term and its meaning."""

    title: Message
    lines: tuple[Message | tuple[Message, Message], ...]
