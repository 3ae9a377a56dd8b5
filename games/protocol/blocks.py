"""The kinds of thing that can be on the stage. A game chooses among them, and each front end draws each kind once.

A time is in seconds from the start of the current step, by the table's clock. A `name` is a player's, and is drawn with
their emblem.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct

from games.protocol.frames import Colour
from games.protocol.panels import Award, Lobby, PhotoView, PictureView, Piece, Placing, Runner, Share, Wins, differences
from words.message import NOTHING, Message, Text, msg, plural

Region = Literal["board", "main", "private"]
Tone = Literal["plain", "good", "bad", "accent"]
_MOST_DIFFERENCES_LISTED = 4
_HAS_VOTED = msg("{name} has voted.")


class Block(Struct, frozen=True, kw_only=True):
    region: Region = "main"  # A private block is marked "only you see this", and can be hidden.
    at: float = 0  # It is seen from then.

    def times(self) -> Iterable[float]:
        """Every moment at which it appears or changes."""
        return (self.at,)


class Note(Block, frozen=True):
    """A sentence or two. A small screen may leave out an aside or a tip, but never a notice."""

    text: Message
    kind: Literal["aside", "notice", "tip"] = "aside"


class Card(Block, frozen=True):
    """With a colour it is a small playing card with one word. Without, it is a wide paper one."""

    title: Message
    text: Text
    colour: Colour | None = None
    footnote: Text = ""
    turns_at: float = 0  # It is face down until then.
    name: str | None = None  # Whose it is.
    remark: str = ""  # What they say about it, once it is face up.
    face_down: bool = False  # A private one that others could see, so it stays covered until its owner peeks.

    def times(self) -> Iterable[float]:
        return self.at, self.turns_at


class Chunk(Struct, frozen=True):
    text: str
    at: float
    until: float


class FlashCard(Block, frozen=True):
    """Words that are shown a few at a time, and only once. When they end, each screen answers its prompt by itself."""

    title: Message
    text: str
    chunks: tuple[Chunk, ...]
    lead_in: Message = NOTHING  # What it says before the first words.
    name: str | None = None
    language: str | None = None  # For a TV that reads it aloud.

    def times(self) -> Iterable[float]:
        return self.at, *(chunk.at for chunk in self.chunks), self.chunks[-1].until


class Attempt(Struct, frozen=True):
    """Somebody's words, lined up with a card's."""

    name: str
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return " ".join("".join(piece.said for piece in self.pieces).split())

    @property
    def matches(self) -> bool:
        return all(piece.same for piece in self.pieces)

    @property
    def finding(self) -> Message:
        if self.matches:
            return msg("{name} had the same words.", name=self.name)
        if sum(not piece.same for piece in self.pieces) > _MOST_DIFFERENCES_LISTED:
            return msg("{name} said: {text}", name=self.name, text=self.text)
        return msg("{name} had {changes}.", name=self.name, changes=differences(self.pieces))


class Comparison(Block, frozen=True):
    """A card, and attempts at its words. Once it is face up, it is marked where the first attempt differs."""

    title: Message
    text: str
    attempts: tuple[Attempt, ...] = ()
    footnote: Text = ""
    turns_at: float = 0

    def times(self) -> Iterable[float]:
        return self.at, self.turns_at


class Reply(Struct, frozen=True):
    """A question to a speaker, and their answer."""

    name: str
    question: str
    answer: str


class Speech(Block, frozen=True):
    """Something that a player says. With no `text`, `instead` is shown. With neither, they are shown as thinking."""

    name: str
    title: Message
    text: str | None = None
    instead: Message = NOTHING
    topic: Text = ""
    long: bool = False  # It may run to paragraphs.
    replies: tuple[Reply, ...] = ()

    @property
    def length(self) -> int:
        """In characters."""
        return len(self.text or "") + sum(len(reply.question) + len(reply.answer) for reply in self.replies)


class Call(Struct, frozen=True):
    name: str
    text: Message  # A whole sentence, with their name in it.
    tone: Tone = "plain"


class Calls(Block, frozen=True):
    """What each player has declared, in the open."""

    calls: tuple[Call, ...]


class Gallery(Block, frozen=True):
    title: Message
    pictures: tuple[PictureView, ...]
    choosing: bool = False  # The pictures are the options of this seat's prompt.


class Face(Struct, frozen=True):
    word: Text
    colour: Colour


class Ballot(Struct, frozen=True):
    name: str
    cast: bool = True
    face: Face | None = None  # None while it is a secret.
    reason: str = ""
    turns_at: float = 0


class Votes(Block, frozen=True):
    """A small card in front of each player who has something to hand in."""

    ballots: tuple[Ballot, ...]
    handed_in: Message = _HAS_VOTED  # It has a place for the name.

    @property
    def is_secret(self) -> bool:
        return not any(ballot.face for ballot in self.ballots)

    def times(self) -> Iterable[float]:
        return self.at, *(ballot.turns_at for ballot in self.ballots)


class Stamp(Block, frozen=True):
    """A verdict, in one large word and in a sentence."""

    word: Message
    headline: Message
    tone: Tone = "accent"


class Score(Struct, frozen=True):
    """One player's points, and the reason for them."""

    name: str
    why: Message
    before: int
    after: int
    at: float
    landing: Message = NOTHING  # The name of the space that it takes their pawn to.

    @property
    def tone(self) -> Tone:
        if self.after == self.before:
            return "plain"
        return "good" if self.after > self.before else "bad"


