"""How a guest's deck is stored: a folder NAME-ID.deck, with its cards in deck.json and its photos beside that.

One file holds the cards and their owner, so that a crash can never separate them. Nothing in it is guessed at, so no
change to the reader can change a deck.
"""

import re
import secrets
import shutil
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from decks.files import delete_unfinished, write_whole
from decks.model import Card, Deck, DeckError, PhraseCard, PictureCard
from decks.pictures import Arrival, PictureStore
from words.message import Message, msg

FORMAT = 4
SUFFIX = ".deck"
OLD_SUFFIX = ".upload"
CARDS = "deck.json"
ORIGINAL = "original.upload"  # The file of an earlier format from which the deck was made.

DAMAGED = msg("The stored upload is damaged. Remove the deck, and upload it again.")
TOO_NEW = msg("The upload was stored by a newer Misremember. Upgrade, or remove the deck.")


class Upload(Struct, frozen=True, dict=True, omit_defaults=True):
    """Each card has a number, which is never used again. So two editors always mean the same card by it."""

    format: int
    name: str
    game: str
    owner: str | None
    shared: bool = False  # It is on offer to every table.
    language: str | None = None
    phrases: dict[int, PhraseCard] = {}
    pictures: dict[int, PictureCard] = {}
    last_number: int = 0
    unchecked: bool = False  # It was read from its original by a layout that its owner has not seen.

    @cached_property
    def cards(self) -> dict[int, Card]:
        return {**self.phrases, **self.pictures}

    @cached_property
    def numbers(self) -> list[int]:
        return list(self.cards)

    @cached_property
    def deck(self) -> Deck:
        return Deck(
            self.name, self.game, tuple(self.phrases.values()), tuple(self.pictures.values()), (), self.language
        )


class _Version(Struct):
    format: int


def is_upload(path: Path) -> bool:
    """The host may have a folder of photos with such a name."""
    return path.suffix == SUFFIX and re.search("-[0-9a-f]{8}$", path.stem) is not None


def new_path(folder: Path, name: str) -> Path:
    """The name is only for the host's eyes. A number in its place would tell that another guest has that name."""
    start = re.sub(r"\W+", "-", name).strip("-") or "deck"
    return folder / f"{start}-{new_id()}{SUFFIX}"


def new_id() -> str:
    return secrets.token_hex(4)


def load(path: Path) -> Upload:
    try:
        data = (path / CARDS).read_bytes()
        if msgspec.json.decode(data, type=_Version).format > FORMAT:
            raise DeckError(TOO_NEW)
        return msgspec.json.decode(data, type=Upload)
    except OSError as error:
        raise DeckError(cannot_open(error)) from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DeckError(DAMAGED) from None


def save(path: Path, upload: Upload, pictures: PictureStore | None = None) -> None:
    """Any new photos are copied from `pictures`, so that the decks folder is whole without the server's store."""
    own_photos = PictureStore(path)
    try:
        for asset in upload.deck.assets:
            if pictures and not (path / asset).exists():
                own_photos.add(*pictures.files(asset))
        write_whole(path / CARDS, msgspec.json.encode(upload))
    except OSError as error:
        raise DeckError(cannot_save(error)) from error
    finally:
        _delete_if_unfinished(path)
    own_photos.keep_only(upload.deck.assets)


def share_photos(path: Path, upload: Upload, arrival: Arrival) -> None:
    """Copy into the server's store any of its photos that are not there. One that is lost is shown by its label."""
    own_photos = PictureStore(path)
    for asset in upload.deck.assets:
        if not arrival.has(asset) and own_photos.thumbnail(asset) and (path / asset).exists():
            arrival.add(*own_photos.files(asset))


def remove(path: Path) -> None:
    """The cards go last. If this is cut short, the deck is still listed, and can be removed again."""
    PictureStore(path).keep_only(())
    (path / ORIGINAL).unlink(missing_ok=True)
    shutil.rmtree(path)


def tidy_up(folder: Path) -> None:
    """Delete what a killed process has left. Call this only while nothing is being saved."""
    for path in filter(is_upload, folder.glob(f"*{SUFFIX}")):
        delete_unfinished(path)
        _delete_if_unfinished(path)


def _delete_if_unfinished(path: Path) -> None:
    if path.is_dir() and not (path / CARDS).exists() and not (path / ORIGINAL).exists():
        shutil.rmtree(path, ignore_errors=True)


def cannot_save(error: OSError) -> Message:
    return msg("The deck could not be saved: {cause}. Tell the host.", cause=str(error.strerror))


def cannot_open(error: OSError) -> Message:
    return msg("The deck can't be opened: {cause}.", cause=str(error.strerror))
