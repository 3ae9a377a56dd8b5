"""Saved tables and guests' profiles, in one SQLite file. Its methods block: the hub calls them by way of a writer."""

import logging
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from decks.model import Deck
from decks.pictures import PictureStore
from games.engine import snapshot
from games.kit.table import Table
from server.hub import database, rows
from server.hub.database import StoreError
from server.hub.migrations.upgrade import FORMAT_VERSION, converted, upgrade

MOST_GUESTS = 5000

log = logging.getLogger(__name__)


class Profile(msgspec.Struct, frozen=True):
    name: str | None = None
    ascii: bool | None = None
    colours: int | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self.path, self.pictures = path, PictureStore(path.with_name("pictures"))
        self._holds_old_stories = False
        with self._opening():
            self.db = database.connect(path, FORMAT_VERSION)
            try:
                upgrade(self.db, path, self.pictures)
                database.wipe_log(self.db)
                # Kept in memory, oldest first, so that a guest's arrival never waits behind a sync.
                self._profiles = dict(self.db.execute("SELECT id, CAST(profile AS BLOB) FROM guests ORDER BY rowid"))
            except BaseException:
                self.db.close()
                raise

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside the outermost of these shares one sync."""
        if self.db.in_transaction:
            yield
            return
        try:
            with database.transaction(self.db):
                yield
        except sqlite3.Error as error:
            raise StoreError(str(error)) from None
        if self._holds_old_stories:
            self._holds_old_stories = False
            database.wipe_log(self.db)

    def load(self) -> list[Table]:
        """Every table that loads. One that does not is set aside."""
        with self._opening():
            found = rows.read_all(self.db)
        tables = []
        decks: dict[bytes, Deck] = {}
        for saved in found:
            try:
                tables.append(rows.decode(saved, decks))
            except rows.DAMAGE as error:
                log.error("Table %s is damaged (%s), and is set aside.", saved.code, type(error).__name__)
                with suppress(StoreError), self.transaction():  # On a full disk, the next start tries again.
                    rows.set_aside(self.db, saved.code, FORMAT_VERSION)
        return tables

    def save(self, table: Table, before: Table | None) -> None:
        """`before` is the table as last saved, if it has been."""
        with self.transaction():
            rows.write_state(self.db, table.code, snapshot.dump(table))
            if before is None or table.deck is not before.deck:
                rows.write_deck(self.db, table.code, rows.encode_deck(table.deck))
            if before and before.status == "playing" and (table.status, table.starts) != ("playing", before.starts):
                self._holds_old_stories = True

    def delete(self, code: str) -> None:
        with self.transaction():
            rows.delete(self.db, code)
            self._holds_old_stories = True

    def tables_set_aside(self) -> list[tuple[str, str]]:
        """Each one's code, and when it was set aside."""
        return self.db.execute("SELECT code, at FROM set_aside ORDER BY rowid").fetchall()

    def read_set_aside(self, code: str) -> Table | None:
        """The last table of this code to be set aside, if it can be read now."""
        query = "SELECT CAST(snapshot AS BLOB), CAST(deck AS BLOB), format FROM set_aside WHERE code = ? ORDER BY rowid"
        state, deck, saved_format = self.db.execute(query, (code,)).fetchall()[-1]
        try:
            return rows.decode(converted(rows.Saved(code, state, deck), saved_format, self.pictures), {})
        except rows.DAMAGE:
            return None

    def delete_set_aside(self, code: str) -> None:
        with self.transaction():
            self.db.execute(
                "DELETE FROM set_aside WHERE rowid = (SELECT max(rowid) FROM set_aside WHERE code = ?)", (code,)
            )
            self._holds_old_stories = True

    def assets_set_aside(self) -> set[str]:
        """The pictures that those tables name. Their decks may be too damaged to decode."""
        decks = self.db.execute("SELECT CAST(deck AS BLOB) FROM set_aside WHERE deck IS NOT NULL")
        return {name.decode() for (deck,) in decks for name in re.findall(rb'"asset":"(\w+)"', deck)}

    def profile(self, guest: str) -> Profile:
        """The one method that never blocks."""
        try:
            return msgspec.json.decode(self._profiles.get(guest, b"{}"), type=Profile)
        except rows.DAMAGE:
            return Profile()

    def update_profile(self, guest: str, **changes: object) -> None:
        profile = msgspec.json.encode(replace(self.profile(guest), **changes))
        if profile == self._profiles.get(guest):
            return
        with self.transaction():
            saved = self.db.execute("REPLACE INTO guests VALUES (?, ?)", (guest, profile))
            oldest = ((saved.lastrowid or 0) - MOST_GUESTS,)
            for (forgotten,) in self.db.execute("SELECT id FROM guests WHERE rowid <= ?", oldest).fetchall():
                self._profiles.pop(forgotten, None)
            self.db.execute("DELETE FROM guests WHERE rowid <= ?", oldest)
            self._profiles[guest] = profile

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"Can't open {self.path}: {error}. Mend that, or choose another folder with --data."
            ) from None
