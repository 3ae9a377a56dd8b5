"""A table's random numbers, in a form that can be saved, and the cards that it has dealt."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import dropwhile, islice
from random import Random

from msgspec import Struct

from games.kit.piles import Card, History, Pile

# Cards that have been dealt before are shuffled in batches, so that a used-up deck does not repeat its order.
_LARGEST_BATCH = 8


class Dealer(Struct, dict=True):
    seed: str
    uses: int = 0
    # The fingerprints of the cards that this table has dealt, in all its games, oldest first.
    seen: list[int] = []

    @cached_property
    def history(self) -> History:
        """The hub replaces this with the whole server's history. It is not saved with the table."""
        return History()

    def luck(self) -> Random:
        """A new random generator. It depends only on saved state, so a loaded table gets the same numbers."""
        self.uses += 1
        return Random(f"{self.seed}:{self.uses}")

    def draw(self, pile: Pile[Card], in_play: Collection[int] = ()) -> Card | None:
        """The first card in dealing order whose fingerprint is not `in_play`."""
        drawn = next((card_id for card_id in self.dealing_order(pile) if card_id not in in_play), None)
        if drawn is None:
            return None
        self.seen = [card_id for card_id in self.seen if card_id != drawn]
        self.seen.append(drawn)
        return pile.cards[drawn]

    def dealing_order(self, pile: Pile[Card]) -> Iterator[int]:
        """Fingerprints: first of cards that the server has never dealt, then other tables', and last this table's."""
        luck = self.luck()
        seen_here = set(self.seen)
        never_dealt, dealt = self.history.split(pile)
        start = luck.randrange(len(never_dealt) or 1)
        for steps_back in range(len(never_dealt)):
            card_id = never_dealt[start - steps_back]  # A negative index continues from the end of the list.
            if card_id not in seen_here:
                yield card_id
        dealt_elsewhere = (card_id for card_id in dealt if card_id not in seen_here)
        dealt_here = (card_id for card_id in self.seen if card_id in pile.cards)
        batch_size = max(1, min(_LARGEST_BATCH, len(pile.cards) // 3))
        for oldest_first in (dealt_elsewhere, dealt_here):
            while batch := list(islice(oldest_first, batch_size)):
                yield from luck.sample(batch, len(batch))

    def wear(self, pile: Pile[Card]) -> int:
        """0 if it has a card that was never dealt, 1 if it has one that this table has not had, and otherwise 2."""
        seen_here = set(self.seen)
        for wear, card_ids in enumerate(self.history.split(pile)):
            if any(card_id not in seen_here for card_id in card_ids):
                return wear
        return 2

    def dealt_since(self, earlier: "Dealer | None") -> list[int]:
        """A deal moves its card to the end of `seen`, so the new deals start where the earlier order is broken."""
        earlier_order = iter(earlier.seen if earlier else ())
        # `in` advances the iterator, so each card is looked for only after the place of the card before it.
        return list(dropwhile(lambda card_id: card_id in earlier_order, self.seen))
