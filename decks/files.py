"""Writing files that survive a crash, and that only their owner can read."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_UNFINISHED_SUFFIX = ".tmp"


def write_whole(path: Path, data: bytes) -> None:
    with written_whole(path) as empty:
        empty.write_bytes(data)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives an empty file to fill. If the block succeeds, that file is at `path`, and on the disk."""
    folder = path.parent
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sync_folder(folder.parent)
    descriptor, unfinished = tempfile.mkstemp(dir=folder, prefix=".", suffix=_UNFINISHED_SUFFIX)
    try:
        yield Path(unfinished)
        os.fsync(descriptor)
        os.replace(unfinished, path)
    finally:
        os.close(descriptor)
        Path(unfinished).unlink(missing_ok=True)
    _sync_folder(folder)


def _is_unfinished(path: Path) -> bool:
    """Whether this is what a write leaves if its process is killed."""
    return re.fullmatch(r"\.[a-z0-9_]{8}", path.stem) is not None and path.suffix == _UNFINISHED_SUFFIX


def delete_unfinished(folder: Path) -> None:
    """Call this only while nothing is being written in the folder."""
    with suppress(OSError):  # A folder that can't be written to has none.
        for path in filter(_is_unfinished, folder.iterdir()):
            path.unlink()


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
