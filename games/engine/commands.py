"""The commands that every table has for its game, and for itself."""

from collections.abc import Iterable

from games.engine import asking, clock, lobby, play, seating, settings, stories
from games.engine.registry import GAMES
from games.kit.commands import HOST, IN_LOBBY, OVER, PLAYING, SEATED, Argument, Commands, Invocation, given, must
from games.kit.seat import Seat
from games.kit.table import Table
from games.protocol.frames import Option
from games.protocol.requests import Reason, Refusal
from words.message import msg

FOR_PLAY, FOR_THE_TABLE = Commands(), Commands()

_WATCHING = must(lambda _, seat: seat.role == "watcher", Reason("already_seated", msg("You already have a seat.")))
_PAUSED = must(
    lambda table, _: table.clock.paused or table.clock.faulty, Reason("not_paused", msg("The game is not paused."))
)
_UNPAUSED = must(
    lambda table, _: not table.clock.paused and not table.clock.faulty,
    Reason("paused", msg("The game is already paused.")),
)
_FAULTY = must(
    lambda table, _: table.clock.faulty,
    Reason("no_fault", msg("Only a game that a fault has paused can be restarted. End this one, and play again.")),
)
_LOCKED = must(lambda table, _: table.roster.locked, Reason("not_locked", msg("The table is not locked.")))
_UNLOCKED = must(lambda table, _: not table.roster.locked, Reason("table_locked", msg("The table is already locked.")))
_UNDOABLE = must(
    lambda table, _: table.checkpoint, Reason("nothing_to_undo", msg("There is no verdict or lapse to undo."))
)
_HOLDABLE = must(
    lambda table, seat: (
        seat.role == "player"
        and seat.id not in table.clock.held_by
        and not clock.halt(table)
        and _moves_on_by_itself(table)
    ),
    Reason("nothing_to_hold", msg("Nothing is about to move on by itself.")),
)


def _moves_on_by_itself(table: Table) -> bool:
    # Running the rules again for every seat's menu is worth it only if some prompt could be such a step.
    may_be = any(seat.open_prompt and seat.open_prompt.informational for seat in table.roster.everyone)
    return may_be and any(ask.shown for ask in asking.game_asks(table).values())


@FOR_PLAY.define("sit", msg("Take a seat"), _WATCHING, lambda table, _: seating.why_no_seat(table))
def _sit(call: Invocation) -> None:
    seating.sit(call.table, call.seat)


@FOR_PLAY.define("hold", msg("Hold it here"), SEATED, PLAYING, _HOLDABLE)
def _hold(call: Invocation) -> None:
    call.table.clock.hold(call.seat.id)


@FOR_PLAY.define("resume", msg("Resume"), HOST, _PAUSED)
def _resume(call: Invocation) -> None:
    call.table.clock.paused, call.table.clock.faulty, call.table.clock.regroup_seconds = False, False, 0


@FOR_PLAY.define("pause", msg("Pause"), HOST, PLAYING, _UNPAUSED)
def _pause(call: Invocation) -> None:
    call.table.clock.paused, call.table.clock.regroup_seconds = True, 0


@FOR_PLAY.define(
    "skip",
    msg("Skip whoever we wait for"),
    HOST,
    PLAYING,
    lambda table, _: None if table.clock.faulty else clock.halt(table),
)
def _skip(call: Invocation) -> None:
    call.table.clock.faulty = False
    call.table.chat.announce("skipped", host=call.seat.name, names=play.skip(call.table, call.catalog))


@FOR_PLAY.define("restart", msg("Restart the game"), HOST, _FAULTY)
def _restart(call: Invocation) -> None:
    _rematch(call)
    call.table.chat.announce("started_again", host=call.seat.name)


@FOR_PLAY.define("rematch", msg("Play again"), HOST, OVER, confirm=stories.still_choosing)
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
    confirm=stories.still_choosing,
)
def _lobby(call: Invocation) -> None:
    lobby.reopen(call.table)
    settings.choose_game(call.table, str(call.sent.value or call.table.game))


@FOR_PLAY.define("undo", msg("Undo the last verdict or lapse"), HOST, _UNDOABLE)
def _undo(call: Invocation) -> None:
    table, game = call.table, GAMES[call.table.game]
    later = table.go_back()
    scores = game.scores(table.match)
    changed = any(scores.get(seat, score) != score for seat, score in game.scores(later).items())
    for seat in table.players:
        seat.timeouts = 0
        if seat.id not in scores:  # They were let in since.
            seat.role = "waiting"
    game.undone(table.match, later, table)
    table.chat.announce("undone" if changed else "lapse_undone", host=call.seat.name)


@FOR_PLAY.define("bot", msg("Add a bot"), HOST, IN_LOBBY, lambda table, _: seating.why_no_bot(table))
def _bot(call: Invocation) -> None:
    seating.add_bot(call.table)


@FOR_THE_TABLE.define("lock", msg("Lock the table"), HOST, _UNLOCKED)
def _lock(call: Invocation) -> None:
    call.table.roster.locked = True
    call.table.chat.announce("locked", host=call.seat.name)


@FOR_THE_TABLE.define("unlock", msg("Unlock the table"), HOST, _LOCKED)
def _unlock(call: Invocation) -> None:
    call.table.roster.locked = False
    call.table.chat.announce("unlocked", host=call.seat.name)


@FOR_THE_TABLE.define("end", msg("End the game"), HOST, PLAYING)
def _end(call: Invocation) -> None:
    """Whoever leads wins, unless all are level."""
    table, game = call.table, GAMES[call.table.game]
    scores = {seat: score for seat, score in game.scores(table.match).items() if table.seat(seat)}
    leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
    game.stop(table.match)
    table.checkpoint = None
    table.finish(leaders if len(leaders) < len(scores) else [])
    table.chat.announce("ended", host=call.seat.name)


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
    if prompt.kind != "text":
        raise Refusal("no_drafts", msg("No draft is kept for '{prompt}'.", prompt=prompt.id))
    open_prompt.draft = str(asking.checked(prompt, text))
