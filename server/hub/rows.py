"""A table in the store: one row for its state, and one for its deck."""

import sqlite3
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from decks.model import Deck
from games.engine import snapshot
from games.engine.registry import GAMES
from games.table.table import Table

# What reading bytes of the wrong shape can raise.
DECODE_ERRORS = (ValueError, LookupError, TypeError, AttributeError, msgspec.MsgspecError)


class SavedTable(NamedTuple):
    code: str
    snapshot: bytes
    deck: bytes | None


def read_all(db: sqlite3.Connection) -> list[SavedTable]:
    query = "SELECT code, CAST(snapshot AS BLOB), CAST(deck AS BLOB) FROM tables LEFT JOIN decks USING (code)"
    return [SavedTable(*row) for row in db.execute(query)]


def decode(saved: SavedTable, decks: dict[bytes, Deck]) -> Table:
    """Raises one of DECODE_ERRORS. `decks` is a cache of decoded decks, so that tables share them."""
    if saved.deck is not None and saved.deck not in decks:
        decks[saved.deck] = msgspec.json.decode(saved.deck, type=Deck)
    deck = None if saved.deck is None else decks[saved.deck]
    table = snapshot.load(saved.snapshot, deck)
    deck_use = GAMES[table.game].deck if table.status != "lobby" else None
    needed_kind = deck_use.kind if deck_use else None
    saved_kind = deck.game if deck else None
    deck_is_empty = deck is not None and not deck.size
    if table.code != saved.code or saved_kind != needed_kind or deck_is_empty:
        raise ValueError("its parts do not belong together")
    return table


def write_state(db: sqlite3.Connection, code: str, state: bytes) -> None:
    db.execute(
        "INSERT INTO tables VALUES (?, ?) ON CONFLICT (code) DO UPDATE SET snapshot = excluded.snapshot", (code, state)
    )


def encode_deck(deck: Deck | None) -> bytes | None:
    """The deck's notes are left out. They are for its author, and no game uses them."""
    return None if deck is None else msgspec.json.encode(replace(deck, notes=()))


def write_deck(db: sqlite3.Connection, code: str, deck: bytes | None) -> None:
    db.execute("DELETE FROM decks WHERE code = ?", (code,))
    if deck is not None:
        db.execute("INSERT INTO decks VALUES (?, ?)", (code, deck))


def delete(db: sqlite3.Connection, code: str) -> None:
    db.execute("DELETE FROM tables WHERE code = ?", (code,))
    write_deck(db, code, None)


def set_aside(db: sqlite3.Connection, code: str, saved_format: int) -> None:
    db.execute(
        "INSERT INTO set_aside (code, snapshot, deck, format)"
        " SELECT code, snapshot, deck, ? FROM tables LEFT JOIN decks USING (code) WHERE code = ?",
        (saved_format, code),
    )
    delete(db, code)
