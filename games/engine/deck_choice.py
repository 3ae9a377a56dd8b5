"""A table's deck: which is chosen, which would suit its host, and a few of its cards."""

from decks.library.catalog import Catalog
from decks.model import Card, Deck, DeckError, PhraseCard
from games.engine.registry import GAMES
from games.protocol.panels import PictureView
from games.protocol.requests import Refusal
from games.table import owners
from games.table.table import Table

_SAMPLES = 3


def samples(table: Table, catalog: Catalog) -> tuple[PictureView, ...]:
    """Three of the deck's cards. A phrase is cut short, since nobody may know a whole one before it is read."""
    try:
        deck = chosen_deck(table, catalog)
    except Refusal:
        return ()
    cards = deck.cards if deck else ()
    return tuple(map(_sample, range(_SAMPLES), cards[:: max(1, len(cards) // (_SAMPLES + 1))]))


def _sample(number: int, card: Card) -> PictureView:
    if isinstance(card, PhraseCard):
        first_half = card.easy[: len(card.easy) // 2]
        return PictureView(str(number), f"{first_half.rpartition(' ')[0] or first_half}…")
    return PictureView(str(number), card.white.shown, emoji=card.white.emoji, asset=card.white.asset)


def chosen_deck(table: Table, catalog: Catalog) -> Deck | None:
    deck_use = GAMES[table.game].deck
    if deck_use is None:
        return None
    try:
        return owners.decks_at(table, catalog).choose(deck_use.kind, table.settings["deck"])
    except DeckError as error:
        raise Refusal("bad_deck", error.message) from None


def suggested_deck(table: Table, catalog: Catalog) -> str | None:
    """A deck in the host's language, if the table still has the default deck and that is in another language."""
    deck_use = GAMES[table.game].deck
    if deck_use is None or table.settings["deck"] != deck_use.default:
        return None
    default = catalog.decks.get(deck_use.default)
    language = table.roster.language
    if default is None or default.language in (None, language):
        return None
    return deck_in(language, table, catalog)


def preselect_deck(table: Table, catalog: Catalog) -> None:
    if deck := suggested_deck(table, catalog):
        table.settings["deck"] = deck


def deck_in(language: str, table: Table, catalog: Catalog) -> str | None:
    """The first deck for this game that is in that language. The game's default deck comes before the others."""
    deck_use = GAMES[table.game].deck
    if deck_use is None:
        return None
    offered = owners.decks_at(table, catalog)
    names = sorted(offered.names(deck_use.kind), key=lambda name: name != deck_use.default)
    return next((name for name in names if offered.decks[name].language == language), None)
