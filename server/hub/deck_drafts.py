"""What deck editors have in memory only: files that are being previewed, and deleted cards that can be put back."""

from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from decks.library.preview import Preview
from decks.model import Card
from games.protocol.clock import Clock

LASTS = 30 * 60  # Seconds.
_MOST_PREVIEWS = 32
_MOST_DELETED_CARDS = 200

T = TypeVar("T")


class DeletedCard(NamedTuple):
    card: Card
    photo: tuple[bytes, bytes] | None  # Its image and its thumbnail, which are gone from the disk.


class Recent(Generic[T]):
    """Only the newest few are remembered, and only for a while."""

    def __init__(self, clock: Clock, most: int) -> None:
        self._clock = clock
        self._most = most
        self._items: dict[Hashable, tuple[float, T]] = {}

    def put(self, key: Hashable, item: T) -> None:
        self.forget(key)
        self._items[key] = self._clock.now() + LASTS, item
        if len(self._items) > self._most:
            self.forget(next(iter(self._items)))

    def forget(self, key: Hashable) -> None:
        self._items.pop(key, None)

    def all(self) -> dict[Hashable, T]:
        self._items = {key: each for key, each in self._items.items() if each[0] > self._clock.now()}
        return {key: item for key, (_, item) in self._items.items()}


class DeckDrafts:
    def __init__(self, clock: Clock) -> None:
        self.previews = Recent[Preview](clock, _MOST_PREVIEWS)  # By id.
        self.deleted = Recent[DeletedCard](clock, _MOST_DELETED_CARDS)  # By the deck's id and the card's number.

    def pictures(self) -> set[str]:
        self.deleted.all()  # This is called regularly, so old cards are forgotten here too.
        return {asset for each in self.previews.all().values() if each.deck for asset in each.deck.assets}
