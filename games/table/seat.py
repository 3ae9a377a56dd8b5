"""One person or bot at a table. All of it is saved."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from games.kit.bots import BotMemory
from games.protocol.frames import Client

TIMEOUTS_TO_IDLE = 2

WhyClosed = Literal["answered", "beaten", "timed_out", "skipped", "moved_on"]


class OpenPrompt(Struct):
    key: str  # The prompt has the same token for as long as the rules ask for one with this key.
    token: str
    since: float
    timer: str | None = None
    draft: str = ""
    informational: bool = False  # It decides nothing, so an answer that comes too late is not an error.


class ClosedPrompt(Struct, frozen=True):
    """A seat's last prompt, so that a late answer can be told why it is late."""

    token: str
    why: WhyClosed
    by: str = ""  # Who answered first.


class Guessing(Struct):
    """A spectator's tally."""

    right: int = 0
    made: int = 0
    pending: str | None = None
    counted: str | None = None  # The guess that was pending, while its question's solution is on the screens.
    about: str | None = None  # The question that either of those answers.
    counted_as_right: bool = False


class MovingLink(Struct, frozen=True):
    """It moves a seat to another device, once."""

    token: str
    expires: float  # By the hub's clock.


class Seat(Struct):
    id: int
    name: str
    role: Literal["player", "waiting", "watcher"]
    rejoin: str | None = None
    key: str | None = None  # What recognises the guest who last sat here, such as an SSH key's fingerprint.
    own_keys: list[str] = []  # The key that first took it, and those that its guest has moved it to by a link.
    borrowers: list[str | None] = []  # The keys that have taken it since by its token, the latest last. None is no key.
    moving_link: MovingLink | None = None
    first_line: int = 0  # Chat and news with a lower number are from before they came.
    met_owner: bool = False  # They have been here at the same time as the table's owner.
    photos_coming: int = 0
    earlier_seats: list[int] = []  # Other seats that the same person has had. They still know what they saw there.
    client: Client | None = None
    language: str = "en"
    emblem: int = 0
    reads: bool = True
    bot: BotMemory | None = None
    reconnect_seconds_left: float | None = None  # None while connected. At 0 the game goes on without them.
    open_prompt: OpenPrompt | None = None
    prompts_asked: int = 0  # A count for the whole table would show when other seats are asked something in secret.
    closed_prompt: ClosedPrompt | None = None
    expired_tokens: list[str] = []  # Those of its last few informational prompts that closed with no answer.
    timeouts: int = 0  # In a row.
    wants_seat: bool = False  # Watching only because the table was full.
    claimed_seat: int | None = None  # The empty seat whose name they gave when they came.
    open_to_name: bool = False  # The host has given it to whoever next joins under its name.
    delayed_chat: list[str] = []  # What they have said while the game has muted them.
    guessing: Guessing | None = None

    @property
    def away(self) -> bool:
        return self.reconnect_seconds_left is not None

    @property
    def idle(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_IDLE

    @property
    def gone(self) -> bool:
        """Whether the game goes on without them."""
        return self.idle or self.reconnect_seconds_left == 0

    @property
    def human(self) -> bool:
        return self.bot is None

    @property
    def self_paced(self) -> bool:
        """A screen reader takes as long as its listener needs, so nothing goes on by itself for this seat."""
        return self.client == "plain"

    @property
    def is_program(self) -> bool:
        return self.client == "json"

    def emblem_in(self, teams: Mapping[int, int]) -> int:
        """A team shares a pawn, and so an emblem."""
        return teams[self.id] - 1 if self.id in teams else self.emblem
