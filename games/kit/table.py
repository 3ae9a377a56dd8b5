"""A table's whole state. All of it is saved, so a change here is a change of the stored format."""

from typing import Any, Literal

from msgspec import Struct

from decks.model import Deck
from games.kit.dealer import Dealer
from games.protocol.frames import Client
from games.protocol.panels import ChatLine, NewsLine

CHAT_KEPT = 30
NEWS_KEPT = 6


class Trace(Struct):
    """A phrase that a bot heard."""

    text: str
    hearings: int = 1
    since: int = 0  # Other readings heard since.


class BotMemory(Struct):
    """All that a bot knows. It comes only from that bot's frames."""

    heard: dict[str, Trace] = {}
    counts: dict[str, int] = {}

    def count(self, what: str, happened: bool) -> None:
        name = f"{what}:{happened:d}"
        self.counts[name] = self.counts.get(name, 0) + 1

    def rate(self, what: str, prior: float) -> float:
        """How often it has happened, leaning on `prior` while the counts are small."""
        yes, no = self.counts.get(f"{what}:1", 0), self.counts.get(f"{what}:0", 0)
        return (yes + 4 * prior) / (yes + no + 4)


class Asking(Struct):
    """The prompt that a seat has open."""

    key: str
    token: str
    since: float
    timer: str | None = None
    draft: str = ""


class Guessing(Struct):
    """A spectator's tally."""

    right: int = 0
    made: int = 0
    pending: str | None = None


class Seat(Struct):
    id: int
    name: str
    role: Literal["player", "waiting", "watcher"]
    rejoin: str | None = None
    key: str | None = None  # The fingerprint of the SSH key that last sat here.
    client: Client | None = None
    mind: BotMemory | None = None
    grace: float | None = None  # None while connected; then the seconds left before the game plays round it.
    asking: Asking | None = None
    asked: int = 0  # Counted by seat, because a shared count would betray other seats' secret prompts.
    closed: tuple[str, str] | None = None  # The last token, and why it no longer works.
    held: list[str] = []
    habits: dict[str, str] = {}
    guessing: Guessing | None = None

    @property
    def away(self) -> bool:
        return self.grace is not None

    @property
    def gone(self) -> bool:
        return self.grace is not None and self.grace <= 0

    @property
    def human(self) -> bool:
        return self.mind is None


class RoomPhrase(Struct):
    author: int
    text: str
    played: bool = False


class Table(Struct):
    code: str
    game: str
    dealer: Dealer
    wall: float  # The hub's time at the last change.
    grace: float
    settings: dict[str, str] = {}
    practice: bool = False
    status: Literal["lobby", "playing", "over"] = "lobby"
    everyone: list[Seat] = []
    next_seat: int = 1
    departed: dict[int, str] = {}
    host: int | None = None
    locked: bool = False
    paused: bool = False
    match: Any = None  # The state of the game named by `game`.
    deck: Deck | None = None  # Fixed for one game, and saved once, apart from the rest.
    written: list[RoomPhrase] = []
    winners: list[int] = []
    wins: dict[int, int] = {}
    games: int = 0
    played: float = 0  # The game's own time, which stops whenever play does.
    moment: int = 0  # Counts phases, to tell a prompt or timer from the last one of its name.
    timers: dict[str, float] = {}  # When each ends, in the game's time.
    regroup: float = 0  # Seconds for which clocks stay stopped once the first player is back.
    deserted_at: float | None = None
    chat: list[ChatLine] = []
    news: list[NewsLine] = []
    lines: int = 0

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
        return next((seat for seat in self.everyone if seat.id == seat_id), None)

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

    def admit_waiting(self) -> list[int]:
        """Let latecomers into the game. A game calls this between rounds."""
        latecomers = [seat for seat in self.everyone if seat.role == "waiting"]
        for seat in latecomers:
            seat.role = "player"
        return [seat.id for seat in latecomers]

    def finish(self, winners: list[int]) -> None:
        self.status, self.winners, self.paused = "over", winners, False

    def say(self, seat: Seat, text: str) -> None:
        self.lines += 1
        self.chat = [*self.chat, ChatLine(self.lines, seat.name, text)][-CHAT_KEPT:]

    def announce(self, text: str) -> None:
        self.lines += 1
        self.news = [*self.news, NewsLine(self.lines, text)][-NEWS_KEPT:]
