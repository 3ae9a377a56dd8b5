"""The commands that every table has. A menu shows those for play, then the game's own, then those for the table."""

from collections.abc import Iterable

from games.engine import asking, clock, lobby, play, seating, settings
from games.engine.registry import GAMES
from games.kit.commands import HOST, IN_LOBBY, OVER, PLAYING, SEATED, Argument, Commands, Invocation, given, must
from games.kit.table import Seat, Table
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from words.message import msg

FOR_PLAY, FOR_THE_TABLE = Commands(), Commands()

_WATCHING = must(lambda _, seat: seat.role == "watcher", Reason("already_seated", msg("You already have a seat.")))
_PAUSED = must(lambda table, _: table.paused or table.faulty, Reason("not_paused", msg("The game is not paused.")))
_UNPAUSED = must(
    lambda table, _: not table.paused and not table.faulty, Reason("paused", msg("The game is already paused."))
)
_FAULTY = must(
    lambda table, _: table.faulty,
    Reason("no_fault", msg("Only a game that a fault has paused can be restarted. End this one, and play again.")),
)
_LOCKED = must(lambda table, _: table.locked, Reason("not_locked", msg("The table is not locked.")))
_UNLOCKED = must(lambda table, _: not table.locked, Reason("table_locked", msg("The table is already locked.")))
_UNDOABLE = must(
    lambda table, _: table.match and GAMES[table.game].undoable(table.match),
    Reason("nothing_to_undo", msg("There is no verifier's verdict to undo.")),
)


def _options(seats: Iterable[Seat]) -> Iterable[Option]:
    return (Option(seat.name, seat.name) for seat in seats)


@FOR_PLAY.define("sit", msg("Take a seat"), _WATCHING, lambda table, _: seating.why_no_seat(table))
def _sit(call: Invocation) -> None:
    seating.sit(call.table, call.seat)


@FOR_PLAY.define("resume", msg("Resume"), HOST, _PAUSED)
def _resume(call: Invocation) -> None:
    call.table.paused, call.table.faulty, call.table.regroup = False, False, 0


@FOR_PLAY.define("pause", msg("Pause"), HOST, PLAYING, _UNPAUSED)
def _pause(call: Invocation) -> None:
    call.table.paused, call.table.regroup = True, 0


@FOR_PLAY.define(
    "skip", msg("Skip whoever we wait for"), HOST, PLAYING, lambda table, _: None if table.faulty else clock.halt(table)
)
def _skip(call: Invocation) -> None:
    call.table.faulty = False
    call.table.announce("skipped", host=call.seat.name, names=play.skip(call.table, call.catalog))


@FOR_PLAY.define("restart", msg("Restart the game"), HOST, _FAULTY)
def _restart(call: Invocation) -> None:
    _rematch(call)
    call.table.announce("started_again", host=call.seat.name)


@FOR_PLAY.define("rematch", msg("Play again"), HOST, OVER)
def _rematch(call: Invocation) -> None:
    lobby.reopen(call.table)
    if not lobby.obstacle(call.table, call.catalog):
        lobby.start(call.table, call.catalog)


def _next_games(table: Table, _: Seat) -> Iterable[Option]:
    yield from (Option(game.id, game.title) for game in GAMES.values() if game.id != table.game)
    yield Option(table.game, msg("{game}, with other settings", game=GAMES[table.game].title))


@FOR_PLAY.define(
    "lobby",
    msg("Change game or settings"),
    HOST,
    OVER,
    argument=Argument("value", msg("Which game next?"), _next_games),
)
def _lobby(call: Invocation) -> None:
    lobby.reopen(call.table)
    settings.choose_game(call.table, str(call.sent.value or call.table.game))


@FOR_PLAY.define("undo", msg("Undo the last verdict"), HOST, _UNDOABLE)
def _undo(call: Invocation) -> None:
    table = call.table
    table.match = GAMES[table.game].undo(table.match, table)
    table.status, table.winners = "playing", []
    table.announce("undone", host=call.seat.name)


