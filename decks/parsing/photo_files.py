"""The photos in a folder or a zip. A zip is never unpacked to the disk, so a path in it leads nowhere."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from decks.limits import (
    LONGEST_LABEL,
    MAX_FILES,
    MAX_PHOTO_BYTES,
    MAX_PHOTOS,
    MAX_ZIP_BYTES,
    MEGABYTE,
    PHOTO_FORMATS,
    ZIP_TOO_LARGE,
)
from decks.model import DeckError
from decks.parsing.cards import tidy
from decks.parsing.labels import label_of
from decks.pictures import picture_name
from words.message import msg

OUR_ZIP = b"misremember"  # The comment of a zip in which each photo's comment is its exact label.

_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".heic", ".heif", ".avif"}
_CLUTTER = re.compile(r"/$|(^|/)(\.[^./]|__MACOSX/|@eaDir/)")  # Folders, and what a Mac or a NAS puts beside each file.
_TOO_MANY_BYTES = msg("the file is larger than {most} MB. Save a smaller copy.", most=MAX_PHOTO_BYTES // MEGABYTE)


class PhotoFile(NamedTuple):
    path: Path
    name: PurePath = PurePath()  # Within its folder or zip.
    member: int | None = None  # Its index in the zip at `path`.
    label: str | None = None  # None if a camera named it.

    @property
    def is_an_image(self) -> bool:
        return self.name.suffix.lower() in _SUFFIXES


def in_folder(folder: Path, paths: Iterable[Path]) -> list[PhotoFile]:
    return _counted([PhotoFile(path, path.relative_to(folder), label=label_of(path)) for path in paths])


def in_zip(path: Path) -> list[PhotoFile] | None:
    """None if it is not a zip of photos, as a workbook is not."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DeckError(msg("The zip or workbook is damaged or cut short. Save it again.")) from None
    with archive:
        members = archive.infolist()
        has_labels = archive.comment == OUR_ZIP
    files = []
    for index, member in enumerate(members):
        name = PurePosixPath(member.filename.replace("\\", "/"))
        if str(name) in ("[Content_Types].xml", "mimetype") or name.suffix == ".iwa":
            return None
        if not _CLUTTER.search(member.filename):
            label = tidy(member.comment.decode(errors="ignore"))[:LONGEST_LABEL] if has_labels else None
            files.append(PhotoFile(path, name, index, label or label_of(name)))
    if not any(file.is_an_image for file in files):
        return None
    # zipfile yields no more than a member's declared size, so the declarations can be trusted.
    if sum(members[file.member or 0].file_size for file in files if file.is_an_image) > MAX_ZIP_BYTES:
        raise DeckError(ZIP_TOO_LARGE)
    return _counted(files)


def digest(file: PhotoFile) -> str:
    return picture_name(_content(file))


def image_and_thumbnail(file: PhotoFile) -> tuple[bytes, bytes]:
    from decks.parsing import images  # Pillow is slow to import, and only a worker needs it.

    return images.image_and_thumbnail(io.BytesIO(_content(file)))


def _counted(files: list[PhotoFile]) -> list[PhotoFile]:
    photos = sum(file.is_an_image for file in files)
    if len(files) > MAX_FILES:
        raise DeckError(msg("There are more than {most} files here. Keep just the photos.", most=MAX_FILES))
    if not photos:
        raise DeckError(msg("The folder has no {formats} images. Put some in it.", formats=PHOTO_FORMATS))
    if photos > MAX_PHOTOS:
        refusal = msg("There are {count} images. Keep {most} at most, or split them.")
        raise DeckError(refusal.filled(count=photos, most=MAX_PHOTOS))
    return files


def _content(file: PhotoFile) -> bytes:
    return _read(file.path) if file.member is None else _unpack(file.path, file.member)


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise DeckError(msg("it is not a file. Remove it."))
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise DeckError(_TOO_MANY_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise DeckError(msg("it can't be opened: {cause}.", cause=str(error.strerror))) from None


def _unpack(path: Path, index: int) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            member = archive.infolist()[index]
            if member.file_size > MAX_PHOTO_BYTES:
                raise DeckError(_TOO_MANY_BYTES)
            with archive.open(member) as packed:
                return packed.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise DeckError(msg("the zip is damaged here, or has a password. Make it again, without one.")) from None
