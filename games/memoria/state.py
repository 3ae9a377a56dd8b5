"""A game of Memoria Bluff as data. People are named by their seat's id."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from games.kit.state import BetweenGames, Match

Side = Literal["white", "blue"]
# The numbers of the laps. Laps 1 and 2 are round 2.
ROUND_1 = 0
TIE_BREAK = 3
ROUND_2_LAPS = {"full": 2, "short": 1, "quick": 0}  # By the length of the game.


class Snatch(Struct, frozen=True):
    """One face of a card, by the card's place in the game's deck."""

    card: int
    side: Side

    @property
    def id(self) -> str:
        return f"{self.side}{self.card:05}"


class Telling(Struct):
    """One story, from its pictures to its votes."""

    speaker: int
    pictures: list[Snatch] = []
    committed: str | None = None  # The card that the speaker has put face down: "memory" or "bluff".
    used: list[str] = []  # The ids of the pictures that the speaker says are in the story.
    picked: list[str] = []  # What `used` was, before its speaker stepped back.
    objection: tuple[int, str] | None = None  # A seat, and the picture that they say was not in the story.
    struck: list[str] = []  # Pictures that were claimed, and agreed not to be in it.
    draft: str = ""  # What had been written when its speaker stepped back.
    story: str | None = None  # Empty in spoken play, once told.
    final: bool = False  # It may have been read before the host's undo, so its speaker can't change it.
    overtime: bool = False
    skipped: bool = False
    questions: dict[int, str] = {}  # Empty for no question.
    answers: dict[int, str] = {}
    votes: dict[int, str] = {}  # Empty for a missed vote.
    reasons: dict[int, str] = {}
    put_off: list[str] = []  # The prompts that its speaker has left until the rest is done.

    @property
    def is_ready(self) -> bool:
        return self.story is not None and self.committed is not None and bool(self.used)


class OwedStory(Struct, frozen=True):
    """The story behind a story, which its speaker is still writing."""

    story_id: str
    bluff: bool


class Gain(Struct, frozen=True):
    seat: int
    before: int
    after: int


class Record(Struct):
    """What one person really did, for the awards."""

    stories: int = 0
    bluffs: int = 0
    fooled: int = 0  # Voters who believed their bluffs.
    doubted: int = 0  # Voters who disbelieved their memories.
    right: int = 0
    wrong: int = 0


class BestBluff(Struct):
    """It holds no word of the story, because it outlasts the game."""

    speaker: int
    labels: list[str]
    fooled: list[int]


class Memoria(Match):
    first: int
    scores: dict[int, int]
    lap: int = ROUND_1
    order: list[int] = []  # Clockwise from the first speaker.
    shared: list[Snatch] = []
    tellings: list[Telling] = []  # Those still to come in this lap, the current one first.
    redrawn: list[int] = []  # The seats that have used their one chance to draw another picture.
    tied: list[int] = []  # The seats that play the tie-break.
    records: dict[int, Record] = {}
    best_bluff: BestBluff | None = None
    owed: dict[int, OwedStory] = {}  # By speaker.
    afterword: tuple[int, str] | None = None  # One that came after the table had gone on, and its speaker.

    @property
    def telling(self) -> Telling:
        """The one that the table is on."""
        return self.tellings[0]

    def telling_of(self, seat: int) -> Telling | None:
        return next((telling for telling in self.tellings if telling.speaker == seat), None)

    def own_telling(self, seat: int) -> Telling:
        telling = self.telling_of(seat)
        assert telling is not None
        return telling

    def record(self, seat: int) -> Record:
        return self.records.setdefault(seat, Record())


class RoomPhoto(Struct, frozen=True):
    seat: int
    label: str
    asset: str
    # Whether its owner lets others keep it. The table's owner is not asked, and may hand the table over later.
    consent: Literal["yes", "no", "not asked"] = "not asked"


class Room(BetweenGames):
    photos: list[RoomPhoto] = []
    added: int = 0  # How many photos have ever been added. Each one's label has its number.
    withheld: list[str] = []  # Photos that may not be kept, and that may still be in this game after their owner left.

    def assets(self) -> Iterable[str]:
        return (photo.asset for photo in self.photos)
