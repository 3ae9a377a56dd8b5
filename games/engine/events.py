"""The one way that a table changes: `apply(table, event, now, catalog)` gives a new table."""

from collections.abc import Mapping
from typing import TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import (
    admission,
    controls,
    deck_choice,
    devices,
    hosting,
    keys,
    lobby,
    play,
    results,
    rules,
    seating,
    settings,
    snapshot,
    stories,
    timing,
)
from games.engine.admission import Arrive as Arrive
from games.engine.keys import Return as Return
from games.engine.registry import GAMES, fill_in_defaults, find_game
from games.kit.dealer import Dealer
from games.kit.game_table import clockwise_from
from games.kit.records import Album
from games.protocol.requests import LONGEST_CHAT_LINE, Answer, Command, Refusal, Request, Say, cleaned
from games.table import owners
from games.table.game_clock import GameClock
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg

MOST_DELAYED_LINES = 10
PRACTICE_BOTS = 2


class ShowOnScreen(Struct, frozen=True):
    """A TV asks to show the table."""

    key: str | None


class Drop(Struct, frozen=True):
    seat: int


class Sent(Struct, frozen=True):
    seat: int
    request: Request


class ChangeLanguage(Struct, frozen=True):
    seat: int
    language: str


class OfferLink(Struct, frozen=True):
    """This seat's guest wants to move to another device. A link that has not been used yet stays the same."""

    seat: int
    token: str


class ExpectPhotos(Struct, frozen=True):
    seat: int
    count: int


class TakeStoryOut(Struct, frozen=True):
    """Its speaker has asked for this from outside the table."""

    story: str


class Tick(Struct, frozen=True):
    """Time has passed."""


class Restart(Struct, frozen=True):
    """The table has been loaded from the store: nobody is connected, and no time has passed for it."""

    reconnect_seconds: float


class Suspend(Struct, frozen=True):
    """The rules keep failing. Stop running them, and leave it to the host."""


class Abandon(Struct, frozen=True):
    """This host has ended the game, but the rules crashed while ending it. It is over, with no result."""

    seat: int


class EmptyAlbum(Struct, frozen=True):
    """The server's owner has deleted the album."""


Refusable = Arrive | Return | ShowOnScreen | Sent  # A guest causes these, and can try again after a refusal.
_AboutASeat = Drop | ChangeLanguage | OfferLink | ExpectPhotos
Event = Refusable | _AboutASeat | TakeStoryOut | Tick | Restart | Suspend | Abandon | EmptyAlbum


def is_command(event: Event, name: str) -> TypeGuard[Sent]:
    return isinstance(event, Sent) and isinstance(event.request, Command) and event.request.command == name


class Plan(Struct, frozen=True):
    """The table that its first guest asks for."""

    game: str
    settings: Mapping[str, str] = {}
    bots: int = 0
    practice: bool = False
    preselect: bool = False  # The lobby may choose the settings that suit whoever turns up.


def open_table(
    code: str, dealer: Dealer, plan: Plan, host: Arrive, reconnect_seconds: float, now: float, catalog: Catalog
) -> Table:
    game = find_game(plan.game)
    table: Table = Table(code, game.id, dealer, GameClock(now, reconnect_seconds), practice=plan.practice)
    table.lobby.chosen = [] if plan.preselect else None
    fill_in_defaults(table)
    _handle(table, host, catalog)
    table.roster.owner = table.roster.host = table.seats[0].id
    hosting.meet_the_owner(table)
    if plan.preselect or plan.practice:
        deck_choice.preselect_deck(table, catalog)
    practice_settings = game.practice if plan.practice else {}
    for key, value in {**practice_settings, **plan.settings}.items():
        settings.change(table, key, value, catalog)
    default_bots = PRACTICE_BOTS if plan.practice else 0
    for _ in range(plan.bots or default_bots):
        seating.add_bot(table)
    if plan.practice:
        if reason := lobby.why_not_start(table, catalog):
            raise Refusal("cannot_start", reason)
        lobby.start(table, catalog)
    play.settle(table, catalog)
    return table


def open_table_for_a_tv(code: str, dealer: Dealer, reconnect_seconds: float, now: float) -> Table:
    """It has no seats yet. Its first guest hosts it, and chooses the game."""
    table: Table = Table(code, next(iter(GAMES)), dealer, GameClock(now, reconnect_seconds))
    table.lobby.chosen = []
    table.roster.awaits_first_guest = True
    fill_in_defaults(table)
    return table


def apply(table: Table, event: Event, now: float, catalog: Catalog) -> Table:
    """Raises Refusal for an event that the rules do not allow. The table given is never changed."""
    table = snapshot.copy(table)
    if isinstance(event, Restart | Suspend | Abandon):  # These must work whatever state the game is in.
        table.clock.changed_at = now
    else:
        deadline = play.deadline(table)
        timing.elapse(table, now)
        # The hub's alarm may be late. Anything that was due before this event is done first.
        if deadline is not None and deadline <= now + timing.SLACK and not isinstance(event, Tick):
            _handle_and_settle(table, Tick(), catalog)
    _handle_and_settle(table, event, catalog)
    return table


