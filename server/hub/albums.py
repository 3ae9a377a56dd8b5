"""What outlasts a table in the store: its night's album, and its guests' results."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256

import msgspec

from games.kit.records import Album
from games.kit.table import Table

DAY = 24 * 60 * 60
ALBUMS_KEPT, RESULTS_KEPT = 30 * DAY, 365 * DAY


def read(db: sqlite3.Connection, table: Table) -> Album:
    row = db.execute("SELECT CAST(album AS BLOB) FROM albums WHERE night = ?", (_night(table),)).fetchone()
    return msgspec.json.decode(row[0], type=Album) if row else Album()


def write(db: sqlite3.Connection, table: Table, before: Table) -> set[str]:
    """Gives the guests whose standings this has changed."""
    night, album = _night(table), table.album
    db.execute("DELETE FROM albums WHERE night = ?", (night,))
    if album != Album():
        row = night, table.code, table.changed_at, msgspec.json.encode(album)
        db.execute("INSERT INTO albums (night, code, at, album) VALUES (?, ?, ?, ?)", row)
    added = [game for game in album.games if game not in before.album.games]
    # A game stops being `result` when the next one opens too, but by then it is counted in `games`.
    undone = [game for game in (before.result,) if game and game != table.result and game.number > table.games]
    for game in (*undone, *added):
        db.execute("DELETE FROM results WHERE night = ? AND game = ?", (night, game.number))
    for game in added:
        results = [(f.guest, night, game.number, f.name, f.won, game.ended_at) for f in game.finishers if f.guest]
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", results)
    return {each.guest for game in (*added, *undone) for each in game.finishers if each.guest}


def leave_to_its_seats(db: sqlite3.Connection, table: Table) -> None:
    """The table is closing. Its album can still be had by its seats, if there are any left."""
    claims = [seat.rejoin for seat in table.seats] + [claim_by_key(table.code, s.key) for s in table.seats if s.key]
    if tokens := " ".join(_digest(claim) for claim in claims if claim):
        db.execute("UPDATE albums SET tokens = ? WHERE night = ?", (tokens, _night(table)))
    else:
        db.execute("DELETE FROM albums WHERE night = ?", (_night(table),))


def claim_by_key(code: str, key: str) -> str:
    """In capitals, so that no token, which is read in lower case, can pass for it."""
    return f"KEY {code} {key}"


def find(db: sqlite3.Connection, claim: str, now: float) -> tuple[str, Album] | None:
    """A closed table's code and album, by one of its seats' tokens or keys."""
    query = "SELECT code, CAST(album AS BLOB) FROM albums WHERE instr(tokens, ?) AND at > ?"
    row = db.execute(query, (_digest(claim), now - ALBUMS_KEPT)).fetchone()
    return (row[0], msgspec.json.decode(row[1], type=Album)) if row else None


def forget_old(db: sqlite3.Connection, now: float) -> set[str]:
    """Gives the guests whose standings this has changed."""
    db.execute("DELETE FROM albums WHERE at <= ? AND code NOT IN (SELECT code FROM tables)", (now - ALBUMS_KEPT,))
    guests = {guest for (guest,) in db.execute("SELECT guest FROM results WHERE at <= ?", (now - RESULTS_KEPT,))}
    db.execute("DELETE FROM results WHERE at <= ?", (now - RESULTS_KEPT,))
    return guests


def listed(db: sqlite3.Connection) -> list[tuple[str, float, Album]]:
    """Each album's code, and when it last changed."""
    rows = db.execute("SELECT code, at, CAST(album AS BLOB) FROM albums ORDER BY at DESC")
    return [(code, at, msgspec.json.decode(album, type=Album)) for code, at, album in rows]


def standings(db: sqlite3.Connection, guests: Iterable[str] | None = None) -> dict[str, tuple[str, int, int]]:
    """Each guest's latest name, wins and games. With no guests named, everybody's."""
    query = "SELECT guest, name, sum(won), count(*), max(at) FROM results {} GROUP BY guest"
    if guests is None:
        rows = db.execute(query.format("")).fetchall()
    else:
        rows = [row for guest in guests for row in db.execute(query.format("WHERE guest = ?"), (guest,))]
    return {guest: (name, wins, games) for guest, name, wins, games, _ in rows}


def _night(table: Table) -> str:
    """Codes come round again, and seeds do not."""
    return _digest(table.dealer.seed + " night")


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]
