"""From a path to a deck, in this process. The server goes through `decks.library.isolation` instead."""

import stat
from pathlib import Path

from decks.library import uploads
from decks.library.folder import contents
from decks.limits import MAX_ZIP_BYTES
from decks.model import MEMORIA, Deck, DeckError, Picture, PictureCard
from decks.parsing.reading import read_bytes, read_photos
from decks.pictures import PictureStore
from words.message import msg


def read_path(name: str, path: Path, game: str | None = None, pictures: PictureStore | None = None) -> Deck:
    """Read a file, a stored upload, or a folder of photos."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            return read_photos(name, contents(path), game, pictures)
        if not stat.S_ISREG(mode):  # Opening a pipe would wait for ever.
            raise DeckError(msg("This is neither a file nor a folder. Remove it."))
        with path.open("rb") as file:
            data = file.read(MAX_ZIP_BYTES + uploads.LONGEST_HEADER + 1)
    except OSError as error:
        raise DeckError(msg("The deck can't be opened: {cause}.", cause=str(error.strerror))) from error
    if path.suffix == uploads.SUFFIX:
        header, data = uploads.unpack(data)
        return read_bytes(name, data, game=game or header.game, pictures=pictures)
    return read_bytes(name, data, path.suffix.lower(), game, pictures)


def read_photo(path: Path, pictures: PictureStore) -> Deck:
    from decks.parsing.images import image_and_thumbnail  # Pillow is slow to import, and seldom needed.

    face = Picture("", asset=pictures.add(*image_and_thumbnail(path)))
    return Deck("", MEMORIA, pictures=(PictureCard(face, face),))
