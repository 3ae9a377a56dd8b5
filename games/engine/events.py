"""The one way that a table changes: `apply(table, event, now, catalog)` gives a new table."""

from collections.abc import Mapping

from msgspec import Struct

from decks.library.catalog import Catalog
from games.engine import clock, commands, lobby, play, seating, snapshot
from games.engine.registry import GAMES, find_game
from games.kit.dealer import Dealer
from games.kit.game import clockwise_from
from games.kit.table import Seat, Table
from games.protocol.frames import Client
from games.protocol.requests import LONGEST_CHAT_LINE, Answer, Command, Refusal, Request, Say, within
from words.text import one_line

MOST_HELD_LINES = 10
PRACTICE_BOTS = 2


class Arrive(Struct, frozen=True):
    name: str
    rejoin: str
    key: str | None = None
    client: Client = "app"
    watching: bool = False


class Return(Struct, frozen=True):
    seat: int
    key: str | None = None
    client: Client = "app"


class Drop(Struct, frozen=True):
    seat: int


class Sent(Struct, frozen=True):
    seat: int
    request: Request


class Tick(Struct, frozen=True):
    """Time has passed."""


class Restart(Struct, frozen=True):
    """The table has been loaded from the store: nobody is connected, and no time has passed for it."""

    grace: float


Event = Arrive | Return | Drop | Sent | Tick | Restart


class Plan(Struct, frozen=True):
    """The table that its first guest asks for."""

    game: str
    settings: Mapping[str, str] = {}
    bots: int = 0
    practice: bool = False


def open_table(code: str, seed: str, plan: Plan, host: Arrive, grace: float, now: float, catalog: Catalog) -> Table:
    game = find_game(plan.game)
    table = Table(code, game.id, Dealer(seed), now, grace, practice=plan.practice)
    lobby.choose_game(table, game.id)
    _handle(table, host, catalog)
    table.host = table.seats[0].id
    for key, value in ((game.practice or {}) if plan.practice else plan.settings).items():
        lobby.change_setting(table, key, value, catalog)
    for _ in range(PRACTICE_BOTS if plan.practice else plan.bots):
        seating.add_bot(table)
    if plan.practice:
        lobby.start(table, catalog)
    play.settle(table, catalog)
    return table


def apply(table: Table, event: Event, now: float, catalog: Catalog) -> Table:
    """Raises Refusal for an event that the rules do not allow. The table given is never changed."""
    table = snapshot.copy(table)
    if isinstance(event, Restart):
        table.wall = now
    clock.elapse(table, now)
    succession = clockwise_from([seat.id for seat in table.seats], table.host or 0)
    _handle(table, event, catalog)
    seating.keep_a_host(table, succession)
    seating.note_attendance(table)
    play.settle(table, catalog)
    return table


def _handle(table: Table, event: Event, catalog: Catalog) -> None:
    match event:
        case Arrive():
            seating.arrive(table, event.name, event.rejoin, event.key, event.client, event.watching)
        case Return():
            seating.come_back(table, _seat(table, event.seat), event.key, event.client)
        case Drop():
            seating.drop(table, _seat(table, event.seat))
        case Restart():
            table.grace = event.grace
            seating.drop_everyone(table)
        case Sent(request=Answer() as answer):
            play.answer(table, _seat(table, event.seat), answer, catalog)
        case Sent(request=Say(say=text)):
            _chat(table, _seat(table, event.seat), text)
        case Sent(request=Command() as command):
            commands.obey(table, _seat(table, event.seat), command, catalog)


def _seat(table: Table, seat_id: int) -> Seat:
    seat = table.seat(seat_id)
    if seat is None:
        raise Refusal("You are no longer at this table.")
    return seat


def _chat(table: Table, seat: Seat, text: str) -> None:
    text = within(LONGEST_CHAT_LINE, one_line(text), "A chat line")
    if not text:
        raise Refusal("That chat line is empty.")
    if table.status != "playing" or not GAMES[table.game].muted(table.match, seat.id):
        table.say(seat, text)
    elif len(seat.held) < MOST_HELD_LINES:
        seat.held.append(text)
    else:
        raise Refusal(f"The limit is {MOST_HELD_LINES} lines held until the verdict.")
