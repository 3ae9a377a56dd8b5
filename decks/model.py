"""What a deck is, whichever kind of file it came from."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from words.language import ENGLISH
from words.message import Message, Text, in_lines, picture_label

AMNESIA = "amnesia"
MEMORIA = "memoria"
KINDS = (AMNESIA, MEMORIA)  # A kind of deck is named after the game that it is for.

LONG_SHOT = "Long Shot"
LONGEST_PHRASE = 300


class PhraseCard(Struct, frozen=True):
    """An Amnesia card. None stands for what the file leaves out."""

    category: str | None
    easy: str
    hard: str | None = None
    reference: str | None = None


class Picture(Struct, frozen=True, omit_defaults=True):
    """A label with an emoji, a photo, or neither. `asset` is the photo's name in the picture store."""

    label: str
    emoji: str | None = None
    asset: str | None = None

    @property
    def shown(self) -> Text:
        return picture_label(self.label) if self.emoji else self.label

    @property
    def written(self) -> str:
        """As a deck file has it."""
        return f"{self.emoji} {self.label}" if self.emoji else self.label


class PictureCard(Struct, frozen=True):
    """A Memoria Bluff card."""

    white: Picture
    blue: Picture


Card = PhraseCard | PictureCard


class Deck(Struct, frozen=True, dict=True, omit_defaults=True):
    """Holds phrases if `game` is "amnesia", and pictures if it is "memoria"."""

    name: str
    game: str
    phrases: tuple[PhraseCard, ...] = ()
    pictures: tuple[PictureCard, ...] = ()
    notes: tuple[Message, ...] = ()  # Encoding a deck as JSON needs a hook for these, unless there are none.
    language: str | None = None  # Its code, if the deck states it.

    @property
    def cards(self) -> Sequence[Card]:
        return self.phrases or self.pictures

    @property
    def size(self) -> int:
        return len(self.phrases) + len(self.pictures)

    @cached_property
    def assets(self) -> frozenset[str]:
        """The names of the stored pictures that its cards show."""
        return frozenset(face.asset for card in self.pictures for face in (card.white, card.blue) if face.asset)

    @cached_property
    def categories(self) -> dict[str, list[PhraseCard]]:
        """The phrases by category, in the file's order. Those with none go under the deck's name."""
        grouped: dict[str, list[PhraseCard]] = {}
        for card in self.phrases:
            grouped.setdefault(card.category or self.name, []).append(card)
        return grouped

    @cached_property
    def piles(self) -> dict[Hashable, Any]:
        """A cache in which the games keep the piles that they make from this deck."""
        return {}


class DeckError(Exception):
    """A deck that can't be used. Each problem names its place and how to fix it."""

    def __init__(self, problems: Message | Sequence[Message]) -> None:
        self.problems = [problems] if isinstance(problems, Message) else list(problems)
        super().__init__(self.problems)

    @property
    def message(self) -> Message:
        """All the problems, one a line."""
        return in_lines(self.problems)

    def __str__(self) -> str:
        return ENGLISH.say(self.message)
