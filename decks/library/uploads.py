"""How an upload is kept: NAME.upload is one line of JSON, then the deck's bytes.

One file holds the deck and its owner, so that a crash can never separate them. Two owners may use one name, so the
second file is NAME.2.upload.
"""

import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import msgspec
from msgspec.structs import replace

from decks.files import written_whole
from decks.library.catalog import GuestDeck
from decks.limits import MAX_BYTES, MAX_ZIP_BYTES, TOO_LARGE, ZIP, ZIP_TOO_LARGE
from decks.model import Deck, DeckError
from decks.pictures import PictureStore
from words.message import Message, msg

SUFFIX = ".upload"
FORMAT = 3  # Format 2 added `column`, and format 3 added `shared`.
LONGEST_COLUMN = 80
_LONGEST_HEADER = 1024


@dataclass(frozen=True)
class Upload:
    """What a guest asks for as they send a deck."""

    name: str
    owner: str | None = None
    shared: bool | None = None  # None if the guest was not asked: an old deck stays as it is, and a new one is private.
    game: str | None = None
    column: str | None = None

    def will_be_shared(self, old: GuestDeck | None) -> bool:
        """`old` is the deck that this upload replaces or adds to."""
        if self.shared is not None:
            return self.shared
        return old is not None and old.shared


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    game: str
    owner: str | None
    column: str | None = None
    shared: bool = False  # It is on offer to every table.

    def shares(self, outcome: Deck | DeckError) -> bool:
        """Older formats have no `shared`. Such a deck is shared only if it has no owner and no photos."""
        if self.format == FORMAT:
            return self.shared
        return self.owner is None and isinstance(outcome, Deck) and not outcome.assets


class Incoming:
    """An upload that is being received. It goes to a file, because a zip of photos is too large for memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self.path = Path(file.name)
        self.size = 0
        self._file = file
        self._first_bytes = b""  # Enough to tell whether it is a zip.

    def write(self, chunk: bytes) -> None:
        self._first_bytes += chunk[: len(ZIP) - len(self._first_bytes)]
        self.size += len(chunk)
        if self._first_bytes == ZIP:
            if self.size > MAX_ZIP_BYTES:
                raise DeckError(ZIP_TOO_LARGE)
        elif self.size > MAX_BYTES:
            raise DeckError(TOO_LARGE)
        self._file.write(chunk)
        self._file.flush()


@contextmanager
def temporary_file(folder: Path) -> Iterator[IO[bytes]]:
    """If a killed process leaves this file behind, `decks.files.delete_unfinished` knows it by its name."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=folder, prefix=".", suffix=".tmp") as file:
        yield file


@contextmanager
def incoming(folder: Path) -> Iterator[Incoming]:
    """The file is in the decks folder, because the system's temporary folder may be held in memory."""
    try:
        with temporary_file(folder) as file:
            yield Incoming(file)
    except (ConnectionError, TimeoutError):  # These are OSErrors too, but they come from the network.
        raise
    except OSError as error:
        raise DeckError(cannot_save(error)) from error


def cannot_save(error: OSError) -> Message:
    return msg("The deck could not be saved: {cause}. Tell the host.", cause=str(error.strerror))


def name_of(path: Path) -> str:
    return re.sub(r"\.\d+$", "", path.stem)


def free_path(folder: Path, name: str) -> Path:
    taken = {path.name.casefold() for path in folder.glob(f"*{SUFFIX}")}  # Some disks ignore case.
    file_name = name + SUFFIX
    number = 1
    while file_name.casefold() in taken:
        number += 1
        file_name = f"{name}.{number}{SUFFIX}"
    return folder / file_name


def read_header(file: IO[bytes]) -> Header:
    try:
        header = msgspec.json.decode(file.readline(_LONGEST_HEADER), type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DeckError(msg("The stored upload is damaged. Remove the deck, and upload it again.")) from None
    if not 1 <= header.format <= FORMAT:
        raise DeckError(msg("The upload was stored by a newer Misremember. Upgrade, or remove the deck."))
    return header


def header_of(path: Path) -> Header | None:
    """None if the file or its header can't be read."""
    try:
        with path.open("rb") as file:
            return read_header(file)
    except (OSError, DeckError):
        return None


@contextmanager
def stored(path: Path, header: Header) -> Iterator[IO[bytes]]:
    """Gives the file to write the deck's bytes to."""
    with written_whole(path) as empty, empty.open("wb") as file:
        file.write(msgspec.json.encode(header) + b"\n")
        yield file


def set_shared(path: Path, shared: bool) -> None:
    """This also brings it up to the newest format."""
    with path.open("rb") as old:
        header = replace(read_header(old), format=FORMAT, shared=shared)
        with stored(path, header) as new:
            shutil.copyfileobj(old, new)


def write_cards(file: IO[bytes], cards: Deck, pictures: PictureStore | None) -> None:
    """What somebody would upload to get these cards: a list as JSON, and photos as a zip of the server's copies."""
    if not cards.assets or pictures is None:
        faces = [{"white": card.white.written, "blue": card.blue.written} for card in cards.pictures]
        language = {"language": cards.language} if cards.language else {}
        file.write(msgspec.json.encode({"game": cards.game, **language, "cards": cards.phrases or faces}))
        return
    with zipfile.ZipFile(file, "w") as archive:
        for index, card in enumerate(cards.pictures):
            image = pictures.image(card.white.asset or "")
            if image is None:
                missing = msg("The photo '{photo}' is missing from the server. Remove it.", photo=card.white.label)
                raise DeckError(missing)
            label = card.white.label.replace("/", " ").replace("\\", " ")
            # Without the space, a label that starts with a dot would make a hidden file, which the reader skips.
            archive.writestr(f"{index}/ {label}.{image.kind}", image.data)
