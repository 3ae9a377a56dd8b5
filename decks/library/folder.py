"""What lies in the decks folder, and what each thing there is called."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from decks.library import uploads
from decks.limits import LONGEST_NAME, MAX_FILES
from decks.model import DeckError
from decks.parsing.cards import tidy
from words.message import msg
from words.text import one_line

# Temporary and hidden files that editors, browsers and file managers leave in a folder.
_CLUTTER = re.compile(
    r"[.~].*|#.*#|.*(?:~|\.(?:tmp|bak|swp|part|crdownload|lock))|thumbs\.db|desktop\.ini|icon\r|__macosx|lost\+found"
    r"|@eadir",
    re.IGNORECASE | re.DOTALL,
)

Stamp = tuple[object, ...]


class DeckFile(NamedTuple):
    """A file, a folder of photos, or a guest's deck. Its stamp changes whenever its content does."""

    path: Path
    stamp: Stamp

    @property
    def is_upload(self) -> bool:
        return uploads.is_upload(self.path) or self.path.suffix == uploads.OLD_SUFFIX

    @property
    def old_upload(self) -> Path | None:
        """The file to read, if this is an upload of an earlier format whose upgrade has not been finished."""
        if not uploads.is_upload(self.path):
            return self.path if self.is_upload else None
        return None if (self.path / uploads.CARDS).exists() else self.path / uploads.ORIGINAL

    @property
    def name(self) -> str:
        """As its path says. A guest's deck has its true name inside it."""
        name = self.path.stem
        if self.is_upload:
            name = re.sub(r"(\.\d+)?(-[0-9a-f]{8}\.deck|\.upload)$", "", self.path.name)
        elif os.path.isdir(self.path):
            name = self.path.name
        return one_line(name.replace(",", " ")) or "unnamed"  # In a choice of decks, commas separate the names.


def entries(folder: Path) -> list[DeckFile]:
    """In order of name. A folder that can't be listed holds nothing."""
    try:
        return [entry(path) for path in _contents(folder) if not _is_being_made(path)]
    except OSError:
        return []


def named(folder: Path, name: str) -> list[DeckFile]:
    """The entries that have this as their deck's name, or as their file's whole name."""
    return [each for each in entries(folder) if name in (true_name(each), one_line(each.path.name))]


def true_name(file: DeckFile) -> str:
    with suppress(DeckError):
        return uploads.load(file.path).name if uploads.is_upload(file.path) else file.name
    return file.name


def entry(path: Path) -> DeckFile:
    if uploads.is_upload(path):
        return DeckFile(path, _stamp(path / uploads.CARDS))
    try:
        inside = files_under(path) if path.is_dir() else []
    except OSError:
        inside = []
    return DeckFile(path, tuple(map(_stamp, [path, *inside])))


def _is_being_made(path: Path) -> bool:
    return uploads.is_upload(path) and not any(
        os.path.exists(path / name) for name in (uploads.CARDS, uploads.ORIGINAL)
    )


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
    """The name in its normal form. A comma would separate two names, and a dash at the start looks like an option."""
    name = tidy(wanted[: 10 * LONGEST_NAME])  # Tidying a huge name would take seconds.
    if not name or len(name) > LONGEST_NAME or "," in name or name.startswith(("-", ".", "/")):
        raise DeckError(
            msg(
                "That can't be a deck's name. Use up to {longest} characters, with no comma, and start with a letter.",
                longest=LONGEST_NAME,
            )
        )
    return name


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return (path.name,)
    # st_ctime catches what st_mtime misses: new permissions, and a copy that has kept the old modification time.
    return str(path), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