def _handle_and_settle(table: Table, event: Event, catalog: Catalog) -> None:
    seats_from_host = clockwise_from([seat.id for seat in table.seats], table.roster.host or 0)
    awaited_its_first_guest = table.roster.awaits_first_guest
    _handle(table, event, catalog)
    hosting.ensure_a_host(table, seats_from_host)
    if awaited_its_first_guest and not table.roster.awaits_first_guest:
        deck_choice.preselect_deck(table, catalog)
    seating.note_attendance(table)
    play.settle(table, catalog)
    if not table.clock.faulty:
        results.update(table)
        devices.update(table, catalog)


def _handle(table: Table, event: Event, catalog: Catalog) -> None:
    match event:
        case Arrive():
            admission.arrive(table, event)
            owner = table.roster.owner
            owner_is_connected = owner is not None and table.roster.is_connected(owner)
            if owner_is_connected and not event.owner_is_asleep:
                hosting.meet_the_owner(table)
        case Return():
            _return(table, _require_seat(table, event.seat), event)
        case ShowOnScreen():
            admission.admit_screen(table, event.key)
        case Drop():
            for each in table.roster.sharing(event.seat):
                seating.drop(table, each)
        case ChangeLanguage():
            old_language = table.roster.language
            for each in table.roster.sharing(event.seat):
                each.language = event.language
            if table.practice and table.status == "playing" and table.roster.language != old_language:
                lobby.translate_practice(table, old_language, catalog)
        case OfferLink() if seat := table.seat(event.seat):
            keys.offer_link(table.roster.in_hand(seat), event.token, table.clock.changed_at)
        case ExpectPhotos() if seat := table.seat(event.seat):
            table.roster.sender_of_photos(seat).photos_coming = event.count
        case TakeStoryOut():
            table.album = stories.without(table.album, event.story)
        case Restart():
            table.clock.reconnect_seconds = event.reconnect_seconds
            seating.drop_everyone(table)
        case Suspend():
            table.clock.faulty = True
        case EmptyAlbum():
            table.album = Album()
        case Abandon():
            table.match = table.checkpoint = None
            table.finish([])
            table.chat.announce("ended", host=table.name(event.seat))
        case Sent():
            _request(table, table.roster.in_hand(_require_seat(table, event.seat)), event.request, catalog)


def _return(table: Table, seat: Seat, event: Return) -> None:
    """All the seats of a device come back together. A link, or the token of a seat in use, moves that seat alone."""
    moves_alone = event.proof == "link" or (event.proof == "token" and not seat.away)
    if table.roster.device_of(seat.id) and moves_alone:
        table.roster.take_off_its_device(seat.id)
        keys.start_afresh(seat, event.key)
    for each in table.roster.sharing(seat.id):
        # Somebody who borrowed the seat may have added these, and must not get back to it through them.
        if event.key and event.proof == "key" and not owners.may_take(each, event.key):
            table.roster.take_off_its_device(each.id)
    for each in table.roster.sharing(seat.id):
        spare_token = event.spare_token if each is seat else owners.new_token(table, each)
        keys.note_return(table, each, replace(event, spare_token=spare_token))
        seating.come_back(table, each, event.key, event.client)
    if device := table.roster.device_of(seat.id):
        device.handed_over = False


def _request(table: Table, seat: Seat, request: Request, catalog: Catalog) -> None:
    shares_a_device = table.roster.device_of(seat.id) is not None
    if shares_a_device or not isinstance(request, Answer):  # `play.answer` knows which answers are automatic.
        for each in table.roster.sharing(seat.id):
            seating.mark_present(table, each)
    match request:
        case Answer() if shares_a_device:
            devices.answer(table, seat, request, catalog)
        case Answer():
            play.answer(table, seat, request, catalog)
        case Say(say=text):
            _chat(table, seat, text)
        case Command():
            controls.run(table, seat, request, catalog)


def _require_seat(table: Table, seat_id: int) -> Seat:
    seat = table.seat(seat_id)
    if seat is None:
        raise Refusal("not_at_table", msg("You are no longer at this table."))
    return seat


def _chat(table: Table, seat: Seat, text: str) -> None:
    text = cleaned(text, LONGEST_CHAT_LINE)
    if not text:
        raise Refusal("empty", msg("That chat line is empty."))
    if not rules.is_muted(table, seat.id):
        table.chat.say(seat, text)
    elif len(seat.delayed_chat) < MOST_DELAYED_LINES:
        seat.delayed_chat.append(text)
    else:
        raise Refusal("too_many", msg("At most {most} chat lines can wait for the verdict.", most=MOST_DELAYED_LINES))
