"""Writing files that survive a crash, and that only their owner can read."""

import os
import sys
import tempfile
from pathlib import Path

_UNFINISHED = ".tmp"


def write_whole(path: Path, data: bytes) -> None:
    """Write all of the file or none of it, and return once it is on the disk."""
    folder = path.parent
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sync(folder.parent)
    descriptor, unfinished = tempfile.mkstemp(dir=folder, prefix=".", suffix=_UNFINISHED)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        os.replace(unfinished, path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    _sync(folder)


def is_unfinished(path: Path) -> bool:
    """Whether this is what a write leaves if its process is killed."""
    return path.name.startswith(".") and path.suffix == _UNFINISHED


def _sync(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
