"""The SQL for albums and guests' results. These stay in the store after their table has closed."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.kit.records import Album
from games.table import owners
from games.table.table import Table

DAY = 24 * 60 * 60
KEPT_FOR = 365 * DAY


class StoredAlbum(NamedTuple):
    night: str
    code: str
    at: float  # When it last changed at its table.
    album: Album

    @property
    def date(self) -> str:
        """The day on which its first game ended."""
        return _day(self.album.games[0].ended_at if self.album.games else self.at)

    @property
    def kept_until(self) -> str:
        return _day(self.at + KEPT_FOR)


def _day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def read(db: sqlite3.Connection, night: str) -> StoredAlbum | None:
    row = db.execute("SELECT code, at, CAST(album AS BLOB) FROM albums WHERE night = ?", (night,)).fetchone()
    return StoredAlbum(night, row[0], row[1], msgspec.json.decode(row[2], type=Album)) if row else None


def write(db: sqlite3.Connection, stored: StoredAlbum) -> None:
    """The claims have their own column, so that a guest's albums can be found without decoding every album."""
    claims = " ".join(claim for owner in stored.album.owners for claim in owner.claims)
    row = stored.night, stored.code, stored.at, claims, msgspec.json.encode(stored.album)
    db.execute("REPLACE INTO albums (night, code, at, claims, album) VALUES (?, ?, ?, ?, ?)", row)


def write_with_results(db: sqlite3.Connection, table: Table, before: Table) -> set[str]:
    """Save a table's album and results. Returns the guests whose standings have changed."""
    night = owners.night_of(table)
    album = table.album
    write(db, StoredAlbum(night, table.code, table.clock.changed_at, album))
    added = [game for game in album.games if game not in before.album.games]
    undone = []
    old_result = before.night.result
    # Both an undo and the start of the next game change `result`. Only the second counts the old game as finished.
    if old_result and old_result != table.night.result and old_result.number > table.night.games_finished:
        undone.append(old_result)
    for game in (*undone, *added):
        db.execute("DELETE FROM results WHERE night = ? AND game = ?", (night, game.number))
    for game in added:
        results = [
            (each.guest, night, game.number, each.name, each.won, game.ended_at)
            for each in game.finishers
            if each.guest
        ]
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", results)
    return {each.guest for game in (*added, *undone) for each in game.finishers if each.guest}


def finish(db: sqlite3.Connection, night: str) -> None:
    """When a table closes, delete the stories that nobody put in its album. If the album is blank, delete it too."""
    stored = read(db, night)
    if stored is None or stored.album.blank:
        db.execute("DELETE FROM albums WHERE night = ?", (night,))
    else:
        write(db, stored._replace(album=replace(stored.album, told=())))


def read_claimed(db: sqlite3.Connection, claim_to: Callable[[str], str], now: float) -> list[StoredAlbum]:
    """The part of each album that one guest may see, newest first. `claim_to` makes their claim from a table code."""
    rows = db.execute("SELECT night, code, claims FROM albums WHERE at > ? ORDER BY at DESC", (now - KEPT_FOR,))
    found = _read_each(db, [night for night, code, claims in rows if claim_to(code) in claims])
    shares = (each._replace(album=owners.share_of(each.album, {claim_to(each.code)})) for each in found)
    return [each for each in shares if not each.album.blank]


def read_all(db: sqlite3.Connection) -> list[StoredAlbum]:
    """The newest first."""
    return _read_each(db, [night for (night,) in db.execute("SELECT night FROM albums ORDER BY at DESC")])


def _read_each(db: sqlite3.Connection, nights: list[str]) -> list[StoredAlbum]:
    found = (read(db, night) for night in nights)
    return [stored for stored in found if stored and not stored.album.blank]


def delete_expired(db: sqlite3.Connection, now: float) -> set[str]:
    """Delete expired albums and results. Returns the guests whose standings have changed."""
    db.execute("DELETE FROM albums WHERE at <= ? AND code NOT IN (SELECT code FROM tables)", (now - KEPT_FOR,))
    guests = {guest for (guest,) in db.execute("SELECT guest FROM results WHERE at <= ?", (now - KEPT_FOR,))}
    db.execute("DELETE FROM results WHERE at <= ?", (now - KEPT_FOR,))
    return guests


def standings(db: sqlite3.Connection, guests: Iterable[str] | None = None) -> dict[str, tuple[str, int, int]]:
    """Each guest's latest name, wins and games. With no guests named, everybody's."""
    query = "SELECT guest, name, sum(won), count(*), max(at) FROM results {} GROUP BY guest"
    if guests is None:
        rows = db.execute(query.format("")).fetchall()
    else:
        rows = [row for guest in guests for row in db.execute(query.format("WHERE guest = ?"), (guest,))]
    return {guest: (name, wins, games) for guest, name, wins, games, _ in rows}
