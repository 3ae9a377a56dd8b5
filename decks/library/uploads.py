"""How an upload is kept: NAME.upload is one line of JSON, then the bytes that the guest sent.

One file holds the deck and its owner, so that a crash can never separate them.
"""

import io
import zipfile
from pathlib import Path

import msgspec

from decks.files import write_whole
from decks.limits import MAX_ZIP_BYTES, MEGABYTE
from decks.model import Deck, DeckError
from decks.pictures import PictureStore
from words.message import msg

SUFFIX = ".upload"
LONGEST_HEADER = 1024
_FORMAT = 1


class Header(msgspec.Struct, frozen=True):
    format: int
    game: str
    owner: str | None


def unpack(stored: bytes) -> tuple[Header, bytes]:
    first_line, _, data = stored.partition(b"\n")
    try:
        header = msgspec.json.decode(first_line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DeckError(msg("The stored upload is damaged. Remove the deck, and upload it again.")) from None
    if header.format != _FORMAT:
        raise DeckError(msg("The upload was stored by a newer Misremember. Upgrade, or remove the deck."))
    return header, data


def owner_of(path: Path) -> str | None:
    """None if it was sent without a key, or if there is no telling."""
    try:
        with path.open("rb") as file:
            return unpack(file.readline(LONGEST_HEADER))[0].owner
    except (OSError, DeckError):
        return None


def store(path: Path, data: bytes, game: str, owner: str | None) -> None:
    write_whole(path, msgspec.json.encode(Header(_FORMAT, game, owner)) + b"\n" + data)


def as_a_file(cards: Deck, pictures: PictureStore | None) -> bytes:
    """What somebody would upload to get these cards: phrases as JSON, and photos as a zip."""
    if cards.phrases or pictures is None:
        return msgspec.json.encode({"cards": cards.phrases})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for card in cards.pictures:
            if (image := pictures.image(card.white.asset or "")) is None:
                raise DeckError(
                    msg("The photo '{photo}' is missing from the server. Remove it.", photo=card.white.label)
                )
            archive.writestr(f"{card.white.label.replace('/', ' ')}.{image.kind}", image.data)
    if packed.tell() > MAX_ZIP_BYTES:
        raise DeckError(msg("The photos come to more than {most} MB. Remove some.", most=MAX_ZIP_BYTES // MEGABYTE))
    return packed.getvalue()