class ScoreChange(Struct, frozen=True):
    names: tuple[str, ...]  # A team's scores change together.
    before: int
    after: int
    at: float


class Moves(Block, frozen=True):
    """Until a change's time, every score and pawn on the screen shows what it was before."""

    scores: tuple[Score, ...]
    changes: tuple[ScoreChange, ...]

    def times(self) -> Iterable[float]:
        return self.at, *(score.at for score in self.scores), *(change.at for change in self.changes)


class Space(Struct, frozen=True):
    name: Message = NOTHING
    short_name: Text = ""  # At most five characters.
    colour: Colour | Literal["grey", "gold"] | None = None


class Track(Block, frozen=True):
    """A path of spaces, numbered from 0. A pawn is its players' names, and stands on the number of their score."""

    goal: Message
    spaces: tuple[Space, ...]
    pawns: tuple[tuple[str, ...], ...]

    def space(self, number: int) -> Space:
        """Behind the start is a plain space, and past the end is the last one."""
        return Space() if number < 0 else self.spaces[min(number, len(self.spaces) - 1)]


class Die(Struct, frozen=True):
    name: str
    face: int | None = None
    result: Text = ""  # What it gives them. With no face, it is what they chose instead of rolling.
    remark: Message = NOTHING


class Dice(Block, frozen=True):
    dice: tuple[Die, ...]


class Podium(Block, frozen=True):
    """Once it is seen, it takes the place of every block before it."""

    headline: Message
    placings: tuple[Placing, ...]  # The winners first.
    awards: tuple[Award, ...] = ()
    best_bluff: tuple[Message, ...] = ()
    wins_title: Message = NOTHING
    wins: tuple[Wins, ...] = ()
    footnote: Message = NOTHING

    @property
    def steps(self) -> list[list[Placing]]:
        """The top three. A team, or those who tied, share one."""
        steps = groupby(self.placings, key=lambda each: "won" if each.won else each.score)
        return [list(step) for _, step in steps][:3]

    @property
    def has_a_winner(self) -> bool:
        return any(placing.won for placing in self.placings)

    @property
    def others(self) -> tuple[Placing, ...]:
        on_the_steps = sum(map(len, self.steps))
        return self.placings[on_the_steps:]

    def step_at(self, place: int) -> float:
        """When that step appears. The third appears first. The winners' `place` is 0."""
        return round(self.at + 1.4 - 0.6 * place, 2)

    @property
    def headline_at(self) -> float:
        return round(self.at + 1.6, 2)

    @property
    def awards_at(self) -> float:
        return round(self.at + 2.4, 2)

    def times(self) -> Iterable[float]:
        return self.at, *map(self.step_at, range(len(self.steps))), self.headline_at, self.awards_at


# The rest are the table's own.


class Poll(Block, frozen=True):
    """How the spectators have guessed."""

    title: Message
    shares: tuple[Share, ...]

    def percent(self, share: Share) -> int:
        return round(100 * share.count / sum(each.count for each in self.shares))


class Slide(Block, frozen=True):
    """A title that has a TV's whole stage for a while. Under it may be some pictures, or the scores' race."""

    title: Message
    until: float
    subtitle: Message = NOTHING
    pictures: tuple[PictureView, ...] = ()
    race: tuple[Runner, ...] = ()  # The leader first.

    @property
    def race_starts_at(self) -> float:
        return self.at + 1

    def percent(self, score: int) -> int:
        """How long a runner's bar is. Scores may be below 0."""
        scores = [0, *(score for runner in self.race for score in (runner.before, runner.after))]
        return round(100 * (score - min(scores)) / max(1, max(scores) - min(scores)))

    def times(self) -> Iterable[float]:
        return self.at, self.race_starts_at if self.race else self.at, self.until


class Logo(Block, frozen=True):
    greeting: Message


class Setup(Block, frozen=True):
    lobby: Lobby


class OwnPhotos(Block, frozen=True):
    """Photos that this seat may remove."""

    photos: tuple[PhotoView, ...]

    @property
    def summary(self) -> Message:
        return plural(
            "You can remove {count} photo, from the menu.",
            "You can remove {count} photos, from the menu.",
            len(self.photos),
        )
