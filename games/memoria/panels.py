"""Memoria Bluff's panels."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.protocol.frames import Panel
from games.protocol.panels import HIDDEN, PictureView, Verdict
from words.message import Text


class Pictures(Panel, frozen=True, tag="pictures"):
    cards: tuple[PictureView, ...]
    private: bool

    def assets(self) -> Iterable[str]:
        return (card.asset for card in self.cards if card.asset)


class OwnCards(Panel, frozen=True, tag="hand"):
    """What this seat has put face down."""

    committed: str | None
    vote: str | None
    aloud: bool = False


class Exchange(Struct, frozen=True):
    seat: str
    question: str
    answer: str


class Story(Panel, frozen=True, tag="story"):
    speaker: str
    text: str | None
    questions: tuple[Exchange, ...]

    def without_typed_words(self) -> Self:
        return replace(self, text=HIDDEN, questions=())


class Vote(Struct, frozen=True):
    seat: str
    voted: bool
    vote: str | None = None  # None while it is face down.
    reason: str = ""


class VotesCast(Panel, frozen=True, tag="votes"):
    votes: tuple[Vote, ...]


class StoryVerdict(Verdict, frozen=True, tag="verdict"):
    truth: str
    votes: tuple[Vote, ...]
    reason: str
    votes_shown: bool  # They have already been turned over, one by one.

    def without_typed_words(self) -> Self:
        return replace(self, votes=tuple(replace(vote, reason="") for vote in self.votes), reason="")


class Afterword(Panel, frozen=True, tag="afterword"):
    """The story behind the last story, if it came after the table had gone on."""

    seat: str
    text: str

    def without_earlier_words(self) -> Self:
        return replace(self, text=HIDDEN)


class Writers(Panel, frozen=True, tag="writers"):
    """Who has finished their story. It is not shown to those who are still writing."""

    seats: tuple[str, ...]
    finished: tuple[str, ...]


class Objection(Panel, frozen=True, tag="objection"):
    seat: str
    picture: Text
    speaker: str
