"""Who is at the table: arrivals, names, bots, drops, returns and the host."""

import unicodedata
from itertools import count

from games.engine.registry import GAMES
from games.kit.table import BotMemory, Guessing, Seat, Table
from games.protocol.frames import Client
from games.protocol.requests import LONGEST_NAME, Refusal, within
from words.text import one_line

MOST_WATCHERS = 64
REGROUP_SECONDS = 60
_BOT_NAMES = ("Marge", "Otto", "Pixel", "Dot", "Gus", "Wanda", "Bolt", "Tilly")


def clean_name(name: str) -> str:
    name = one_line(name)
    if not _identity(name):
        raise Refusal("A name needs at least one visible character.")
    return within(LONGEST_NAME, name, "A name")


def same_name(one: str, other: str) -> bool:
    return _identity(one) == _identity(other)


def _identity(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] not in "ZC")


def _unique(table: Table, name: str) -> str:
    taken = {_identity(seat.name) for seat in table.everyone}
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return name if _identity(name) not in taken else next(n for n in numbered if _identity(n) not in taken)


def find_seat(table: Table, name: str) -> Seat:
    seat = next((seat for seat in table.everyone if same_name(seat.name, name)), None)
    if seat is None:
        raise Refusal(f"Nobody here is called '{one_line(name)}'.")
    return seat


def why_no_seat(table: Table) -> str | None:
    capacity = GAMES[table.game].capacity(table.settings)
    if table.locked:
        return f"Table {table.code} is locked by its host."
    if len(table.seats) >= capacity:
        return f"Table {table.code} is full: it seats {capacity}."
    return None


def arrive(table: Table, name: str, rejoin: str, key: str | None, client: Client, watching: bool) -> None:
    if watching and table.locked:
        raise Refusal(why_no_seat(table))
    if watching and len(table.everyone) - len(table.seats) >= MOST_WATCHERS:
        raise Refusal(f"Table {table.code} has its limit of {MOST_WATCHERS} spectators.")
    seat = _add(table, clean_name(name))
    seat.rejoin, seat.key, seat.client = rejoin, key, client
    if watching:
        seat.guessing = Guessing()
        table.announce(f"{seat.name} is watching.")
    else:
        sit(table, seat)


def sit(table: Table, seat: Seat) -> None:
    if reason := why_no_seat(table):
        raise Refusal(reason)
    seat.role = "player" if table.status == "lobby" else "waiting"
    seat.guessing = None
    table.everyone.remove(seat)
    table.everyone.append(seat)
    table.announce(f"{seat.name} sat down{', and plays from the next round' * (table.status == 'playing')}.")


def add_bot(table: Table) -> None:
    capacity = GAMES[table.game].capacity(table.settings)
    if len(table.seats) >= capacity:
        raise Refusal(f"Too many bots: this table seats {capacity}, bots included.")
    bots = sum(not seat.human for seat in table.seats)
    names = [f"{name} bot" for name in _BOT_NAMES]
    free = [name for name in names if _unique(table, name) == name]
    seat = _add(table, free[0] if free else names[bots % len(names)])
    seat.role, seat.mind = "player", BotMemory()


def _add(table: Table, name: str) -> Seat:
    seat = Seat(table.next_seat, _unique(table, name), "watcher")
    table.next_seat += 1
    table.everyone.append(seat)
    return seat


def drop(table: Table, seat: Seat) -> None:
    was_away = seat.away
    _disconnect(table, seat)
    if seat.away and not was_away:
        table.announce(f"{seat.name} is away.")


def drop_everyone(table: Table) -> None:
    if table.attended:
        table.announce("The server was restarted. Nothing was lost.")
    for seat in list(table.everyone):
        _disconnect(table, seat)


def _disconnect(table: Table, seat: Seat) -> None:
    """A player's seat is kept; a spectator has none to keep."""
    if seat.role == "watcher":
        table.everyone.remove(seat)
    elif seat.human and not seat.away:
        seat.grace = table.grace


def come_back(table: Table, seat: Seat, key: str | None, client: Client) -> None:
    if seat.away:
        table.announce(f"{seat.name} is back.")
    seat.grace, seat.key, seat.client = None, key or seat.key, client


def remove(table: Table, seat: Seat, news: str) -> None:
    table.everyone.remove(seat)
    if table.status == "lobby":
        table.written = [phrase for phrase in table.written if phrase.author != seat.id]
    elif seat.role == "player":
        table.departed[seat.id] = seat.name
    if seat.id == table.host:
        table.host = None
    table.announce(news)


def keep_a_host(table: Table, after: list[int]) -> None:
    """If the host has left or stayed away, the next seat that is here hosts. `after` is the order from theirs."""
    if table.host is not None and table.active(table.host):
        return
    rank = {seat_id: place for place, seat_id in enumerate(after)}
    people = [seat for seat in table.seats if seat.human and (table.host is None or not seat.away)]
    if people:
        heir = min(people, key=lambda seat: (seat.away, rank.get(seat.id, len(rank))))
        table.host = heir.id
        if after:
            table.announce(f"{heir.name} is now the host.")


def note_attendance(table: Table) -> None:
    """When the room empties the clocks stop, and they give everyone time to get back."""
    if table.attended:
        table.deserted_at = None
    elif table.deserted_at is None:
        table.deserted_at = table.wall
        table.regroup = REGROUP_SECONDS if table.status == "playing" else 0
    if not any(seat.away and not seat.gone for seat in table.players):
        table.regroup = 0
