"""A folder or a zip of photos, each labelled by its file's name."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from decks.limits import LONGEST_LABEL, MAX_PHOTOS, MAX_ZIP_BYTES, MEGABYTE
from decks.model import MEMORIA, DeckError, Picture
from decks.parsing.draft import Draft, quoted, tidy
from decks.parsing.images import image_and_thumbnail
from decks.parsing.places import Place
from decks.pictures import PictureStore, picture_name
from words.message import listing, msg, verbatim

_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"}
_CLUTTER = re.compile(r"/$|(^|/)(\.[^./]|__MACOSX/)")  # Folders, and what a Mac puts beside each file.
_FORMAT_NAMES = listing(("PNG", "JPEG", "WebP", "GIF"), "or")


class _File(NamedTuple):
    name: PurePath
    content: Path | IO[bytes]


def read(paths: Iterable[Path], draft: Draft, pictures: PictureStore | None) -> None:
    _read([_File(path, path) for path in paths], draft, pictures)


def read_zip(data: bytes, draft: Draft, pictures: PictureStore | None) -> None:
    """Nothing is unpacked to the disk, so a member's path can lead nowhere."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not _CLUTTER.search(member.filename)]
            # zipfile yields no more than a member's declared size, so the declarations can be trusted.
            if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
                raise DeckError(
                    msg("The zip unpacks to more than {most} MB. Split it.", most=MAX_ZIP_BYTES // MEGABYTE)
                )
            files = [_File(PurePath(each.filename), io.BytesIO(archive.read(each))) for each in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise DeckError(msg("The zip is damaged, or has a password. Make it again, without one.")) from None
    _read(files, draft, pictures)


def is_zip_of_photos(data: bytes) -> bool:
    """An office document is a zip too, and may have pictures in it."""
    try:
        names = [PurePath(name) for name in zipfile.ZipFile(io.BytesIO(data)).namelist()]
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    suffixes = {name.suffix.lower() for name in names}
    return bool(suffixes & _SUFFIXES) and not suffixes & {".xml", ".iwa"}


def _read(files: list[_File], draft: Draft, pictures: PictureStore | None) -> None:
    draft.declare_game(MEMORIA)
    for file in _photos(files, draft):
        place = Place(verbatim(quoted(file.name.name)))
        try:
            image, thumbnail = image_and_thumbnail(file.content)
        except DeckError as error:
            draft.problem(place, error.message)
        else:
            asset = pictures.add(image, thumbnail) if pictures else picture_name(image)
            draft.add_photo(place, Picture(_label(file.name), asset=asset))


def _photos(files: list[_File], draft: Draft) -> list[_File]:
    photos = []
    for file in files:
        if file.name.suffix.lower() in _SUFFIXES and (not isinstance(file.content, Path) or file.content.is_file()):
            photos.append(file)
        else:
            note = msg("{file} is not a {formats} image, and is ignored.")
            draft.note(note.filled(file=quoted(file.name.name), formats=_FORMAT_NAMES))
    if not photos:
        raise DeckError(
            msg(
                "The folder has no {formats} images. Put some in it; export HEIC photos as JPEG.", formats=_FORMAT_NAMES
            )
        )
    if len(photos) > MAX_PHOTOS:
        refusal = msg("The folder has {count} images. Keep {most} at most, or split it.")
        raise DeckError(refusal.filled(count=len(photos), most=MAX_PHOTOS))
    return photos


def _label(name: PurePath) -> str:
    return tidy(name.stem.replace("_", " "))[:LONGEST_LABEL].strip() or "photo"
