"""Who is at the table: seats, bots, drops, returns and departures."""

from games.engine import hosting, results, stories
from games.engine.names import clean_name, same_name, unique
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES, contributions_of
from games.kit.bots import BotMemory
from games.protocol.frames import EMBLEMS, Client
from games.protocol.requests import Reason, Refusal
from games.table import owners
from games.table.roster import Device
from games.table.seat import Seat
from games.table.table import Table
from words.message import Message, msg
from words.text import excerpt

MOST_TALLIES = 64
REGROUP_SECONDS = 60
_BOT_NAMES = ("Marge", "Otto", "Pixel", "Dot", "Gus", "Wanda", "Bolt", "Tilly")
_NAME_TAKEN = msg("Somebody here is already called '{name}'.")


def find_seat(table: Table, name: str) -> Seat:
    seat = next((seat for seat in table.roster.everyone if same_name(seat.name, name)), None)
    if seat is None:
        raise Refusal("unknown_seat", msg("Nobody here is called '{name}'.", name=excerpt(name)))
    return seat


def why_no_seat(table: Table) -> Reason | None:
    capacity = GAMES[table.game].capacity(table.settings)
    if table.roster.locked:
        return locked_out(table)
    if len(table.seats) >= capacity:
        return Reason("table_full", msg("Table {code} is full: it seats {seats}.", code=table.code, seats=capacity))
    return None


def tally_name(seat: Seat) -> str:
    return f"{seat.key or ''} {seat.name.casefold()}"


def locked_out(table: Table) -> Reason:
    return Reason("table_locked", msg("Table {code} is locked by its host.", code=table.code))


def claimed_seats(table: Table) -> list[Seat]:
    """The empty seats that may belong to somebody here, who gave the seat's name when they joined."""
    claims = {seat.claimed_seat for seat in table.roster.everyone if not seat.away}
    return [seat for seat in table.seats if seat.id in claims and seat.away]


def give_seat(table: Table, seat: Seat, rejoin: str | None, key: str | None, client: Client | None) -> None:
    """Give an empty seat to somebody new. Its old token no longer finds it, and nor do a guest's old keys."""
    table.roster.take_off_its_device(seat.id)
    seat.rejoin = rejoin
    seat.key = None
    seat.moving_link = None
    seat.first_line = table.chat.count + 1
    if seat.id == table.roster.owner and seat.own_keys:  # The owner keeps their keys, so that they can take it back.
        seat.borrowers = [key]
    else:
        seat.own_keys = [key] if key else []
        seat.borrowers = []
    come_back(table, seat, key, client)


def rename(table: Table, seat: Seat, name: str) -> None:
    name = clean_name(name)
    if any(other is not seat and same_name(other.name, name) for other in table.roster.everyone):
        raise Refusal("bad_name", _NAME_TAKEN.filled(name=name))
    for other in table.seats:  # A bot remembers each phrase under its speaker's name.
        if other.bot and seat.name in other.bot.heard:
            other.bot.heard[name] = other.bot.heard.pop(seat.name)
    table.chat.announce("renamed", old=seat.name, name=name)
    results.rename(table, seat, name)
    seat.name = name


def note_timeout(table: Table, seat: Seat) -> None:
    seat.timeouts += 1
    if seat.idle:
        table.chat.announce("idle", name=seat.name)


def mark_present(table: Table, seat: Seat) -> None:
    """The person in this seat has done something, so they are not idle."""
    if seat.idle and table.status == "playing":
        table.chat.announce("back", name=seat.name)
    seat.timeouts = 0
    hosting.restore_if_owner(table, seat)


def sit(table: Table, seat: Seat, plays_at_once: bool = False) -> None:
    seat.emblem = _free_emblem(table)
    seat.role = "player" if table.status == "lobby" or plays_at_once else "waiting"
    seat.guessing = None
    seat.wants_seat = False
    table.roster.awaits_first_guest = False
    table.roster.everyone.remove(seat)
    table.roster.everyone.append(seat)
    late = table.status == "playing" and not plays_at_once
    table.chat.announce("sat_down_late" if late else "sat_down", name=seat.name)


def why_no_bot(table: Table) -> Reason | None:
    capacity = GAMES[table.game].capacity(table.settings)
    if len(table.seats) >= capacity:
        return Reason("table_full", msg("Too many bots: this table seats {seats}, bots included.", seats=capacity))
    return None


def add_bot(table: Table) -> None:
    if reason := why_no_bot(table):
        raise Refusal(*reason)
    bots = sum(not seat.human for seat in table.seats)
    names = [f"{name} bot" for name in _BOT_NAMES]
    free = [name for name in names if unique(table, name) == name]
    seat = new_seat(table, free[0] if free else names[bots % len(names)])
    seat.emblem = _free_emblem(table)
    seat.role = "player"
    seat.bot = BotMemory()


