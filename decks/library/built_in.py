"""The decks that come with the program.

A deck in the host's folder takes the place of the built-in one of that name. A guest's upload can't have such a name.
"""

from functools import cache
from pathlib import Path

from decks.model import Deck, DeckError
from decks.parsing import documents, tables
from decks.parsing.builder import DeckBuilder
from decks.parsing.cards import quoted
from decks.parsing.layout import Layout
from words.message import listing, msg

_FOLDER = Path(__file__).parents[1] / "builtin"
BUILT_IN = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def is_built_in(name: str) -> bool:
    return name.casefold() in BUILT_IN


@cache
def builtin(name: str) -> Deck:
    if name not in BUILT_IN:
        refusal = msg("There is no built-in deck called {name}. Choose from: {names}.")
        raise DeckError(refusal.filled(name=quoted(name), names=listing(BUILT_IN, "commas")))
    deck = DeckBuilder(name)
    layout = Layout({})
    document = documents.parse_toml((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    for table in documents.tables(document, layout, deck):
        tables.read(table, layout, deck)
    return deck.finish()
