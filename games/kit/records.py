"""What is kept of a night. It is saved, so it is facts, and nothing that happens at the table later changes it."""

from msgspec import Struct

from decks.model import Picture

FactValue = str | int | list[str]


class Fact(Struct, frozen=True):
    """Its kind picks one of the game's `words`, or one of the table's, and its values fill that in."""

    kind: str
    values: dict[str, FactValue] = {}


class AwardWon(Struct, frozen=True):
    title: str
    names: list[str]
    why: Fact


class Awards(Struct, frozen=True):
    awards: list[AwardWon] = []
    replay: list[Fact] = []  # The best bluff, a line at a time.
    compared: list[tuple[str, str, bool]] = []  # Its words against the true ones, and whether they agree.


class Finisher(Struct, frozen=True):
    seat: int
    name: str
    score: int
    won: bool
    guest: str | None  # Whose standings this counts in, if anybody's.
    emblem: int | None = None


class GameRecord(Struct, frozen=True):
    number: int
    game: str
    ended_at: float
    finishers: list[Finisher]
    shared: bool  # More than one side won.
    awards: Awards


class KeptStory(Struct, frozen=True):
    id: str
    game: str
    seat: int
    key: str | None  # So that its teller can still take it out after giving that seat up.
    teller: str
    text: str
    true: bool
    verdict: Fact
    pictures: list[Picture]
    behind: str = ""


class Album(Struct, frozen=True):
    games: tuple[GameRecord, ...] = ()
    stories: tuple[KeptStory, ...] = ()
