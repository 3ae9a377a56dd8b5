"""Memoria Bluff's panels."""

from collections.abc import Iterable

from msgspec import Struct

from games.protocol.frames import Panel, Thumbnail
from games.protocol.panels import Stamp, Verdict, sentence
from words.message import Message, Text, listing, msg, plural

_YOURS = {
    "memory": msg("Only you see this. Your story is a true memory."),
    "bluff": msg("Only you see this. Your story is a bluff."),
}
_THINKS = {"memory": msg("{name} thinks it is a true memory"), "bluff": msg("{name} thinks it is a bluff")}
_WAS = {"memory": msg("{name}'s story was a true memory"), "bluff": msg("{name}'s story was a bluff")}


def _because(statement: Message, reason: str) -> Message:
    return msg("{title}: {text}", title=statement, text=reason) if reason else sentence(statement)


class PictureView(Struct, frozen=True):
    id: str
    label: Text
    used: bool
    side: str
    emoji: str | None
    image: Thumbnail | None
    asset: str | None


class Pictures(Panel, frozen=True, tag="pictures"):
    cards: tuple[PictureView, ...]
    private: bool

    def sentences(self) -> Iterable[Message]:
        count = len(self.cards)
        if self.private:
            shown = plural(
                "Only you see this. Your picture: {labels}.", "Only you see this. Your pictures: {labels}.", count
            )
        else:
            shown = plural("The picture: {labels}.", "The pictures: {labels}.", count)
        yield shown.filled(labels=listing(card.label for card in self.cards))
        if count > 1 and (used := [card.label for card in self.cards if card.used]):
            yield msg("The story uses: {labels}.", labels=listing(used))

    def assets(self) -> Iterable[str]:
        return (card.asset for card in self.cards if card.asset)


class PhotoView(Struct, frozen=True):
    label: str
    asset: str


class Photos(Panel, frozen=True, tag="photos"):
    """The room's photos that this seat may remove: its own, or for the host all of them."""

    photos: tuple[PhotoView, ...]

    def sentences(self) -> Iterable[Message]:
        return ()

    def assets(self) -> Iterable[str]:
        return (photo.asset for photo in self.photos)


class OwnCards(Panel, frozen=True, tag="hand"):
    """What this seat has put face down."""

    committed: str | None
    vote: str | None

    def sentences(self) -> Iterable[Message]:
        if self.committed:
            yield _YOURS[self.committed]


class Exchange(Struct, frozen=True):
    seat: str
    question: str
    answer: str


class Story(Panel, frozen=True, tag="story"):
    speaker: str
    text: str | None
    questions: tuple[Exchange, ...]

    def sentences(self) -> Iterable[Message]:
        if self.text:
            yield msg("{name}'s story: {text}", name=self.speaker, text=" ".join(self.text.split()))
        for each in self.questions:
            yield msg("{name} asked: {text}", name=each.seat, text=each.question)
            answer = each.answer or msg("(nothing)")
            yield msg("{name} answered {asker}: {text}", name=self.speaker, asker=each.seat, text=answer)


class Vote(Struct, frozen=True):
    seat: str
    voted: bool
    vote: str | None = None  # None while it is face down.
    reason: str = ""


def _told(votes: Iterable[Vote]) -> Iterable[Message]:
    for vote in votes:
        if vote.vote:
            yield _because(_THINKS[vote.vote].filled(name=vote.seat), vote.reason)
        elif vote.voted:
            yield msg("{name} has voted.", name=vote.seat)


class Votes(Panel, frozen=True, tag="votes"):
    votes: tuple[Vote, ...]

    def sentences(self) -> Iterable[Message]:
        return _told(self.votes)


class StoryVerdict(Verdict, frozen=True, tag="verdict"):
    truth: str
    votes: tuple[Vote, ...]
    reason: str
    votes_shown: bool  # They have already been turned over, one by one.

    @property
    def stamp(self) -> Stamp:
        return Stamp(msg("TRUE!"), "good") if self.truth == "memory" else Stamp(msg("BLUFF!"), "bad")

    def sentences(self) -> Iterable[Message]:
        yield from _told(self.votes)
        yield _because(_WAS[self.truth].filled(name=self.speaker), self.reason)
        yield from super().sentences()


class Objection(Panel, frozen=True, tag="objection"):
    seat: str
    picture: Text
    speaker: str

    def sentences(self) -> Iterable[Message]:
        objects = msg("{name} objects that {picture} was not in the story. {speaker} or the host may agree.")
        yield objects.filled(name=self.seat, picture=self.picture, speaker=self.speaker)
