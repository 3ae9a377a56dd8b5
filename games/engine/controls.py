"""Which commands a seat may send, and how a front end offers them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.engine import clock, seating
from games.engine.registry import GAMES
from games.kit.table import Seat, Table
from games.protocol.frames import Control, Kind, Option, Prompt
from games.protocol.panels import SettingView
from games.protocol.requests import Refusal

LONGEST_ROOM_PHRASE = 200

Check = Callable[[Table, Seat], str | None]


def _must(holds: Callable[[Table, Seat], object], otherwise: str) -> Check:
    return lambda table, seat: None if holds(table, seat) else otherwise


_HOST = _must(lambda table, seat: seat.id == table.host, "Only the host can do that.")
_SEATED = _must(lambda _, seat: seat.role != "watcher", "Only a player can do that.")
_WATCHING = _must(lambda _, seat: seat.role == "watcher", "You already have a seat.")
_LOBBY = _must(lambda table, _: table.status == "lobby", "That can be done only in the lobby.")
_PLAYING = _must(lambda table, _: table.status == "playing", "No game is under way.")
_OVER = _must(lambda table, _: table.status == "over", "That can be done only when the game is over.")
_PAUSED = _must(lambda table, _: table.paused, "The game is not paused.")
_UNPAUSED = _must(lambda table, _: not table.paused, "The game is already paused.")
_LOCKED = _must(lambda table, _: table.locked, "The table is not locked.")
_UNLOCKED = _must(lambda table, _: not table.locked, "The table is already locked.")
_PHRASES = _must(lambda table, _: GAMES[table.game].takes_phrases, "This game takes no written phrases.")
_WRITTEN = _must(lambda table, _: table.written, "Nobody wrote any phrases for this game.")
_AUTHOR = _must(lambda table, seat: any(p.author == seat.id for p in table.written), "You have written none.")
_UNDOABLE = _must(
    lambda table, _: table.match and GAMES[table.game].undoable(table.match),
    "There is no verifier's verdict to undo.",
)


@dataclass(frozen=True)
class _Offer:
    label: str | None  # None for a command that is not put in a menu.
    checks: tuple[Check, ...]
    field: str | None = None
    question: str = ""
    kind: Kind = "choice"
    options: Callable[[Table, Seat], Iterable[Option]] = lambda table, me: ()


def _named(seats: Iterable[Seat]) -> Iterable[Option]:
    return (Option(seat.name, seat.name) for seat in seats)


def _games(table: Table, _: Seat) -> Iterable[Option]:
    games = sorted(GAMES.values(), key=lambda game: game.id == table.game)
    return (Option(game.id, game.title + ", with other settings" * (game.id == table.game)) for game in games)


_OFFERS = {
    "sit": _Offer("Take a seat", (_WATCHING, lambda table, _: seating.why_no_seat(table))),
    "resume": _Offer("Resume", (_HOST, _PLAYING, _PAUSED)),
    "pause": _Offer("Pause", (_HOST, _PLAYING, _UNPAUSED)),
    "skip": _Offer("Skip whoever we wait for", (_HOST, _PLAYING, lambda table, _: clock.halt(table))),
    "rematch": _Offer("Play again", (_HOST, _OVER)),
    "lobby": _Offer("Change game or settings", (_HOST, _OVER), "value", "Which game next?", options=_games),
    "undo": _Offer("Undo the last verdict", (_HOST, _UNDOABLE)),
    "keep": _Offer("Keep our phrases as a deck", (_HOST, _OVER, _WRITTEN), "text", "Name the deck.", "text"),
    "bot": _Offer("Add a bot", (_HOST, _LOBBY)),
    "write": _Offer(
        "Write a secret phrase",
        (_SEATED, _LOBBY, _PHRASES),
        "text",
        "Write a phrase for someone else to remember. Nobody sees it until it is played.",
        "text",
    ),
    "unwrite": _Offer("Take back your last phrase", (_SEATED, _LOBBY, _PHRASES, _AUTHOR)),
    "kick": _Offer(
        "Remove someone",
        (_HOST,),
        "seat",
        "Remove whom?",
        options=lambda table, me: _named(seat for seat in table.everyone if seat is not me),
    ),
    "order": _Offer(
        "Reorder the seats",
        (_HOST,),
        "seats",
        "Pick the seats in clockwise order.",
        "choices",
        lambda table, _: _named(table.seats),
    ),
    "host": _Offer(
        "Hand over hosting",
        (_HOST,),
        "seat",
        "Who hosts?",
        options=lambda table, me: _named(s for s in table.seats if s is not me and s.human and not s.away),
    ),
    "lock": _Offer("Lock the table", (_HOST, _UNLOCKED)),
    "unlock": _Offer("Unlock the table", (_HOST, _LOCKED)),
    "end": _Offer("End the game", (_HOST, _PLAYING)),
    "leave": _Offer(None, ()),
    "set": _Offer(None, (_HOST,)),
    "draft": _Offer(None, (_SEATED, _PLAYING)),
}


def require_allowed(table: Table, seat: Seat, command: str) -> None:
    if command not in _OFFERS:
        raise Refusal(f"There is no command '{command[:40]}'. The commands are: {', '.join(_OFFERS)}.")
    if reason := _why_not(table, seat, _OFFERS[command]):
        raise Refusal(reason)


def _why_not(table: Table, seat: Seat, offer: _Offer) -> str | None:
    for check in offer.checks:
        if reason := check(table, seat):
            return reason
    return None


def offered(table: Table, seat: Seat, settings: Iterable[SettingView]) -> tuple[Control, ...]:
    controls = []
    for command, offer in _OFFERS.items():
        if offer.label is None or _why_not(table, seat, offer):
            continue
        options = tuple(offer.options(table, seat))
        if offer.field is None:
            controls.append(Control(command, offer.label))
        elif options or offer.kind == "text":
            limit = LONGEST_ROOM_PHRASE if offer.kind == "text" else None
            prompt = Prompt(command, offer.question, offer.kind, options, limit=limit)
            controls.append(Control(command, offer.label, offer.field, prompt))
    if seat.id == table.host:
        controls += map(_setting_control, settings)
    return tuple(controls)


def _setting_control(setting: SettingView) -> Control:
    kind: Kind = "choices" if setting.key == "deck" else "choice"
    prompt = Prompt("set", setting.label, kind, setting.options, default=setting.value)
    return Control("set", setting.summary, "value", prompt, setting.key)
