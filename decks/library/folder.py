"""What lies in the decks folder, and what each thing there is called."""

import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from decks.library import uploads
from decks.limits import LONGEST_NAME, MAX_FILES
from decks.model import DeckError
from words.message import msg
from words.text import one_line

# Temporary and hidden files that editors, browsers and file managers leave in a folder.
_CLUTTER = re.compile(
    r"[.~].*|#.*#|.*(?:~|\.(?:tmp|bak|swp|part|crdownload|lock))|thumbs\.db|desktop\.ini|icon\r|__macosx|lost\+found"
    r"|@eadir",
    re.IGNORECASE | re.DOTALL,
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST_NAME_IN_BYTES = 200

Stamp = tuple[object, ...]


class DeckFile(NamedTuple):
    """A file or a folder of photos. Its stamp changes whenever its content does."""

    name: str
    path: Path
    stamp: Stamp

    @property
    def is_upload(self) -> bool:
        return self.path.suffix == uploads.SUFFIX


def entries(folder: Path) -> list[DeckFile]:
    """In order of name. A folder that can't be listed holds nothing."""
    try:
        return [entry(path) for path in _contents(folder)]
    except OSError:
        return []


def named(folder: Path, name: str) -> list[DeckFile]:
    """The entries that have this as their deck's name, or as their file's whole name."""
    return [each for each in entries(folder) if name in (each.name, one_line(each.path.name))]


def entry(path: Path) -> DeckFile:
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)
        inside = files_under(path) if is_folder else []
    except OSError:
        is_folder = False
        inside = []
    if is_folder:
        name = path.name
    elif path.suffix == uploads.SUFFIX:
        name = uploads.name_of(path)
    else:
        name = path.stem
    name = one_line(name.replace(",", " "))  # In a choice of decks, commas separate the names.
    return DeckFile(name or "unnamed", path, tuple(map(_stamp, [path, *inside])))


def _contents(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name))
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def files_under(folder: Path) -> list[Path]:
    """Includes subfolders. It stops just past MAX_FILES, and follows no link to a folder, which could loop."""
    files: list[Path] = []
    waiting = _contents(folder)[::-1]
    while waiting and len(files) <= MAX_FILES:
        path = waiting.pop()
        with suppress(OSError):  # A folder that can't be listed counts as a file, so that it gets a note.
            if path.is_dir() and not path.is_symlink():
                waiting += reversed(_contents(path))
                continue
        files.append(path)
    return files


def name_for_upload(wanted: str) -> str:
    """The name in its normal form, if it is safe as a file's name on any system."""
    shortened = wanted[: 2 * _LONGEST_NAME_IN_BYTES]  # Normalising a huge name would take seconds.
    name = unicodedata.normalize("NFC", shortened)
    if not (
        name[:1].isalnum()
        and name == one_line(name)
        and all(map(_is_allowed_in_a_name, name))
        and len(name) <= LONGEST_NAME
        and len(name.encode()) <= _LONGEST_NAME_IN_BYTES
        and not _WINDOWS_DEVICE.fullmatch(name)
    ):
        raise DeckError(
            msg(
                "That can't be a deck's name. Use up to {longest} letters, digits, spaces, '-' and '_', "
                "starting with a letter or digit, such as office-party.",
                longest=LONGEST_NAME,
            )
        )
    return name


def _is_allowed_in_a_name(char: str) -> bool:
    is_letter_mark_or_number = unicodedata.category(char).startswith(("L", "M", "N"))
    return is_letter_mark_or_number or char in " -_"


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return (path.name,)
    # st_ctime catches what st_mtime misses: new permissions, and a copy that has kept the old modification time.
    return str(path), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
