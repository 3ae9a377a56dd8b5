"""A table's whole state: facts, and never words. All of it is saved, so a change here changes the stored format."""

from typing import Any, Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from decks.model import Deck
from games.kit.bots import BotMemory
from games.kit.dealer import Dealer
from games.protocol.frames import Client
from games.protocol.panels import ChatLine

CHAT_KEPT = 30
NEWS_KEPT = 6

WhyClosed = Literal["answered", "beaten", "timed_out", "skipped", "moved_on"]


class Match(Struct):
    """The state of one game, from its start to its end. Each game has a subclass."""


M = TypeVar("M", bound=Match, default=Match)
K = TypeVar("K", bound=Struct)


class OpenPrompt(Struct):
    key: str  # The prompt keeps its token for as long as the rules ask for one with this key.
    token: str
    since: float
    timer: str | None = None
    draft: str = ""


class ClosedPrompt(Struct, frozen=True):
    """A seat's last prompt, kept so that a late answer can be told why it is late."""

    token: str
    why: WhyClosed
    by: str = ""  # Who answered first.


class Guessing(Struct):
    """A spectator's tally."""

    right: int = 0
    made: int = 0
    pending: str | None = None
    about: str | None = None  # The question that the pending guess is at.


class News(Struct, frozen=True):
    """Something that the table is told. Its kind picks a message, and its values fill that in."""

    id: int
    kind: str
    values: dict[str, str | int | list[str]] = {}


class Seat(Struct):
    id: int
    name: str
    role: Literal["player", "waiting", "watcher"]
    rejoin: str | None = None
    key: str | None = None  # What recognises the guest who last sat here, such as an SSH key's fingerprint.
    earlier: list[int] = []  # Other seats that the same person has had. They still know what they saw there.
    client: Client | None = None
    bot: BotMemory | None = None
    grace: float | None = None  # None while connected; then the seconds left before the game plays round it.
    asking: OpenPrompt | None = None
    asked: int = 0  # Counted by seat, because a shared count would betray other seats' secret prompts.
    closed: ClosedPrompt | None = None
    held: list[str] = []  # Chat that waits while the game has muted this seat.
    guessing: Guessing | None = None

    @property
    def away(self) -> bool:
        return self.grace is not None

    @property
    def gone(self) -> bool:
        return self.grace is not None and self.grace <= 0

    @property
    def human(self) -> bool:
        return self.bot is None


class Table(Struct, Generic[M]):
    code: str
    game: str
    dealer: Dealer
    changed_at: float  # By the hub's clock.
    grace: float
    settings: dict[str, str] = {}
    practice: bool = False
    status: Literal["lobby", "playing", "over"] = "lobby"
    everyone: list[Seat] = []
    next_seat: int = 1
    departed: dict[int, str] = {}  # The names of players who have left this game.
    seats_by_key: dict[str, list[int]] = {}
    host: int | None = None
    locked: bool = False
    paused: bool = False
    faulty: bool = False  # The rules keep failing, so they are not run until the host steps in.
    match: M | None = None
    deck: Deck | None = None  # Fixed for one game, and saved once, apart from the rest.
    between_games: dict[str, Any] = {}  # By game, each of the type that the game names. Read it with `kept`.
    winners: list[int] = []
    wins: dict[int, int] = {}
    games: int = 0  # Finished, before this one.
    starts: int = 0  # Tells a game that was restarted from the one before it.
    played: float = 0  # The game's own time, which stops whenever play does.
    moment: int = 0  # Counts phases, to tell a prompt or timer from the last one of its name.
    timers: dict[str, float] = {}  # When each ends, in the game's time.
    regroup: float = 0  # Seconds for which clocks stay stopped once the first player is back.
    deserted_at: float | None = None
    chat: list[ChatLine] = []
    news: list[News] = []
    lines: int = 0  # Chat and news are numbered together, so that they can be shown in order.

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.everyone if seat.role != "watcher"]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.everyone if seat.role == "player"]

    @property
    def attended(self) -> bool:
        return any(seat.human and not seat.away for seat in self.seats)

    @property
    def typed(self) -> bool:
        return self.settings["mode"] == "typed"

    def seat(self, seat_id: int) -> Seat | None:
        for seat in self.everyone:  # A move calls this hundreds of times, and a generator takes three times as long.
            if seat.id == seat_id:
                return seat
        return None

    def name(self, seat_id: int) -> str:
        seat = self.seat(seat_id)
        return seat.name if seat else self.departed[seat_id]

    def active(self, seat_id: int) -> bool:
        """Whether the game still waits for this seat."""
        seat = self.seat(seat_id)
        return seat is not None and not seat.gone

    def present(self, seat_id: int) -> bool:
        seat = self.seat(seat_id)
        return seat is not None and not seat.away

    def person(self, seat_id: int) -> set[int]:
        """Every seat that whoever is in this one has had."""
        seat = self.seat(seat_id)
        return {seat_id, *seat.earlier} if seat else {seat_id}

    def recognise(self, seat: Seat) -> None:
        """Link a seat to the empty ones that its key has had. People share keys, so a seat in use is someone else's."""
        if seat.key is not None:
            had = self.seats_by_key.get(seat.key, [])
            seat.earlier = sorted({*seat.earlier, *(other for other in had if not self.present(other))} - {seat.id})
            self.seats_by_key[seat.key] = sorted({*had, *seat.earlier, seat.id})

    def kept(self, kind: type[K]) -> K:
        """What a game keeps between its matches."""
        return next(each for each in self.between_games.values() if isinstance(each, kind))

    def admit_waiting(self) -> list[int]:
        """Let latecomers into the game. A game calls this between rounds."""
        latecomers = [seat for seat in self.everyone if seat.role == "waiting"]
        for seat in latecomers:
            seat.role = "player"
            self.recognise(seat)
        return [seat.id for seat in latecomers]

    def next_moment(self) -> None:
        """A game calls this as a phase begins, so that its prompts and timers start afresh."""
        self.moment += 1

    def finish(self, winners: list[int]) -> None:
        self.status, self.winners, self.paused, self.faulty = "over", winners, False, False

    def say(self, seat: Seat, text: str) -> None:
        self.lines += 1
        self.chat = [*self.chat, ChatLine(self.lines, seat.name, text)][-CHAT_KEPT:]

    def announce(self, kind: str, **values: str | int | list[str]) -> None:
        self.lines += 1
        self.news = [*self.news, News(self.lines, kind, values)][-NEWS_KEPT:]


def clockwise_from(order: list[int], first: int) -> list[int]:
    at = order.index(first) if first in order else 0
    return [*order[at:], *order[:at]]
