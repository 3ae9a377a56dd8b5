"""The commands that every table has for its people."""

from collections.abc import Iterable

from games.engine import admission, hosting, rules, seating, stories
from games.engine.names import same_name
from games.engine.narrow_table import NarrowTable
from games.engine.registry import contributions_of
from games.engine.table_commands import TableCall, TableCheck, TableCommands
from games.kit.commands import Argument, Shortcut, given, must
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_NAME, Reason, Refusal
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg

FOR_PEOPLE = TableCommands("people")

# A new name is announced to everyone, so a muted player could use one to give away a secret.
_UNMUTED: TableCheck = must(
    lambda table, seat: not rules.is_muted(table, seat.id),
    Reason("not_your_move", msg("That has to wait until the verdict.")),
)
_A_SEAT_IS_CLAIMED: TableCheck = must(
    lambda table, _: seating.claimed_seats(table), Reason("unknown_seat", msg("Nobody has asked for a seat back."))
)
_REALLY_REMOVE = Prompt(
    "confirm",
    msg(
        "They stay out until you let them back in. Their photos, phrases and stories are deleted, except those in"
        " the album. Remove them?"
    ),
    options=(Option("yes", msg("Yes")), Option("lock", msg("Yes, and lock the table"))),
)


def _options(seats: Iterable[Seat]) -> Iterable[Option]:
    return (Option(seat.name, seat.name) for seat in seats)


def _empty_seats(table: Table, _: Seat) -> Iterable[Option]:
    claimed = seating.claimed_seats(table)
    return _options([*claimed, *(seat for seat in table.seats if seat.away and seat not in claimed)])


@FOR_PEOPLE.define(
    "give_back",
    msg("Yes, give the seat back"),
    _A_SEAT_IS_CLAIMED,
    who="host",
    shortcut=Shortcut("y", msg("give it back")),
)
def _give_back(call: TableCall) -> None:
    _give_seat_back(call, seating.claimed_seats(call.table)[0])


@FOR_PEOPLE.define(
    "keep_seat",
    msg("No, it is somebody else"),
    _A_SEAT_IS_CLAIMED,
    who="host",
    shortcut=Shortcut("n", msg("it's not them")),
)
def _reject_claims(call: TableCall) -> None:
    for seat in call.table.roster.everyone:
        seat.claimed_seat = None


@FOR_PEOPLE.define(
    "reseat", msg("Give a seat back"), who="host", argument=Argument("seat", msg("Whose seat?"), _empty_seats)
)
def _reseat(call: TableCall) -> None:
    _give_seat_back(call, seating.find_seat(call.table, given(call.sent.seat, "seat")))


def _give_seat_back(call: TableCall, seat: Seat) -> None:
    """Give it to whoever has joined under its name. If nobody has, it goes to the next person who does."""
    table = call.table
    if not seat.away:
        raise Refusal("bad_seat", msg("{name} is not away.", name=seat.name))
    claimant = next(
        (other for other in table.roster.everyone if other.claimed_seat == seat.id and not other.away), None
    )
    if claimant:
        for game in table.between_games:
            contributions_of(game).move_cards(NarrowTable(table), claimant.id, seat.id)
        stories.move_told(table, claimant.id, seat.id)
        seating.remove(table, claimant)
        seating.give_seat(table, seat, claimant.rejoin, claimant.key, claimant.client)
        seat.first_line = claimant.first_line
    seat.open_to_name = claimant is None
    table.chat.announce("reseated" if claimant else "seat_opened", host=call.seat.name, name=seat.name)


def _removable(table: Table, me: Seat) -> Iterable[Option]:
    return _options(seat for seat in table.roster.everyone if seat is not me and owners.may_remove(table, seat))


@FOR_PEOPLE.define(
    "kick",
    msg("Remove someone"),
    who="host",
    argument=Argument("seat", msg("Remove whom?"), _removable),
    confirm=lambda table: _REALLY_REMOVE,
)
def _kick(call: TableCall) -> None:
    seat = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    if seat is call.seat:
        raise Refusal("bad_seat", msg("You can't remove yourself: leave instead."))
    if not owners.may_remove(call.table, seat):
        raise Refusal("bad_seat", msg("The table is {name}'s, and you only host while they are away.", name=seat.name))
    seating.remove(call.table, seat)
    call.table.chat.announce("removed", host=call.seat.name, name=seat.name)
    if seat.human:
        admission.bar(call.table, seat)
    if call.sent.value == "lock":
        admission.lock(call.table, call.seat)


def _barred_names(table: Table, _: Seat) -> Iterable[Option]:
    return (Option(barred.name, barred.name) for barred in table.roster.barred)


@FOR_PEOPLE.define(
    "readmit",
    msg("Let someone back in"),
    who="host",
    argument=Argument("seat", msg("Let whom back in?"), _barred_names),
)
def _readmit(call: TableCall) -> None:
    table = call.table
    name = given(call.sent.seat, "seat")
    matching = [barred for barred in table.roster.barred if same_name(barred.name, name)]
    if not matching:
        raise Refusal("unknown_seat", msg("Nobody of that name is being kept out."))
    for barred in matching:
        admission.readmit(table, barred)
    table.chat.announce("readmitted", host=call.seat.name, name=matching[0].name)


@FOR_PEOPLE.define(
    "order",
    msg("Reorder the seats"),
    who="host",
    argument=Argument(
        "seats", msg("Pick the seats in clockwise order."), lambda table, _: _options(table.seats), "choices"
    ),
)
def _order(call: TableCall) -> None:
    table = call.table
    named = [seating.find_seat(table, name).id for name in given(call.sent.seats, "seats")]
    if len(set(named)) < len(named):
        raise Refusal("bad_seat", msg("A seat is named twice in that order."))
    table.roster.everyone.sort(key=lambda seat: named.index(seat.id) if seat.id in named else len(named))
    if table.status == "playing":
        table.chat.announce("reordered")


def _can_host(seat: Seat) -> bool:
    return seat.human and not seat.away and seat.role != "watcher"


def _possible_hosts(table: Table, me: Seat) -> Iterable[Option]:
    return _options(seat for seat in table.roster.everyone if seat is not me and _can_host(seat))


@FOR_PEOPLE.define(
    "host",
    msg("Choose a new host"),
    who="host",
    argument=Argument("seat", msg("Who is the new host?"), _possible_hosts),
)
def _host(call: TableCall) -> None:
    new_host = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    if not _can_host(new_host):
        raise Refusal(
            "bad_seat",
            msg("{name} can't host. The host must be a player who is connected, and not a bot.", name=new_host.name),
        )
    hosting.hand_over(call.table, call.seat, new_host)


@FOR_PEOPLE.define(
    "rename",
    msg("Change your name"),
    _UNMUTED,
    argument=Argument("text", msg("What is your name?"), limit=LONGEST_NAME),
)
def _rename(call: TableCall) -> None:
    seating.rename(call.table, call.seat, given(call.sent.text, "text"))


@FOR_PEOPLE.define("here", None)
def _here(call: TableCall) -> None:
    """Any command brings an idle player back. This one does nothing else."""


@FOR_PEOPLE.define("leave", None)
def _leave(call: TableCall) -> None:
    seating.remove(call.table, call.seat)
    call.table.chat.announce("left", name=call.seat.name)