@FOR_PLAY.define("bot", msg("Add a bot"), HOST, IN_LOBBY)
def _bot(call: Invocation) -> None:
    seating.add_bot(call.table)


def _others(table: Table, me: Seat) -> Iterable[Option]:
    return _options(seat for seat in table.everyone if seat is not me)


@FOR_THE_TABLE.define("kick", msg("Remove someone"), HOST, argument=Argument("seat", msg("Remove whom?"), _others))
def _kick(call: Invocation) -> None:
    seat = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    if seat is call.seat:
        raise Refusal("bad_seat", msg("You can't remove yourself: leave instead."))
    seating.remove(call.table, seat)
    call.table.announce("removed", host=call.seat.name, name=seat.name)


@FOR_THE_TABLE.define(
    "order",
    msg("Reorder the seats"),
    HOST,
    argument=Argument(
        "seats", msg("Pick the seats in clockwise order."), lambda table, _: _options(table.seats), "choices"
    ),
)
def _order(call: Invocation) -> None:
    table = call.table
    named = [seating.find_seat(table, name).id for name in given(call.sent.seats, "seats")]
    if len(set(named)) < len(named):
        raise Refusal("bad_seat", msg("A seat is named twice in that order."))
    table.everyone.sort(key=lambda seat: named.index(seat.id) if seat.id in named else len(named))
    if table.status == "playing":
        table.announce("reordered")


def _can_host(seat: Seat) -> bool:
    return seat.human and not seat.away and seat.role != "watcher"


def _heirs(table: Table, me: Seat) -> Iterable[Option]:
    return _options(seat for seat in table.everyone if seat is not me and _can_host(seat))


@FOR_THE_TABLE.define("host", msg("Hand over hosting"), HOST, argument=Argument("seat", msg("Who hosts?"), _heirs))
def _host(call: Invocation) -> None:
    heir = seating.find_seat(call.table, given(call.sent.seat, "seat"))
    if not _can_host(heir):
        raise Refusal(
            "bad_seat", msg("{name} can't host: it takes a person who is seated and connected.", name=heir.name)
        )
    call.table.host = heir.id
    call.table.announce("new_host", name=heir.name)


@FOR_THE_TABLE.define("lock", msg("Lock the table"), HOST, _UNLOCKED)
def _lock(call: Invocation) -> None:
    call.table.locked = True
    call.table.announce("locked", host=call.seat.name)


@FOR_THE_TABLE.define("unlock", msg("Unlock the table"), HOST, _LOCKED)
def _unlock(call: Invocation) -> None:
    call.table.locked = False
    call.table.announce("unlocked", host=call.seat.name)


@FOR_THE_TABLE.define("end", msg("End the game"), HOST, PLAYING)
def _end(call: Invocation) -> None:
    """Whoever leads wins, unless all are level."""
    table, game = call.table, GAMES[call.table.game]
    scores = {seat: score for seat, score in game.scores(table.match).items() if table.seat(seat)}
    leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
    game.stop(table.match)
    table.finish(leaders if len(leaders) < len(scores) else [])
    table.announce("ended", host=call.seat.name)


@FOR_THE_TABLE.define("leave", None)
def _leave(call: Invocation) -> None:
    seating.remove(call.table, call.seat)
    call.table.announce("left", name=call.seat.name)


@FOR_THE_TABLE.define("set", None, HOST)
def _set(call: Invocation) -> None:
    value = given(call.sent.value, "value")
    text = ",".join(value) if isinstance(value, list) else str(value)
    settings.change(call.table, given(call.sent.key, "key"), text, call.catalog)


@FOR_THE_TABLE.define("draft", None, SEATED, PLAYING)
def _draft(call: Invocation) -> None:
    text = given(call.sent.text, "text")
    open_prompt = asking.open_prompt(call.seat, given(call.sent.token, "token"))
    prompt = asking.open_asks(call.table, call.catalog)[call.seat.id].prompt
    if not prompt.long:
        raise Refusal("no_drafts", msg("No draft is kept for '{prompt}'.", prompt=prompt.id))
    open_prompt.draft = str(asking.checked(prompt, text))
