"""A table as bytes. The deck is left out, so its size never adds to a saved move."""

import msgspec
from msgspec.structs import replace

from decks.model import Deck
from games.engine.registry import GAMES
from games.kit.table import Table

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Table)


def dump(table: Table) -> bytes:
    return _encoder.encode(replace(table, deck=None))


def load(snapshot: bytes, deck: Deck | None) -> Table:
    table = _decoder.decode(snapshot)
    table.deck = deck
    if table.match is not None:
        table.match = msgspec.convert(table.match, GAMES[table.game].state, str_keys=True)
    return table


def copy(table: Table) -> Table:
    return load(dump(table), table.deck)
