"""Cards to draw from, and the server's memory of which have been dealt. A deal need not look at every card."""

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary
from zlib import crc32

from decks.model import Deck

Card = TypeVar("Card")
Key = TypeVar("Key", bound=Hashable)


def fingerprint(text: str) -> int:
    """A card is known by its words, so it is the same card in a deck that has been renamed, edited or merged."""
    return crc32(text.casefold().encode())


class Pile(Generic[Card]):
    """Cards by their fingerprints. A `card_id` is always a fingerprint."""

    def __init__(self, cards: Iterable[Card], fingerprint_of: Callable[[Card], int]) -> None:
        self.cards = {fingerprint_of(card): card for card in cards}


def per_deck(make: Callable[[Deck, Key], Pile[Card]]) -> Callable[[Deck, Key], Pile[Card]]:
    """Make each pile once, for all the tables that share the deck."""

    @wraps(make)
    def pile(deck: Deck, key: Key) -> Pile[Card]:
        if (make, key) not in deck.piles:
            deck.piles[make, key] = make(deck, key)
        made: Pile[Card] = deck.piles[make, key]
        return made

    return pile


class _Split(NamedTuple):
    unseen: list[int]  # Sorted.
    seen: OrderedDict[int, None]  # Oldest first.


class History:
    """The fingerprints of the cards that a server has dealt. The rules read it, and the hub adds to it."""

    def __init__(self, oldest_first: Iterable[int] = ()) -> None:
        self._deal_numbers = count()
        self._last_deal = dict(zip(oldest_first, self._deal_numbers, strict=False))
        self._splits: WeakKeyDictionary[Pile[Any], _Split] = WeakKeyDictionary()

    def split(self, pile: Pile[Card]) -> tuple[Sequence[int], Iterable[int]]:
        """The pile's cards that have never been dealt, and the rest, oldest first."""
        if pile not in self._splits:
            unseen = sorted(card_id for card_id in pile.cards if card_id not in self._last_deal)
            seen = [card_id for card_id in pile.cards if card_id in self._last_deal]
            seen.sort(key=self._last_deal.__getitem__)
            self._splits[pile] = _Split(unseen, OrderedDict.fromkeys(seen))
        return self._splits[pile]

    def note(self, card_id: int) -> None:
        """Record that this card has just been dealt."""
        self._last_deal[card_id] = next(self._deal_numbers)
        for pile, (unseen, seen) in self._splits.items():
            if card_id in seen:
                seen.move_to_end(card_id)
            elif card_id in pile.cards:
                del unseen[bisect_left(unseen, card_id)]
                seen[card_id] = None
