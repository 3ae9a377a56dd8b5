"""Saved tables and guests' names, in one SQLite file."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from decks.model import Deck
from games.engine import snapshot
from games.kit.table import Table

FORMAT_VERSION = 1
MOST_GUESTS = 5000

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (code TEXT PRIMARY KEY, snapshot BLOB NOT NULL);
CREATE TABLE decks (code TEXT PRIMARY KEY, deck BLOB NOT NULL);
CREATE TABLE set_aside (code TEXT, at TEXT DEFAULT CURRENT_TIMESTAMP, snapshot BLOB, deck BLOB);
CREATE TABLE guests (id TEXT UNIQUE, profile BLOB NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

log = logging.getLogger(__name__)


class StoreError(Exception):
    """The store could not be opened or written. Nothing in it has changed."""


class Profile(msgspec.Struct, frozen=True):
    name: str | None = None
    ascii: bool | None = None
    colours: int | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _opening(path):
            try:
                self.db = _open(path)
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
                log.error("%s is damaged (%s). It is set aside as %s.", path.name, error, _move_aside(path))
                self.db = _open(path)

    def close(self) -> None:
        self.db.close()

    def load(self) -> list[Table]:
        """Every table that loads. One that does not is set aside."""
        tables = []
        decks: dict[bytes, Deck] = {}
        rows = "SELECT code, CAST(snapshot AS BLOB), CAST(deck AS BLOB) FROM tables LEFT JOIN decks USING (code)"
        with _opening(self.path):
            found = self.db.execute(rows).fetchall()
        for code, saved, deck in found:
            try:
                if deck is not None and deck not in decks:
                    decks[deck] = msgspec.json.decode(deck, type=Deck)
                table = snapshot.load(saved, decks.get(deck))
                if table.code != code or (table.match is None) != (table.deck is None):
                    raise ValueError("its parts do not belong together")
            except (ValueError, KeyError, msgspec.MsgspecError) as error:
                log.error("Table %s is damaged (%s), and is set aside.", code, type(error).__name__)
                with suppress(StoreError):  # On a full disk it stays where it is, and the next start tries again.
                    self.set_aside(code)
            else:
                tables.append(table)
        return tables

    def save(self, table: Table, before: Table | None) -> None:
        """`before` is the table as last saved, if that is known."""
        with self._writing():
            self.db.execute(
                "INSERT INTO tables VALUES (?, ?) ON CONFLICT (code) DO UPDATE SET snapshot = excluded.snapshot",
                (table.code, snapshot.dump(table)),
            )
            if before is None or table.deck is not before.deck:
                self.db.execute("DELETE FROM decks WHERE code = ?", (table.code,))
                if table.deck is not None:
                    self.db.execute("INSERT INTO decks VALUES (?, ?)", (table.code, msgspec.json.encode(table.deck)))
        if table.status == "over" and (before is None or before.status != "over"):
            _wipe_log(self.db)

    def delete(self, code: str) -> None:
        with self._writing():
            self._delete(code)
        _wipe_log(self.db)

    def set_aside(self, code: str) -> None:
        with self._writing():
            self.db.execute(
                "INSERT INTO set_aside (code, snapshot, deck)"
                " SELECT code, snapshot, deck FROM tables LEFT JOIN decks USING (code) WHERE code = ?",
                (code,),
            )
            self._delete(code)

    def profile(self, guest: str) -> Profile:
        try:
            row = self.db.execute("SELECT CAST(profile AS BLOB) FROM guests WHERE id = ?", (guest,)).fetchone()
            return msgspec.json.decode(row[0], type=Profile) if row else Profile()
        except (sqlite3.Error, ValueError, msgspec.MsgspecError):
            return Profile()

    def save_profile(self, guest: str, profile: Profile) -> None:
        with self._writing():
            saved = self.db.execute("REPLACE INTO guests VALUES (?, ?)", (guest, msgspec.json.encode(profile)))
            self.db.execute("DELETE FROM guests WHERE rowid <= ?", ((saved.lastrowid or 0) - MOST_GUESTS,))

    def _delete(self, code: str) -> None:
        self.db.execute("DELETE FROM tables WHERE code = ?", (code,))
        self.db.execute("DELETE FROM decks WHERE code = ?", (code,))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self.db:
                yield
        except sqlite3.Error as error:
            raise StoreError(str(error)) from None


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Can't open {path}: {error}. Mend that, or choose another folder with --data.") from None


def _open(path: Path) -> sqlite3.Connection:
    path.touch(mode=0o600)  # SQLite gives its log the same mode.
    db = sqlite3.connect(path, timeout=0.2)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{path} was saved by a newer Misremember (format {version}; this one reads up to {FORMAT_VERSION})."
                " Upgrade, or choose another folder with --data."
            )
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails its integrity check")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # A move that was acknowledged survives a power cut too.
        db.execute("PRAGMA secure_delete = ON")
        if version == 0:
            db.executescript(_SCHEMA)
        _wipe_log(db)
    except BaseException:
        db.close()
        raise
    return db


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """A full disk or a locked file is an OperationalError, and the file itself may be fine."""
    return not isinstance(error, sqlite3.OperationalError)


def _wipe_log(db: sqlite3.Connection) -> None:
    """Old snapshots, stories and all, stay in the write-ahead log until it is emptied."""
    try:
        (busy, *_) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        busy = True
    if busy:
        log.warning("The store's log could not be emptied. That is tried again when the next game ends.")


def _move_aside(path: Path) -> str:
    name = f"{path.name}.damaged-{time.time_ns()}"
    for suffix in ("", "-wal", "-shm"):
        part = path.with_name(path.name + suffix)
        if part.exists():
            part.rename(path.with_name(name + suffix))
    return name
