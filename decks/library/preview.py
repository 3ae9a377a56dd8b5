"""A file that has been read and not yet saved, while its sender looks at the cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from decks.model import Deck
from decks.parsing.reading import Reading


@dataclass(frozen=True)
class Preview:
    id: str
    owner: str
    file_name: str  # It is empty for a list that was pasted.
    data: bytes  # For reading it again by other choices. It is empty for photos.
    chosen: Mapping[str, str]
    reading: Reading
    into: str | None = None  # The id of the deck that the cards are for, unless they make a new one.
    replaces: bool = False  # They take the place of that deck's cards.

    @property
    def deck(self) -> Deck | None:
        return self.reading.outcome if isinstance(self.reading.outcome, Deck) else None
