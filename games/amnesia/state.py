"""A game of Amnesia as data. Pawns are named by their place in `pawns`, and people by their seat's id."""

from typing import Literal

from msgspec import Struct

from decks.model import PhraseCard
from games.kit.state import BetweenGames, Match

PRACTICE_ROUNDS = 2

Role = Literal["speaker", "challenger", "thief"]


class Pawn(Struct):
    members: list[int]
    space: int = 0


class Hand(Struct):
    """One pawn's card for one round."""

    pawn: int
    speaker: int
    verifier: int | None = None  # None when the server verifies, or the table judges.
    seen_by: list[int] = []  # Whoever has seen the card never plays against it, nor does their team.
    face: int | None = None  # The number that the die showed.
    category: str | None = None  # None until it is dealt, and for a phrase from the room.
    card: PhraseCard | None = None
    author: int | None = None
    level: int | None = None
    long_shot: bool = False
    void: bool = False  # The pawn misses this turn, and nobody scores.

    @property
    def text(self) -> str:
        assert self.card is not None
        if self.level == 2 and self.card.hard:
            return self.card.hard
        return self.card.easy

    @property
    def readings(self) -> int:
        return 2 if self.long_shot or self.level == 2 else 1


class Outcome(Struct, frozen=True):
    """All that decides a turn's moves."""

    repeat: Literal["exact", "bluff", "nothing"]
    challenged: bool = False
    steal: Literal["right", "wrong"] | None = None
    long_shot: bool = False
    harder: bool = False  # A level 2 phrase in mixed play.
    out_of_time: tuple[Role, ...] = ()


class PawnMove(Struct, frozen=True):
    seat: int
    role: Role
    before: int
    after: int


class Result(Struct, frozen=True):
    """What a verdict revealed. It can outlast its hand, as the best bluff."""

    speaker: int
    card: str
    reference: str | None
    author: int | None
    said: str | None
    stolen: str | None
    calls: list[tuple[int, str]]
    outcome: Outcome
    moves: list[PawnMove]
    overruled: list[Literal["repeat", "steal"]] = []  # The server's findings that the judge did not accept.
    judge: int | None = None


class Record(Struct):
    """What one person really did, for the awards."""

    turns: int = 0
    exact: int = 0
    bluffs: int = 0
    unnoticed: int = 0
    forgot: int = 0
    catches: int = 0


class BestBluff(Struct):
    merit: int
    result: Result


class RoomPhrase(Struct):
    author: int
    text: str
    played: bool = False


class Room(BetweenGames):
    """What Amnesia keeps at a table from one game to the next."""

    written: list[RoomPhrase] = []
    levels: dict[int, str] = {}  # The level that each seat last chose.


class Amnesia(Match):
    pawns: list[Pawn]
    faces: list[str]  # The category on each face of the die.
    round: int = 0
    order: list[int] = []  # This round's pawns, clockwise from its starter.
    hands: list[Hand] = []
    taker: int | None = None  # The pawn that has accepted this round's Long Shot.
    long_shot: Hand | None = None
    records: dict[int, Record] = {}
    best_bluff: BestBluff | None = None

    def hand_of(self, speaker: int) -> Hand:
        return next(hand for hand in self.hands if hand.speaker == speaker)

    def every_hand(self) -> list[Hand]:
        return [*self.hands, self.long_shot] if self.long_shot else self.hands

    def pawn_of(self, seat: int) -> int:
        return next(index for index, pawn in enumerate(self.pawns) if seat in pawn.members)

    def space_of(self, seat: int) -> int:
        return self.pawns[self.pawn_of(seat)].space

    def record(self, seat: int) -> Record:
        return self.records.setdefault(seat, Record())
