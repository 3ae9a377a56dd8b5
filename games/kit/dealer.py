"""A table's luck: a generator that can be saved, and the memory of which cards have been out."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TypeVar
from zlib import crc32

from msgspec import Struct

Card = TypeVar("Card")


def fingerprint(text: str) -> int:
    return crc32(text.casefold().encode())


class Dealer(Struct):
    seed: str
    uses: int = 0
    # Fingerprints, oldest first. They outlast a game, and grow with play, never with the deck's size.
    seen: list[int] = []

    def luck(self) -> Random:
        self.uses += 1
        return Random(f"{self.seed}:{self.uses}")

    def draw(self, pile: Sequence[Card], mark: Callable[[Card], int], in_play: Collection[int]) -> Card | None:
        """A card that this table has not seen, or else one of those that it saw longest ago."""
        age = {seen: position for position, seen in enumerate(self.seen)}
        free = {marked: card for card in pile if (marked := mark(card)) not in in_play}
        if not free:
            return None
        fresh = [marked for marked in free if marked not in age]
        if fresh:
            chosen = self.luck().choice(fresh)
        else:
            oldest = sorted(free, key=age.__getitem__)
            chosen = self.luck().choice(oldest[: max(1, len(oldest) // 3)])
            self.seen.remove(chosen)
        self.seen.append(chosen)
        return free[chosen]
