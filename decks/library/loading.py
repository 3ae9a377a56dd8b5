"""From a path to a deck, in this process. The server goes through `decks.library.isolation` instead."""

import io
import stat
from pathlib import Path

from decks.library import uploads
from decks.library.folder import files_under
from decks.model import MEMORIA, Deck, DeckError, Picture, PictureCard
from decks.parsing.draft import Draft
from decks.parsing.reading import read_file
from decks.pictures import PhotoSink, PictureStore
from words.message import msg

_NOT_STORED = PhotoSink()


def read_bytes(data: bytes, draft: Draft, suffix: str = "", photos: PhotoSink = _NOT_STORED) -> Deck:
    read_file(io.BytesIO(data), suffix, draft, photos)
    return draft.finish()


def read_path(path: Path, draft: Draft, photos: PhotoSink) -> Deck:
    """Read a file, a stored upload, or a folder of photos."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            from decks.parsing import photo_sets  # Pillow is slow to import, and seldom needed.

            photo_sets.read_folder(path, files_under(path), draft, photos)
        elif stat.S_ISREG(mode):
            with path.open("rb") as file:
                if path.suffix == uploads.SUFFIX:
                    header = uploads.read_header(file)
                    draft.game = draft.game or header.game
                    draft.column = draft.column or header.column
                read_file(file, path.suffix.lower(), draft, photos)
        else:  # Opening a pipe would wait for ever.
            raise DeckError(msg("This is neither a file nor a folder. Remove it."))
    except OSError as error:
        raise DeckError(msg("The deck can't be opened: {cause}.", cause=str(error.strerror))) from error
    return draft.finish()


def read_photo(path: Path, store: PictureStore) -> Deck:
    from decks.parsing.images import image_and_thumbnail  # Pillow is slow to import, and seldom needed.

    face = Picture("", asset=store.add(*image_and_thumbnail(path)))
    return Deck("", MEMORIA, pictures=(PictureCard(face, face),))
