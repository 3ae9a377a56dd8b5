"""A table as bytes. The deck and the album are left out, so their size never adds to a saved move."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

from decks.model import Deck
from games.engine.registry import GAMES, contributions_of, fill_in_defaults
from games.kit.phase import GameOver
from games.kit.records import Album
from games.kit.state import Match
from games.table.table import Table

_NO_ALBUM = Album()
_encoder = msgspec.json.Encoder()


class _GameField(msgspec.Struct):
    game: str


def dump(table: Table) -> bytes:
    return _encoder.encode(replace(table, deck=None, album=_NO_ALBUM))


def load(snapshot: bytes, deck: Deck | None) -> Table:
    table = _decode(snapshot, msgspec.json.decode(snapshot, type=_GameField).game, deck)
    fill_in_defaults(table)
    return table


def copy(table: Table) -> Table:
    copied = _decode(dump(table), table.game, table.deck)
    copied.album = table.album
    copied.dealer.history = table.dealer.history
    return copied


def copy_of_match(table: Table) -> Match:
    copied: Match = msgspec.json.decode(_encoder.encode(table.match), type=GAMES[table.game].state)
    _convert_phases(copied, table.game)
    return copied


@cache
def any_phase_of(game: str) -> Any:
    """The union of its phases' types."""
    return reduce(or_, GAMES[game].phases, GameOver)


def _decode(snapshot: bytes, game: str, deck: Deck | None) -> Table:
    table = _decoder(game).decode(snapshot)
    table.deck = deck
    for match in filter(None, (table.match, table.checkpoint)):
        _convert_phases(match, game)
    for game_id, fields in table.between_games.items():
        table.between_games[game_id] = msgspec.convert(fields, contributions_of(game_id).state, str_keys=True)
    return table


def _convert_phases(match: Match, game: str) -> None:
    """A match's class does not name its phases, so they are decoded as plain JSON at first."""
    match.phase, *match.agenda = msgspec.convert([match.phase, *match.agenda], _list_of_phases(game), str_keys=True)


@cache
def _list_of_phases(game: str) -> Any:
    return list[any_phase_of(game)]  # type: ignore[misc]


@cache
def _decoder(game: str) -> "msgspec.json.Decoder[Table]":
    state = GAMES[game].state
    return msgspec.json.Decoder(Table[state])  # type: ignore[valid-type]
