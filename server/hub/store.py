"""Saved tables and guests' profiles, in one SQLite file. Its methods block, so the hub uses a `StoreWriter`."""

import logging
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

import msgspec

from decks.model import Deck
from decks.pictures import PictureStore
from games.engine import snapshot, stories
from games.kit.piles import History
from games.kit.records import Album
from games.protocol.session import DisplayPreferences
from games.table import owners
from games.table.table import Table
from server.hub import albums, database, rows
from server.hub.database import StoreError
from server.hub.migrations.upgrade import FORMAT_VERSION, converted, delete_old_backups, upgrade

MOST_GUESTS = 5000
MOST_DEALS = 100_000

log = logging.getLogger(__name__)


class Profile(DisplayPreferences, frozen=True):
    name: str | None = None
    language: str | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pictures = PictureStore(path.with_name("pictures"))
        self._log_needs_wiping = False  # Something has been deleted, and SQLite's log still has a copy of it.
        self._after_commit: list[Callable[[], object]] = []
        with self._errors_as_cant_open():
            self.db = database.connect(path, FORMAT_VERSION)
            try:
                upgrade(self.db, path, self.pictures)
                self._log_was_wiped = database.wipe_log(self.db)
                # Kept in memory, oldest first, so that a guest's arrival never waits behind a sync.
                self._profiles = dict(self.db.execute("SELECT id, CAST(profile AS BLOB) FROM guests ORDER BY rowid"))
                self.standings = {guest: row[1:] for guest, row in albums.standings(self.db).items()}
                self.album_codes = {code for (code,) in self.db.execute("SELECT code FROM albums")}
                self.history = History(mark for (mark,) in self.db.execute("SELECT mark FROM dealt ORDER BY rowid"))
            except BaseException:
                self.db.close()
                raise

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """These can be nested. Only the outermost one commits, so all the writes share one sync."""
        if self.db.in_transaction:
            yield
            return
        self._after_commit = []
        try:
            with database.transaction(self.db):
                yield
            for update_memory in self._after_commit:
                update_memory()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from None
        if self._log_needs_wiping:
            self._log_needs_wiping = False
            self._log_was_wiped = database.wipe_log(self.db)

    def after_commit(self, update_memory: Callable[[], object]) -> None:
        self._after_commit.append(update_memory)

    def load(self) -> list[Table]:
        """Every table that loads. One that does not is set aside."""
        with self._errors_as_cant_open():
            found = rows.read_all(self.db)
        tables = []
        decks: dict[bytes, Deck] = {}
        for saved in found:
            try:
                tables.append(self._with_album_and_history(rows.decode(saved, decks)))
            except rows.DECODE_ERRORS as error:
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
            for mark in table.dealer.dealt_since(before.dealer if before else None):
                self._write_newest("dealt", (mark,), MOST_DEALS)
            if before and (table.album is not before.album or table.night.result != before.night.result):
                self._refresh_standings(albums.write_with_results(self.db, table, before))
            if before and _has_erased_something(before, table):
                self._log_needs_wiping = True

    def delete(self, table: Table) -> None:
        with self.transaction():
            rows.delete(self.db, table.code)
            albums.finish(self.db, owners.night_of(table))
            self._log_needs_wiping = True
        if not table.album.blank:
            self.album_codes.add(table.code)

    def delete_expired(self, now: float) -> None:
        with self.transaction():
            changes_before = self.db.total_changes
            self._refresh_standings(albums.delete_expired(self.db, now))
            deleted_something = self.db.total_changes > changes_before
            if deleted_something or not self._log_was_wiped:
                self._log_needs_wiping = True
        delete_old_backups(self.path, now)

    def take_story_out(self, night: str, story_id: str) -> None:
        """Only for an album whose table has closed. An open table is sent `events.TakeStoryOut` instead."""
        with self.transaction():
            if stored := albums.read(self.db, night):
                albums.write(self.db, stored._replace(album=stories.without(stored.album, story_id)))
            self._log_needs_wiping = True

    def delete_album(self, code: str) -> None:
        with self.transaction():
            self.db.execute("DELETE FROM albums WHERE code = ?", (code,))
            self._log_needs_wiping = True

    def delete_standings(self, guests: set[str]) -> None:
        with self.transaction():
            self.db.executemany("DELETE FROM results WHERE guest = ?", [(guest,) for guest in guests])
            self._refresh_standings(guests)
            self._log_needs_wiping = True

    def tables_set_aside(self) -> list[tuple[str, str]]:
        """Each one's code, and when it was set aside."""
        return self.db.execute("SELECT code, at FROM set_aside ORDER BY rowid").fetchall()

    def read_set_aside(self, code: str) -> Table | None:
        """The last table of this code to be set aside, if it can be read now."""
        query = "SELECT CAST(snapshot AS BLOB), CAST(deck AS BLOB), format FROM set_aside WHERE code = ? ORDER BY rowid"
        state, deck, saved_format = self.db.execute(query, (code,)).fetchall()[-1]
        try:
            saved = converted(rows.SavedTable(code, state, deck), saved_format, self.pictures)
            return self._with_album_and_history(rows.decode(saved, {}))
        except rows.DECODE_ERRORS:
            return None

    def delete_set_aside(self, code: str) -> None:
        with self.transaction():
            self.db.execute(
                "DELETE FROM set_aside WHERE rowid = (SELECT max(rowid) FROM set_aside WHERE code = ?)", (code,)
            )
            self._log_needs_wiping = True

    def archived_assets(self) -> set[str]:
        """The pictures in albums, set-aside tables and damaged files. They may not decode, so bytes are searched."""
        stored = self.db.execute(
            "SELECT CAST(deck AS BLOB) FROM set_aside WHERE deck NOT NULL"
            " UNION ALL SELECT CAST(snapshot AS BLOB) FROM set_aside WHERE snapshot NOT NULL"
            " UNION ALL SELECT CAST(album AS BLOB) FROM albums"
        )
        damaged = (file.read_bytes() for file in self.path.parent.glob(f"{self.path.name}.damaged-*"))
        blobs = chain((blob for (blob,) in stored), damaged)
        return {name.decode() for blob in blobs for name in re.findall(rb'"asset":"(\w+)"', blob)}

    def profile(self, guest: str) -> Profile:
        """Like `standings`, it is kept in memory, and never blocks."""
        try:
            return msgspec.json.decode(self._profiles.get(guest, b"{}"), type=Profile)
        except rows.DECODE_ERRORS:
            return Profile()

    def cache_profile(self, guest: str, profile: Profile) -> None:
        """Change a profile in memory only. `save_profile` writes it to the disk."""
        self._profiles.pop(guest, None)
        self._profiles[guest] = msgspec.json.encode(profile)
        if len(self._profiles) > MOST_GUESTS:
            del self._profiles[next(iter(self._profiles))]

    def save_profile(self, guest: str, profile: Profile) -> None:
        with self.transaction():
            self._write_newest("guests", (guest, msgspec.json.encode(profile)), MOST_GUESTS)

    def _write_newest(self, sql_table: str, row: tuple[object, ...], most: int) -> None:
        """Write a row as the newest in its SQL table, and delete the rows from before the last `most` writes."""
        placeholders = ", ".join("?" * len(row))
        cursor = self.db.execute(f"REPLACE INTO {sql_table} VALUES ({placeholders})", row)
        newest_id = cursor.lastrowid or 0
        self.db.execute(f"DELETE FROM {sql_table} WHERE rowid <= ?", (newest_id - most,))

    def _with_album_and_history(self, table: Table) -> Table:
        stored = albums.read(self.db, owners.night_of(table))
        table.album = stored.album if stored else Album()
        table.dealer.history = self.history
        return table

    def _refresh_standings(self, guests: set[str]) -> None:
        def refresh() -> None:
            fresh = {guest: row[1:] for guest, row in albums.standings(self.db, guests).items()}
            self.standings = {guest: row for guest, row in self.standings.items() if guest not in guests} | fresh

        if guests:
            self.after_commit(refresh)

    @contextmanager
    def _errors_as_cant_open(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"Can't open {self.path}: {error}. Mend that, or choose another folder with --data."
            ) from None


def _has_erased_something(before: Table, after: Table) -> bool:
    """Text is erased when a game ends, when a player leaves, and when a story or a written phrase is removed."""
    same_game = after.status == "playing" and after.night.games_started == before.night.games_started
    if before.status == "playing" and not same_game:
        return True
    if any(after.seat(seat.id) is None for seat in before.seats):
        return True
    if after.status == "lobby" and _size(after.between_games) < _size(before.between_games):
        return True
    return after.album is not before.album and not _story_ids(before.album) <= _story_ids(after.album)


def _size(state: object) -> int:
    return len(msgspec.json.encode(state))


def _story_ids(album: Album) -> set[tuple[str, str]]:
    return {*(("kept", story.id) for story in album.stories), *(("told", story.id) for story in album.told)}
