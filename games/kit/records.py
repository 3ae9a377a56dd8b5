"""What is kept of a night. It is saved, so it has facts and no sentences, which would be in one language."""

from msgspec import Struct, field

from decks.model import Picture
from games.protocol.album import StoryQuestion, StoryVote

FactValue = str | int | list[str]


class Fact(Struct, frozen=True):
    """Its kind picks one of the game's `words`, or one of the table's, and its values fill that in."""

    kind: str
    values: dict[str, FactValue] = {}


class Highlight(Struct, frozen=True):
    """A story or a bluff that can be voted the best of the night."""

    seat: int
    what: Fact  # It must not have a story's words, which are their speaker's to keep or erase.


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
    bot: bool = False


class GameRecord(Struct, frozen=True):
    number: int
    game: str
    ended_at: float
    finishers: list[Finisher]
    shared: bool  # More than one side won.
    awards: Awards


class StoryRecord(Struct, frozen=True):
    id: str
    game: str
    seat: int
    speaker: str = field(name="teller")  # The name under which albums have always stored it.
    text: str
    true: bool
    verdict: Fact
    pictures: list[Picture]
    behind: str = ""  # What the speaker said about the story after its reveal.
    questions: list[StoryQuestion] = []
    votes: list[StoryVote] = []
    games_before: int = 0  # How many had finished at its table when it was told.


class AlbumOwner(Struct, frozen=True):
    """Somebody who has played in an album."""

    seat: int
    name: str
    claims: tuple[str, ...]  # Digests of their keys and rejoin tokens: see `games.table.owners`.
    games_hidden: int = 0  # The night's first games, if other people played those.


class Album(Struct, frozen=True):
    games: tuple[GameRecord, ...] = ()
    stories: tuple[StoryRecord, ...] = ()  # Those that their speakers have kept.
    # This game's, until their speakers have said which to keep. Nobody else is shown them.
    told: tuple[StoryRecord, ...] = ()
    owners: tuple[AlbumOwner, ...] = ()

    @property
    def blank(self) -> bool:
        return not self.games and not self.stories