def add_to_device(table: Table, adder: Seat, name: str) -> None:
    """Seat somebody on the adder's device. The host may also bring an empty seat there, but not the owner's."""
    name = clean_name(name)
    seat = next((seat for seat in table.roster.everyone if same_name(seat.name, name)), None)
    if seat and not (seat.away and adder.id == table.roster.host and owners.may_remove(table, seat)):
        raise Refusal("bad_name", _NAME_TAKEN.filled(name=name))
    if any(same_name(barred.name, name) for barred in table.roster.barred):
        raise Refusal("removed", msg("The host has removed {name}.", name=name))
    if seat is None:
        if reason := why_no_seat(table):
            raise Refusal(*reason)
        seat = new_seat(table, name)
        sit(table, seat)
    if adder.key:  # This is another person, so they have not seen what the key's other seats have.
        table.roster.seats_by_key.setdefault(adder.key, []).append(seat.id)
    give_seat(table, seat, owners.new_token(table, seat), adder.key, adder.client)
    seat.language = adder.language
    seat.first_line = adder.first_line
    seat.met_owner = adder.met_owner
    device = table.roster.device_of(adder.id)
    if device is None:
        device = Device([adder.id], adder.id, handed_over=True)
        table.roster.devices.append(device)
    device.seats.append(seat.id)


def _free_emblem(table: Table) -> int:
    return min(set(range(EMBLEMS)) - {seat.emblem for seat in table.seats}, default=0)


def new_seat(table: Table, name: str) -> Seat:
    seat = Seat(table.roster.next_id, unique(table, name), "watcher", first_line=table.chat.count + 1)
    table.roster.next_id += 1
    table.roster.everyone.append(seat)
    return seat


def drop(table: Table, seat: Seat) -> None:
    was_away = seat.away
    _disconnect(table, seat)
    if seat.away and not was_away:
        table.chat.announce("away", name=seat.name)


def drop_everyone(table: Table) -> None:
    if table.roster.attended:
        table.chat.announce("server_restarted")
    for seat in list(table.roster.everyone):
        _disconnect(table, seat)


def _disconnect(table: Table, seat: Seat) -> None:
    """A player's seat is kept. A spectator has none, but their tally is."""
    seat.photos_coming = 0
    if seat.role == "watcher":
        remove(table, seat)
        if seat.guessing and (seat.guessing.made or seat.guessing.pending):
            tallies = [*table.roster.tallies.items(), (tally_name(seat), seat.guessing)]
            table.roster.tallies = dict(tallies[-MOST_TALLIES:])
    elif seat.human and not seat.away:
        seat.reconnect_seconds_left = table.clock.reconnect_seconds


def come_back(table: Table, seat: Seat, key: str | None, client: Client | None) -> None:
    if seat.away:
        table.chat.announce("back", name=seat.name)
    seat.reconnect_seconds_left = None
    seat.key = key or seat.key
    seat.client = client
    seat.timeouts = 0
    seat.open_to_name = False
    hosting.restore_if_owner(table, seat)
    for other in table.roster.everyone:
        if other.claimed_seat == seat.id:
            other.claimed_seat = None
    if key and seat.id not in table.roster.seats_by_key.get(key, ()):
        table.roster.recognise(seat)


def remove(table: Table, seat: Seat) -> None:
    table.roster.everyone.remove(seat)
    table.roster.take_off_its_device(seat.id)
    if table.status != "lobby" and seat.role == "player":
        table.roster.departed[seat.id] = seat.name
    if seat.id == table.roster.host:
        table.roster.host = None
    if seat.id == table.roster.owner:
        table.roster.owner = None
    if seat.role != "watcher":
        stories.erase_told(table, lambda story: story.seat == seat.id)
        for game in table.between_games:
            contributions_of(game).remove_cards_of(NarrowTable(table), seat.id)
    forget_old_seats(table)


def lost_by_leaving(table: Table, seat: Seat) -> list[Message]:
    lost = [contributions_of(game).leaving_warning(NarrowTable(table), seat.id) for game in table.between_games]
    if stories.unkept(table, seat.id):
        lost.append(msg("Your stories that are not in the album will be deleted, so first choose any that you want."))
    return [warning for warning in lost if warning]


def forget_old_seats(table: Table) -> None:
    """Old seats are remembered only to protect secrets. So forget those that are not here, and were not in the game."""
    known = {*(seat.id for seat in table.roster.everyone), *table.roster.departed}
    by_key = {key: [seat for seat in had if seat in known] for key, had in table.roster.seats_by_key.items()}
    table.roster.seats_by_key = {key: had for key, had in by_key.items() if had}
    for seat in table.roster.everyone:
        seat.earlier_seats = [other for other in seat.earlier_seats if other in known]


def note_attendance(table: Table) -> None:
    """The clocks stop when the last person drops. Once one is back, they stay stopped a while, for the others."""
    if table.roster.attended:
        table.clock.deserted_at = None
    elif table.clock.deserted_at is None:
        table.clock.deserted_at = table.clock.changed_at
        table.clock.regroup_seconds = REGROUP_SECONDS if table.status == "playing" else 0
    if not any(seat.away and not seat.gone for seat in table.players):
        table.clock.regroup_seconds = 0
