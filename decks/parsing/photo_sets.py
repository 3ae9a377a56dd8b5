"""A folder or a zip of photos."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from decks.limits import MAX_FILES, MAX_PHOTO_BYTES, MAX_PHOTOS, MAX_ZIP_BYTES, ZIP_TOO_LARGE
from decks.model import MEMORIA, DeckError, Picture
from decks.parsing.draft import Draft, quoted
from decks.parsing.images import FORMAT_NAMES, TOO_MANY_BYTES, image_and_thumbnail
from decks.parsing.labels import label_of
from decks.parsing.legacy import code_page_of
from decks.parsing.places import Place
from decks.pictures import PhotoSink, PictureStore, PictureStoreError, picture_name
from words.message import msg, verbatim

_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".heic", ".heif", ".avif"}
_CLUTTER = re.compile(r"/$|(^|/)(\.[^./]|__MACOSX/|@eaDir/)")  # Folders, and what a Mac or a NAS puts beside each file.
_UTF8_NAME = 0x800

_Files = dict[PurePath, Callable[[], bytes]]  # What reads each file, by its name within the album.


def read_folder(folder: Path, paths: Iterable[Path], draft: Draft, sink: PhotoSink) -> None:
    files: _Files = {path.relative_to(folder): partial(_content_of, path) for path in paths}
    _read(files, _photos_among(files), draft, sink)


def read_zip(file: IO[bytes], draft: Draft, sink: PhotoSink) -> bool:
    """Says whether it is a zip of photos. They are unpacked one at a time and in memory, so a path leads nowhere."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DeckError(msg("The zip or workbook is damaged or cut short. Save it again.")) from None
    members = _by_name([each for each in archive.infolist() if not _CLUTTER.search(each.filename)])
    is_a_document = any(str(name) in ("[Content_Types].xml", "mimetype") or name.suffix == ".iwa" for name in members)
    if is_a_document or not any(name.suffix.lower() in _SUFFIXES for name in members):
        return False
    photos = _photos_among(members)
    # zipfile yields no more than a member's declared size, so the declarations can be trusted.
    if sum(members[name].file_size for name in photos) > MAX_ZIP_BYTES:
        raise DeckError(ZIP_TOO_LARGE)
    _read({name: partial(_unpacked, archive, member) for name, member in members.items()}, photos, draft, sink)
    return True


def _by_name(members: list[zipfile.ZipInfo]) -> dict[PurePath, zipfile.ZipInfo]:
    written = list(map(_as_written, members))
    code_page = code_page_of(b"\n".join(name for name in written if not _is_utf8(name)))
    names = (name.decode("utf-8" if _is_utf8(name) else code_page) for name in written)
    return {PurePosixPath(name.replace("\\", "/")): member for name, member in zip(names, members, strict=True)}


def _as_written(member: zipfile.ZipInfo) -> bytes:
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # From Python 3.12, zipfile may have found a Unicode name elsewhere.
            return member.filename.encode("cp437")
    return member.filename.encode()


def _is_utf8(name: bytes) -> bool:
    """A Mac writes it without saying so."""
    return name.decode(errors="ignore").encode() == name


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_PHOTO_BYTES:
        raise DeckError(TOO_MANY_BYTES)
    try:
        with archive.open(member) as packed:
            return packed.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise DeckError(msg("the zip is damaged here, or has a password. Make it again, without one.")) from None


def _content_of(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise DeckError(msg("it is not a file. Remove it."))
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise DeckError(TOO_MANY_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise DeckError(msg("it can't be opened: {cause}.", cause=str(error.strerror))) from None


def _photos_among(names: Collection[PurePath]) -> set[PurePath]:
    photos = {name for name in names if name.suffix.lower() in _SUFFIXES}
    if len(names) > MAX_FILES:
        raise DeckError(msg("There are more than {most} files here. Keep just the photos.", most=MAX_FILES))
    if not photos:
        raise DeckError(msg("The folder has no {formats} images. Put some in it.", formats=FORMAT_NAMES))
    if len(photos) > MAX_PHOTOS:
        refusal = msg("There are {count} images. Keep {most} at most, or split them.")
        raise DeckError(refusal.filled(count=len(photos), most=MAX_PHOTOS))
    return photos


def _read(files: _Files, photos: set[PurePath], draft: Draft, sink: PhotoSink) -> None:
    draft.declare_game(MEMORIA)
    done = 0
    for name, content in files.items():
        place = Place(verbatim(quoted(str(name) if len(str(name)) <= 40 else name.name)))
        if name not in photos:
            draft.leave_out(place, msg("it is not a {formats} image.", formats=FORMAT_NAMES))
            continue
        sink.progress(done := done + 1, len(photos))
        try:
            asset = _stored(content(), sink.store)
        except PictureStoreError:
            raise
        except DeckError as error:
            draft.leave_out(place, error.problems[0])
            continue
        if (label := label_of(name)) is None:
            draft.note(msg("A photo that a camera named is numbered instead. Rename its file to give it a label."))
        draft.add_photo(place, Picture(label or f"Photo {done}", asset=asset))


def _stored(original: bytes, store: PictureStore | None) -> str:
    if store is None:
        return picture_name(image_and_thumbnail(io.BytesIO(original))[0])
    if (name := store.copy_of(original)) is None:
        name = store.add(*image_and_thumbnail(io.BytesIO(original)))
        store.note_original(name, original)
    return name
