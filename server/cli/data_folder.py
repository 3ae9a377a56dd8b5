"""The folder that holds the host key and the saved tables. One server uses it at a time."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from server.config import CannotStart


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create the folder if it is missing, and keep other servers out of it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise CannotStart(
            f"Can't write to the data folder {folder}: {error.strerror}. Choose another with --data."
        ) from None
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotStart(
                f"The data folder {folder} is in use by another server. Stop it, or choose another with --data."
            ) from None
        yield
    finally:
        os.close(lock)
