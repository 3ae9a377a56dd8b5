"""A folder of photos, each labelled by its file's name."""

from collections.abc import Iterable
from pathlib import Path

from decks.limits import LONGEST_LABEL, MAX_PHOTOS
from decks.model import MEMORIA, DeckError, Picture
from decks.parsing.draft import Draft, quoted, tidy
from decks.parsing.images import FORMAT_NAMES, image_and_thumbnail
from decks.parsing.places import Place
from decks.pictures import PictureStore, picture_name
from words.message import msg, verbatim

_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"}


def read(paths: Iterable[Path], draft: Draft, pictures: PictureStore | None) -> None:
    draft.declare_game(MEMORIA)
    for path in _photos(paths, draft):
        place = Place(verbatim(quoted(path.name)))
        try:
            image, thumbnail = image_and_thumbnail(path)
        except DeckError as error:
            draft.problem(place, error.message)
        else:
            asset = pictures.add(image, thumbnail) if pictures else picture_name(image)
            draft.add_photo(place, Picture(_label(path), asset=asset))


def _photos(paths: Iterable[Path], draft: Draft) -> list[Path]:
    photos = []
    for path in paths:
        if path.suffix.lower() in _SUFFIXES and path.is_file():
            photos.append(path)
        else:
            note = msg("{file} is not a {formats} image, and is ignored.", file=quoted(path.name), formats=FORMAT_NAMES)
            draft.note(note)
    if not photos:
        refusal = msg("The folder has no {formats} images. Put some in it; export HEIC photos as JPEG.")
        raise DeckError(refusal.filled(formats=FORMAT_NAMES))
    if len(photos) > MAX_PHOTOS:
        refusal = msg("The folder has {count} images. Keep {most} at most, or split it.")
        raise DeckError(refusal.filled(count=len(photos), most=MAX_PHOTOS))
    return photos


def _label(path: Path) -> str:
    return tidy(path.stem.replace("_", " "))[:LONGEST_LABEL].strip() or "photo"
