"""Who is let in: a guest who arrives, a TV, and somebody whom the host has removed."""

from msgspec import Struct

from games.engine import seating
from games.engine.names import clean_name, same_name, unique
from games.engine.registry import GAMES
from games.protocol.frames import Client
from games.protocol.requests import Refusal
from games.table.roster import Barred
from games.table.seat import Guessing, Seat
from games.table.table import Table
from words.message import msg

MOST_WATCHERS = 128
MOST_BARRED = 64
MOST_SCREENS = 64
_KEPT_OUT = msg("The host removed you from table {code}, and has not let you back in.")


class Arrive(Struct, frozen=True):
    name: str
    rejoin: str
    key: str | None = None
    client: Client = "app"
    watching: bool = False
    may_wait: bool = False  # If the table is full, watch until there is a seat.
    language: str = "en"
    owner_is_asleep: bool = False  # Their phone keeps their seat, but they may be gone for good.


def arrive(table: Table, arrival: Arrive) -> None:
    name = clean_name(arrival.name)
    empty_seat = next((seat for seat in table.seats if seat.away and same_name(seat.name, name)), None)
    name_is_barred = any(same_name(barred.name, name) for barred in table.roster.barred)
    is_barred = name_is_barred or _is_barred(table, arrival.key)
    if empty_seat and empty_seat.open_to_name and not (arrival.watching or is_barred):
        seating.give_seat(table, empty_seat, arrival.rejoin, arrival.key, arrival.client)
        return
    no_seat = seating.why_no_seat(table)
    willing_to_watch = arrival.watching or arrival.may_wait
    if no_seat and (table.roster.locked or not willing_to_watch):
        raise Refusal(*no_seat)
    if is_barred:
        raise Refusal("removed", _KEPT_OUT.filled(code=table.code))
    will_watch = arrival.watching or no_seat is not None
    if will_watch and len(table.roster.everyone) - len(table.seats) >= MOST_WATCHERS:
        crowded = msg("Table {code} has its limit of {most} spectators.", code=table.code, most=MOST_WATCHERS)
        raise Refusal("too_many_spectators", crowded)
    if not will_watch and (old_seat := _readmitted_seat(table, name, arrival.key)):
        _put_back(table, old_seat, name, arrival)
        return
    seat = seating.new_seat(table, name)
    if seat.name != name and empty_seat is None:
        table.chat.announce("name_taken", old=name, name=seat.name)
    seat.rejoin = arrival.rejoin
    seat.key = arrival.key
    seat.client = arrival.client
    seat.own_keys = [arrival.key] if arrival.key else []
    seat.language = arrival.language
    table.roster.recognise(seat)
    if empty_seat and not arrival.watching:
        seat.claimed_seat = empty_seat.id
    if will_watch:
        seat.guessing = table.roster.tallies.pop(seating.tally_name(seat), Guessing())
        seat.wants_seat = not arrival.watching
        table.chat.announce("watching" if arrival.watching else "no_room", name=seat.name)
    else:
        seating.sit(table, seat)


def _readmitted_seat(table: Table, name: str, key: str | None) -> Seat | None:
    """A seat is found by its key, or by its name if it had no key. If others here use the key, both must match."""
    possible = [seat for seat in table.roster.readmitted if key in seat.own_keys or not seat.own_keys]
    by_name = (seat for seat in possible if same_name(seat.name, name))
    by_key = (seat for seat in possible if seat.own_keys and not _is_in_use(table, key))
    return next(by_name, None) or next(by_key, None)


def _put_back(table: Table, old: Seat, name: str, arrival: Arrive) -> None:
    """The seat has the id that it had, and so its score and its wins."""
    table.roster.readmitted.remove(old)
    seat = Seat(old.id, unique(table, name), "watcher", language=arrival.language)
    seat.prompts_asked = old.prompts_asked
    seat.earlier_seats = old.earlier_seats
    table.roster.everyone.append(seat)
    seating.give_seat(table, seat, arrival.rejoin, arrival.key, arrival.client)
    was_in_this_game = table.roster.departed.pop(seat.id, None) is not None
    # An undo may have gone back to before they joined.
    has_a_score = table.match is not None and seat.id in GAMES[table.game].scores(table.match)
    seating.sit(table, seat, plays_at_once=was_in_this_game and has_a_score)


def _is_in_use(table: Table, key: str | None) -> bool:
    return any(seat.key == key for seat in table.roster.everyone)


def admit_screen(table: Table, key: str | None) -> None:
    """A TV takes no seat, so a new one is announced. Otherwise the players would not know that somebody can watch."""
    if _is_barred(table, key):
        raise Refusal("removed", _KEPT_OUT.filled(code=table.code))
    if key in table.roster.screens:
        return
    is_a_players_key = key and any(seat.key == key for seat in table.seats)
    if table.roster.locked and not is_a_players_key:
        raise Refusal(*seating.locked_out(table))
    others = [screen for screen in table.roster.screens if screen != (key or "")]
    table.roster.screens = [*others, key or ""][-MOST_SCREENS:]
    table.chat.announce("screen")


def _is_barred(table: Table, key: str | None) -> bool:
    return key is not None and any(barred.key == key for barred in table.roster.barred)


def lock(table: Table, host: Seat) -> None:
    table.roster.locked = True
    table.chat.announce("locked", host=host.name)


def bar(table: Table, seat: Seat) -> None:
    """Stop somebody who was removed from coming back. Their key is not barred if others here use it too."""
    key = None if _is_in_use(table, seat.key) else seat.key
    kept = Seat(seat.id, seat.name, seat.role, own_keys=seat.own_keys, earlier_seats=seat.earlier_seats)
    kept.prompts_asked = seat.prompts_asked
    barred = Barred(seat.name, key, None if seat.role == "watcher" else kept)
    table.roster.barred = [*table.roster.barred, barred][-MOST_BARRED:]


def readmit(table: Table, barred: Barred) -> None:
    table.roster.barred.remove(barred)
    if barred.seat:
        table.roster.readmitted = [*table.roster.readmitted, barred.seat][-MOST_BARRED:]
