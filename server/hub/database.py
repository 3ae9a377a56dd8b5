"""Opening the SQLite file, and writing to it a transaction at a time."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

log = logging.getLogger(__name__)


class StoreError(Exception):
    """The store could not be opened or written. Nothing in it has changed."""


def connect(path: Path, newest_format: int) -> sqlite3.Connection:
    """A damaged file is moved aside, and a new one begun."""
    try:
        return _connect(path, newest_format)
    except sqlite3.OperationalError:  # A full disk or a lock. The file itself may be fine.
        raise
    except sqlite3.DatabaseError as error:
        log.error("%s is damaged (%s). It is set aside as %s.", path.name, error, _move_aside(path))
        return _connect(path, newest_format)


def format_of(db: sqlite3.Connection) -> int:
    """0 for a new file."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def wipe_log(db: sqlite3.Connection) -> bool:
    """Empty the write-ahead log, because deleted stories can still be read from it. Returns whether that worked."""
    try:
        (busy, *_) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        busy = True
    if busy:
        log.warning("The store's log could not be emptied. That is tried again within an hour.")
    return not busy


def _connect(path: Path, newest_format: int) -> sqlite3.Connection:
    path.touch(mode=0o600)  # SQLite gives its log the same mode.
    # It is opened on the event loop's thread, and from then on used by the writer's.
    db = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
    try:
        if (found := format_of(db)) > newest_format:
            raise StoreError(
                f"{path} was saved by a newer Misremember (format {found}; this one reads up to {newest_format})."
                " Upgrade, or choose another folder with --data."
            )
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails its integrity check")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # A move that was acknowledged survives a power cut too.
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
        db.execute("PRAGMA secure_delete = ON")
    except BaseException:
        db.close()
        raise
    return db


def _move_aside(path: Path) -> str:
    name = f"{path.name}.damaged-{time.time_ns()}"
    for suffix in ("", "-wal", "-shm"):
        part = path.with_name(path.name + suffix)
        if part.exists():
            part.rename(path.with_name(name + suffix))
    return name
