"""Uploads of formats 1 to 3: NAME.upload, which is a line of JSON and then the file as it was sent.

Each is read once, and becomes a deck of today's format, with the old file inside its folder. Until that has worked it
is read as it is, so a kill or a disk that can't be written to loses nothing.
"""

import logging
import re
import shutil
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from decks.files import written_whole
from decks.library import edits, loading, uploads
from decks.library.built_in import is_built_in
from decks.library.loading import PhotoSink
from decks.library.uploads import Upload
from decks.limits import MAX_BYTES, ZIP
from decks.model import Deck, DeckError
from decks.parsing import reading
from decks.parsing.cards import STRAIGHT_QUOTES
from decks.parsing.documents import BrokenDocument
from decks.parsing.reading import Reading
from decks.pictures import PictureStore

_LONGEST_HEADER = 1024
_MOST_BAD_LINES = 50
# Comments and trailing commas. Strings are matched too, so that their insides are left alone.
_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//.*|,(?=(?:\s|//.*)*+[}\]])')

log = logging.getLogger(__name__)


class Header(Struct, frozen=True):
    format: int
    game: str
    owner: str | None
    column: str | None = None  # From format 2.
    shared: bool = False  # From format 3.

    @property
    def chosen(self) -> dict[str, str]:
        return {"game": self.game, **({"column": self.column} if self.column else {})}


class Original(NamedTuple):
    header: Header
    data: bytes  # Of a zip of photos, only the start.


def original(path: Path) -> Original:
    try:
        with path.open("rb") as file:
            header = msgspec.json.decode(file.readline(_LONGEST_HEADER), type=Header)
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DeckError(uploads.cannot_open(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DeckError(uploads.DAMAGED) from None
    if not 1 <= header.format < uploads.FORMAT:
        raise DeckError(uploads.TOO_NEW)
    return Original(header, data)


def read(path: Path, name: str, sink: PhotoSink) -> Upload:
    header, data = original(path)
    if data.startswith(ZIP):
        found = _read_zip(path, name, header, sink)
    else:
        _, found = read_text(data, name, header.chosen)
    deck = found.deck()
    # Before format 3 every upload was shared. Only one with no owner and no photos stays so.
    shared = header.shared if header.format >= 3 else header.owner is None and not deck.assets
    empty = Upload(uploads.FORMAT, name, deck.game, header.owner, shared, unchecked=bool(found.doubts))
    return edits.add_cards(empty, deck)


def _read_zip(path: Path, name: str, header: Header, sink: PhotoSink) -> Reading:
    with path.open("rb") as file, NamedTemporaryFile() as copy:
        file.readline(_LONGEST_HEADER)
        shutil.copyfileobj(file, copy)
        copy.flush()
        return loading.read_path(Path(copy.name), name, header.chosen, sink)


def read_text(data: bytes, name: str, chosen: Mapping[str, str]) -> tuple[bytes, Reading]:
    """The reader that stored these accepted some broken JSON and TOML. Gives the mended file, and its reading."""
    found = loading.read_bytes(data, name, "", chosen)
    if not isinstance(found.outcome, BrokenDocument):
        return data, found
    text = reading.decode(data)
    for attempt in (text, text.translate(STRAIGHT_QUOTES).replace("\xa0", " ")):
        mended = _JSON_EXTRAS.sub(r"\1", attempt).encode()
        again = loading.read_bytes(mended, name, "", chosen)
        if isinstance(again.outcome, Deck):
            return mended, again
    lines = text.splitlines()
    again = found
    for _ in range(_MOST_BAD_LINES):
        if not isinstance(again.outcome, BrokenDocument) or again.outcome.line > len(lines):
            break
        lines[again.outcome.line - 1] = ""
        mended = _JSON_EXTRAS.sub(r"\1", "\n".join(lines)).encode()
        again = loading.read_bytes(mended, name, "", chosen)
    return (mended, again) if isinstance(again.outcome, Deck) else (data, found)


def share(path: Path) -> None:
    """For one that no server has upgraded yet. Only its first line changes."""
    header = replace(original(path).header, format=3, shared=True)
    try:
        with path.open("rb") as old, written_whole(path) as empty, empty.open("wb") as new:
            old.readline(_LONGEST_HEADER)
            new.write(msgspec.json.encode(header) + b"\n")
            shutil.copyfileobj(old, new)
    except OSError as error:
        raise DeckError(uploads.cannot_save(error)) from error


def free_name(name: str, taken: Collection[str]) -> str:
    """Before format 3, an upload could have a built-in deck's name."""
    if not is_built_in(name):
        return name
    new_name = next(new for number in count(2) if (new := f"{name}-{number}").casefold() not in taken)
    log.warning("The upload '%s' has a built-in deck's name, so it is now called '%s'.", name, new_name)
    return new_name


def upgrade(path: Path, upload: Upload, pictures: PictureStore) -> Path:
    """Gives the old file's new path. A change is logged before it is made, so that no kill keeps it from the log."""
    if not upload.shared and original(path).header.format < 3:
        why = "only where its owner sits" if upload.owner else "to no table, since it has photos and no owner"
        log.warning(
            "The deck '%s' is now offered %s. To offer it to all: misremember decks share %r",
            upload.name,
            why,
            upload.name,
        )
    try:
        if path.name != uploads.ORIGINAL or not uploads.is_upload(path.parent):
            new = path.with_name(f"{path.stem}-{uploads.new_id()}{uploads.SUFFIX}")
            new.mkdir(mode=0o700)
            path = path.rename(new / uploads.ORIGINAL)
        uploads.save(path.parent, upload, pictures)
    except (OSError, DeckError) as error:
        log.warning("The upload '%s' can't be upgraded (%s). It opens as it is.", upload.name, error)
    return path
