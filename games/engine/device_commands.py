"""The commands for people who share a device, or who can't read."""

from collections.abc import Iterable

from games.engine import seating
from games.engine.narrow_table import NarrowTable
from games.engine.table_commands import TableCall, TableCheck, TableCommands
from games.kit.commands import Argument, Shortcut, given, must
from games.kit.settings import PRESET
from games.protocol.frames import Option
from games.protocol.requests import LONGEST_NAME, Reason, Refusal
from games.table.seat import Seat
from games.table.table import Table
from words import catalogues
from words.message import msg, plural

COMMANDS = TableCommands("people")
_TALKING: TableCheck = must(
    lambda table, _: not NarrowTable(table).typed, Reason("not_spoken", msg("That is only for tables that talk."))
)
_TEAMS = (
    msg("Foxes"),
    msg("Owls"),
    msg("Bears"),
    msg("Whales"),
    msg("Tigers"),
    msg("Frogs"),
    msg("Bees"),
    msg("Wolves"),
)
_TEAM_COUNTS = tuple(Option(str(count), plural("{count} team", "{count} teams", count)) for count in range(2, 9))


def _why_no_room(table: Table, adder: Seat) -> Reason | None:
    may_fill_an_empty_seat = adder.id == table.roster.host and any(seat.away for seat in table.seats)
    return None if may_fill_an_empty_seat else seating.why_no_seat(table)


@COMMANDS.define(
    "add_seat",
    msg("Add a player on this device"),
    _TALKING,
    _why_no_room,
    who="player",
    argument=Argument("text", msg("What is their name?"), limit=LONGEST_NAME),
    shortcut=Shortcut("o", msg("add a player here"), when="lobby"),
)
def _add_seat(call: TableCall) -> None:
    seating.add_to_device(call.table, call.seat, given(call.sent.text, "text"))


@COMMANDS.define(
    "class_teams",
    msg("Make the teams"),
    must(
        lambda table, _: table.settings.get(PRESET) == "class",
        Reason("no_crowd", msg("Teams are made when the game is for a class.")),
    ),
    who="host",
    when="lobby",
    argument=Argument("value", msg("How many teams? About five in each is best."), lambda table, _: _TEAM_COUNTS),
    shortcut=Shortcut("t", msg("make teams")),
)
def _class_teams(call: TableCall) -> None:
    """Each team is a seat on the teacher's device, with an animal's name. The teacher's own seat is the first."""
    table, teacher = call.table, call.seat
    count = str(given(call.sent.value, "value"))
    if count not in [option.id for option in _TEAM_COUNTS]:
        raise Refusal("bad_value", msg("Choose from 2 to 8 teams."))
    first, *rest = map(catalogues.language(teacher.language).say, _TEAMS[: int(count)])
    for seat in table.roster.sharing(teacher.id):
        if seat is not teacher:
            seating.remove(table, seat)
    if teacher.name != first:
        seating.rename(table, teacher, first)
    for name in rest:
        seating.add_to_device(table, teacher, name)


def _others_here(table: Table, me: Seat) -> Iterable[Option]:
    return (Option(seat.name, seat.name) for seat in table.roster.sharing(me.id) if seat is not me)


@COMMANDS.define(
    "pass_to",
    msg("Pass this device on"),
    must(
        lambda table, seat: table.roster.device_of(seat.id),
        Reason("bad_seat", msg("Nobody else plays on this device.")),
    ),
    argument=Argument("seat", msg("To whom?"), _others_here),
    shortcut=Shortcut("j", msg("pass it on"), when="lobby"),
)
def _pass_to(call: TableCall) -> None:
    """For something that is nobody's move, such as writing a secret phrase, or moving to another device."""
    seat = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    device = call.table.roster.device_of(call.seat.id)
    if device is None or seat.id not in device.seats:
        raise Refusal("bad_seat", msg("{name} does not play on this device.", name=seat.name))
    device.shown = seat.id
    device.handed_over = False
    device.chosen_in_step = call.table.clock.step


def _markable(table: Table, me: Seat) -> list[Seat]:
    return [seat for seat in table.seats if seat.human] if me.id == table.roster.host else table.roster.sharing(me.id)


def _reading_options(table: Table, me: Seat) -> Iterable[Option]:
    cannot, can = msg("{name} can't read yet"), msg("{name} can read")
    return (Option(seat.name, (cannot if seat.reads else can).filled(name=seat.name)) for seat in _markable(table, me))


@COMMANDS.define(
    "cannot_read",
    msg("Somebody can't read yet"),
    _TALKING,
    who="player",
    argument=Argument(
        "seat", msg("Their screen will speak to them, and they will never have to read a card."), _reading_options
    ),
)
def _cannot_read(call: TableCall) -> None:
    """It is turned off in the same way."""
    seat = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    if seat not in _markable(call.table, call.seat):
        raise Refusal("not_host", msg("Only the host can do that."))
    seat.reads = not seat.reads
