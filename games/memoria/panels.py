"""Memoria Bluff's panels."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from games.protocol.frames import Panel, listing
from games.protocol.panels import Verdict

Side = Literal["white", "blue"]
CARD_WORDS = {"memory": "a true memory", "bluff": "a bluff"}


class PictureView(Struct, frozen=True):
    id: str
    label: str
    used: bool
    side: Side
    emoji: str | None
    image: str | None


class Pictures(Panel, frozen=True, tag="pictures"):
    cards: tuple[PictureView, ...]
    private: bool

    def sentences(self) -> Iterable[str]:
        lead = "Only you see this. Your" if self.private else "The"
        yield f"{lead} picture{'s' * (len(self.cards) > 1)}: {listing(card.label for card in self.cards)}."
        if len(self.cards) > 1 and (used := [card.label for card in self.cards if card.used]):
            yield f"The story uses: {listing(used)}."


class Hand(Panel, frozen=True, tag="hand"):
    committed: str | None
    vote: str | None

    def sentences(self) -> Iterable[str]:
        if self.committed:
            yield f"Only you see this. Your story is {CARD_WORDS[self.committed]}."


class Exchange(Struct, frozen=True):
    seat: str
    question: str
    answer: str


class Story(Panel, frozen=True, tag="story"):
    speaker: str
    text: str | None
    questions: tuple[Exchange, ...]

    def sentences(self) -> Iterable[str]:
        if self.text:
            yield f"{self.speaker}'s story: {' '.join(self.text.split())}"
        for exchange in self.questions:
            yield f"{exchange.seat} asked: {exchange.question}"
            yield f"{self.speaker} answered {exchange.seat}: {exchange.answer or '(nothing)'}"


class Vote(Struct, frozen=True):
    seat: str
    voted: bool
    vote: str | None = None  # None while it is face down.
    reason: str = ""


def _told(votes: Iterable[Vote]) -> Iterable[str]:
    for vote in votes:
        if vote.vote:
            yield f"{vote.seat} thinks it is {CARD_WORDS[vote.vote]}{': ' + vote.reason if vote.reason else '.'}"
        elif vote.voted:
            yield f"{vote.seat} has voted."


class Votes(Panel, frozen=True, tag="votes"):
    votes: tuple[Vote, ...]

    def sentences(self) -> Iterable[str]:
        return _told(self.votes)


class StoryVerdict(Verdict, frozen=True, tag="verdict"):
    truth: str
    votes: tuple[Vote, ...]
    reason: str
    votes_shown: bool  # They have already been turned over, one by one.

    def sentences(self) -> Iterable[str]:
        yield from _told(self.votes)
        yield f"{self.speaker}'s story was {CARD_WORDS[self.truth]}{': ' + self.reason if self.reason else '.'}"
        yield from super().sentences()


class Scores(Panel, frozen=True, tag="scores"):
    """Asks a front end to show the seats' scores, which the frame already holds."""

    speaker: str | None

    def sentences(self) -> Iterable[str]:
        return ()
