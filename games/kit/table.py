"""A table's whole state: facts, and never words. All of it is saved, so a change here changes the stored format."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from decks.model import Deck
from games.kit.bots import BotMemory
from games.kit.dealer import Dealer
from games.kit.records import Album, FactValue, GameRecord, StoryRecord
from games.protocol.frames import Client
from games.protocol.panels import ChatLine

CHAT_KEPT = 30
NEWS_KEPT = 6
LAPSES_TO_IDLE = 2

WhyClosed = Literal["answered", "beaten", "timed_out", "skipped", "moved_on"]


class Match(Struct):
    """The state of one game, from its start to its end. Each game has a subclass."""


class Kept(Struct):
    """What a game keeps at a table from one match to the next."""

    def assets(self) -> Iterable[str]:
        """The stored pictures that it needs."""
        return ()


M = TypeVar("M", bound=Match, default=Match)
K = TypeVar("K", bound=Kept)


class OpenPrompt(Struct):
    key: str  # The prompt keeps its token for as long as the rules ask for one with this key.
    token: str
    since: float
    timer: str | None = None
    draft: str = ""
    needless: bool = False  # It decides nothing, so an answer that comes too late is not an error.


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
    """A `Fact` that the table is told."""

    id: int
    kind: str
    values: dict[str, FactValue] = {}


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
    earlier: list[int] = []  # Other seats that the same person has had. They still know what they saw there.
    client: Client | None = None
    language: str = "en"
    emblem: int = 0
    bot: BotMemory | None = None
    grace: float | None = None  # None while connected; then the seconds left before the game plays round it.
    asking: OpenPrompt | None = None
    asked: int = 0  # Counted by seat, because a shared count would betray other seats' secret prompts.
    closed: ClosedPrompt | None = None
    overtaken: list[str] = []  # The tokens of its last few needless prompts that closed unanswered.
    lapses: int = 0  # In a row.
    wants_seat: bool = False  # Watching only because the table was full.
    claims: int | None = None  # The empty seat whose name they came under.
    open_to_name: bool = False  # The host has given it to whoever next joins under its name.
    held: list[str] = []  # Chat that waits while the game has muted this seat.
    guessing: Guessing | None = None

    @property
    def away(self) -> bool:
        return self.grace is not None

    @property
    def idle(self) -> bool:
        return self.lapses >= LAPSES_TO_IDLE

    @property
    def gone(self) -> bool:
        """Whether the game plays round them."""
        return self.lapses >= LAPSES_TO_IDLE or (self.grace is not None and self.grace <= 0)

    @property
    def scripted(self) -> bool:
        """Programs were written for the first release's prompts, so they are asked all of those, and no new ones."""
        return self.client == "json"

    @property
    def human(self) -> bool:
        return self.bot is None

    def emblem_in(self, teams: Mapping[int, int]) -> int:
        """A team shares a pawn, and so an emblem."""
        return teams[self.id] - 1 if self.id in teams else self.emblem


class Barred(Struct, frozen=True):
    """Somebody whom the host removed."""

    name: str
    key: str | None
    seat: Seat | None = None  # As it was, in case they are let back in. A spectator has none.


class Table(Struct, Generic[M]):
    code: str
    game: str
    dealer: Dealer
    changed_at: float  # By the hub's clock.
    grace: float
    settings: dict[str, str] = {}
    other_settings: dict[str, dict[str, str]] = {}  # Those of the games that it has switched from.
    chosen: list[str] | None = None  # The settings that the host has set, if the lobby may preselect the rest.
    before_preset: dict[str, str] = {}  # The values that a preset has replaced, for when it is taken off.
    practice: bool = False
    status: Literal["lobby", "playing", "over"] = "lobby"
    everyone: list[Seat] = []
    next_seat: int = 1
    departed: dict[int, str] = {}  # The names of players who have left this game.
    seats_by_key: dict[str, list[int]] = {}
    owner: int | None = None  # Whoever opened it, or was handed it.
    host: int | None = None  # The owner, or whoever stands in while they are away.
    locked: bool = False
    barred: list[Barred] = []
    readmitted: list[Seat] = []  # Each waits, with its score, for the guest who has been let back in.
    tallies: dict[str, Guessing] = {}  # Those of spectators who have dropped, by key and name.
    screens: list[str] = []  # The keys of the TVs that have shown it, which a lock does not keep out.
    paused: bool = False
    faulty: bool = False  # The rules keep failing, so they are not run until the host steps in.
    holders: list[int] = []  # Those who have stopped this step from moving on by itself.
    match: M | None = None
    checkpoint: M | None = None  # What the host's undo goes back to.
    deck: Deck | None = None  # Fixed for one game, and saved once, apart from the rest.
    between_games: dict[str, Any] = {}  # By game, each of the type that the game names. Read it with `kept`.
    album: Album = Album()  # It grows all night, so it too is saved apart, and only when it changes.
    result: GameRecord | None = None  # While the game is over.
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
    def language(self) -> str:
        """The host's."""
        return next((seat.language for seat in self.everyone if seat.id == self.host), "en")

    @property
    def typed(self) -> bool:
        return self.settings["mode"] == "typed"

    @property
    def assets(self) -> set[str]:
        """The stored pictures that it needs."""
        kept = {asset for each in self.between_games.values() for asset in each.assets()}
        stories = (*self.album.stories, *self.album.told)
        in_stories = {picture.asset for story in stories for picture in story.pictures if picture.asset}
        return kept.union(in_stories, self.deck.assets if self.deck else ())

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
        self.holders = []

    def hold(self, seat_id: int) -> None:
        self.holders = sorted({*self.holders, seat_id})

    def keep_for_undo(self) -> None:
        """A game calls this just before a verdict, or a lapse that costs somebody something."""
        self.checkpoint = msgspec.json.decode(msgspec.json.encode(self.match), type=type(self.match))

    def go_back(self) -> Match:
        """Return to the checkpoint, and give the match as it had become."""
        assert self.match is not None and self.checkpoint is not None
        later, self.match, self.checkpoint = self.match, self.checkpoint, None
        self.status, self.winners = "playing", []
        self.next_moment()
        return later

    def finish(self, winners: list[int]) -> None:
        self.status, self.winners, self.paused, self.faulty = "over", winners, False, False
        self.holders = []

    def note_story(self, story: StoryRecord) -> None:
        """A game calls this when a story has been revealed, and again if more is added to it."""
        story = replace(story, games_before=self.games)
        told = (*(each for each in self.album.told if each.id != story.id), story)
        kept = tuple(story if each.id == story.id else each for each in self.album.stories)
        self.album = replace(self.album, told=told, stories=kept)

    def say(self, seat: Seat, text: str) -> None:
        self.lines += 1
        self.chat = [*self.chat, ChatLine(self.lines, seat.name, text)][-CHAT_KEPT:]

    def announce(self, kind: str, **values: FactValue) -> None:
        self.lines += 1
        self.news = [*self.news, News(self.lines, kind, values)][-NEWS_KEPT:]


def clockwise_from(order: list[int], first: int) -> list[int]:
    at = order.index(first) if first in order else 0
    return [*order[at:], *order[:at]]
