"""The store's formats in order, and upgrading an old file one format at a time."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from decks.files import delete_unfinished, written_whole
from decks.model import DeckError
from decks.pictures import PictureStore
from server.hub import database, rows
from server.hub.database import StoreError
from server.hub.migrations import format_1, format_2, format_3, format_4, format_5, format_6, format_7

BACKUPS_KEPT = 7 * 24 * 60 * 60  # Seconds.

log = logging.getLogger(__name__)


class Step(NamedTuple):
    """A step works on plain JSON, never on the classes that read it, because those go on changing."""

    schema: tuple[str, ...]
    convert: Callable[[Any, Any, PictureStore], None] = lambda table, deck, pictures: None  # In place.
    convert_albums: Callable[[sqlite3.Connection], None] = lambda db: None  # Once the tables have been converted.


STEPS = (
    Step(format_1.SCHEMA),
    Step(format_2.SCHEMA, format_2.convert),
    Step(format_3.SCHEMA, format_3.convert),
    Step(format_4.SCHEMA),
    Step(format_5.SCHEMA, format_5.convert, format_5.convert_albums),
    Step(format_6.SCHEMA, format_6.convert),
    Step(format_7.SCHEMA, format_7.convert),
)
FORMAT_VERSION = len(STEPS)


def upgrade(db: sqlite3.Connection, path: Path, pictures: PictureStore) -> None:
    """All in one transaction, so a failure or a kill leaves the file as its own release wrote it."""
    old_format = database.format_of(db)
    if old_format == FORMAT_VERSION:
        return
    backup = path.with_name(f"{path.name}.format-{old_format}.backup")
    try:
        if old_format:
            _back_up(db, backup)
        with database.transaction(db):
            for step in STEPS[old_format:]:
                for statement in step.schema:
                    db.execute(statement)
            for saved in rows.read_all(db):
                _upgrade_table(db, saved, old_format, pictures)
            for step in STEPS[old_format:]:
                step.convert_albums(db)
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    except Exception as error:
        if not old_format:
            raise
        # Any other error's message might quote a card or a story, so only its type is shown.
        cause = error if isinstance(error, sqlite3.Error | OSError | DeckError) else type(error).__name__
        raise StoreError(
            f"Can't upgrade {path} from format {old_format}: {str(cause).rstrip('.')}."
            " It is unchanged, and the release that wrote it still opens it."
        ) from error
    if old_format:
        log.info("%s is upgraded to format %d. For a week, the old one is %s.", path.name, FORMAT_VERSION, backup.name)


def delete_old_backups(path: Path, now: float) -> None:
    """Backups must not stay for ever, because they contain stories that players may have erased since."""
    for backup in path.parent.glob(f"{path.name}.format-*.backup"):
        with suppress(OSError):  # It is tried again in an hour.
            if backup.stat().st_mtime <= now - BACKUPS_KEPT:
                backup.unlink()
                log.info("%s is a week old, and is deleted.", backup.name)


def converted(saved: rows.SavedTable, saved_format: int, pictures: PictureStore) -> rows.SavedTable:
    table = msgspec.json.decode(saved.snapshot)
    deck = msgspec.json.decode(saved.deck or b"null")
    for step in STEPS[saved_format:]:
        step.convert(table, deck, pictures)
    return rows.SavedTable(saved.code, msgspec.json.encode(table), None if deck is None else msgspec.json.encode(deck))


def _back_up(db: sqlite3.Connection, backup: Path) -> None:
    delete_unfinished(backup.parent)
    with written_whole(backup) as empty, closing(sqlite3.connect(empty)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # No journal is needed: an unfinished backup is never used.
        db.backup(copy)


def _upgrade_table(db: sqlite3.Connection, saved: rows.SavedTable, saved_format: int, pictures: PictureStore) -> None:
    try:
        new = converted(saved, saved_format, pictures)
        rows.decode(new, {})
    except rows.DECODE_ERRORS as error:
        log.error("Table %s is damaged (%s), and is set aside.", saved.code, type(error).__name__)
        rows.set_aside(db, saved.code, saved_format)
    else:
        rows.write_state(db, new.code, new.snapshot)
        rows.write_deck(db, new.code, new.deck)
