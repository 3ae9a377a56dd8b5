"""Which card a pawn gets."""

from decks.library.built_in import builtin
from decks.model import LONG_SHOT, Deck, PhraseCard
from games.amnesia import roles, room
from games.amnesia.state import Amnesia, Hand
from games.kit.game_table import GameTable
from games.kit.piles import Pile, fingerprint, per_deck
from words.sameness import same

# By language, the built-in deck whose Long Shots are used when the chosen deck has none. Others use "classic".
_LONG_SHOT_DECKS: dict[str | None, str] = {"fr": "classique"}


@per_deck
def pile(deck: Deck, category: str | None) -> Pile[PhraseCard]:
    """The category None means every card except the Long Shots."""
    if category is None:
        return Pile((card for card in deck.phrases if card.category != LONG_SHOT), _fingerprint_of)
    if cards := deck.categories.get(category):
        return Pile(cards, _fingerprint_of)
    built_in = builtin(_LONG_SHOT_DECKS.get(deck.language, "classic"))
    return Pile(built_in.categories[LONG_SHOT], _fingerprint_of)


def die_faces(table: GameTable) -> list[str]:
    assert table.deck is not None
    names = [name for name in table.deck.categories if name != LONG_SHOT]
    if len(names) > 6:
        return table.dealer.luck().sample(names, 6)
    return [names[face % len(names)] for face in range(6)]


def roll(match: Amnesia, table: GameTable, hand: Hand) -> None:
    hand.face = table.dealer.luck().randint(1, 6)
    room.maybe_deal(match, table, hand)
    deal(match, table, hand, match.faces[hand.face - 1])


def deal(match: Amnesia, table: GameTable, hand: Hand, category: str) -> None:
    """Draw from the category, or from the others if it is used up. So no card comes twice while one is undealt."""
    assert table.deck is not None
    in_play = {_fingerprint_of(other.card) for other in match.every_hand() if other.card}
    wanted = pile(table.deck, category)
    is_used_up = category != LONG_SHOT and table.dealer.wear(wanted) > table.dealer.wear(pile(table.deck, None))
    if hand.card is None and not is_used_up:  # It may have one of the room's phrases already.
        hand.card = table.dealer.draw(wanted, in_play)
    if hand.card is None and category != LONG_SHOT:
        hand.card = table.dealer.draw(pile(table.deck, None), in_play)
    if hand.card is None:
        hand.void = True
        return
    if hand.author is None:
        hand.category = hand.card.category or table.deck.name
    roles.appoint_verifier(match, table, hand)


def language(table: GameTable, author: int | None) -> str | None:
    """The room's own phrases may be in any language, whatever the deck's."""
    return table.deck.language if table.deck and author is None else None


def is_exact(table: GameTable, hand: Hand, said: str) -> bool:
    return same(hand.text, said, language(table, hand.author))


def _fingerprint_of(card: PhraseCard) -> int:
    return fingerprint(card.easy)
