"""From a file to a deck, in this process. The server goes through `decks.isolation` instead."""

from pathlib import Path

from decks.draft import Draft
from decks.encoding import decode
from decks.forms import lines, structured
from decks.limits import MAX_BYTES, MEGABYTE
from decks.model import Deck, DeckError
from decks.uploads import SUFFIX, unpack


def read_path(name: str, path: Path, game: str | None = None) -> Deck:
    data = path.read_bytes()
    if path.suffix == SUFFIX:
        header, data = unpack(data)
        game = header.game
    return read_bytes(name, data, path.suffix, game)


def read_bytes(name: str, data: bytes, suffix: str = "", game: str | None = None) -> Deck:
    if len(data) > MAX_BYTES:
        raise DeckError(f"The file is larger than {MAX_BYTES // MEGABYTE} MB.")
    draft = Draft(name, game)
    text = decode(data, draft)
    if structured.looks_like_json(text):
        structured.read_json(text, draft)
    elif structured.looks_like_toml(text):
        structured.read_toml(text, draft)
    else:
        lines.read(text, draft)
    return draft.finish()
