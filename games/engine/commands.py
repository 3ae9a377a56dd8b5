"""The commands that every table has for its game, and for itself."""

from collections.abc import Iterable

from games.engine import admission, asking, lobby, play, rules, seating, settings, stories, timing
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.engine.table_commands import TableCall, TableCommands
from games.kit.commands import Argument, Shortcut, given, must
from games.protocol.answers import checked
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Reason, Refusal
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg

FOR_PLAY = TableCommands("play")
FOR_THE_TABLE = TableCommands("table")

_NO_FAULT = Reason(
    "no_fault", msg("Only a game that a fault has paused can be restarted. End this one, and play again.")
)
_CONFIRM_END = Prompt("confirm", msg("End the game for everyone?"), options=(Option("yes", msg("Yes, end it")),))


@FOR_PLAY.define(
    "sit",
    msg("Take a seat"),
    must(lambda _, seat: seat.role == "watcher", Reason("already_seated", msg("You already have a seat."))),
    lambda table, _: seating.why_no_seat(table),
    shortcut=Shortcut("j", msg("take a seat")),
)
def _sit(call: TableCall) -> None:
    seating.sit(call.table, call.seat)


def _may_hold(table: Table, seat: Seat) -> bool:
    # This runs for every seat's menu, so the cheap tests come before the rules are asked.
    if seat.role != "player" or seat.id in table.clock.held_by:
        return False
    if not any(each.open_prompt and each.open_prompt.informational for each in table.roster.everyone):
        return False
    return not timing.why_halted(table) and any(ask.kind == "show" for ask in asking.game_asks(table).values())


@FOR_PLAY.define(
    "hold",
    msg("Wait here"),
    must(_may_hold, Reason("nothing_to_hold", msg("Nothing is about to move on by itself."))),
    who="player",
    when="playing",
    shortcut=Shortcut("w", msg("wait")),
)
def _hold(call: TableCall) -> None:
    call.table.clock.hold(call.seat.id)


def _is_paused(table: Table) -> bool:
    return table.clock.paused or table.clock.faulty


@FOR_PLAY.define(
    "resume",
    msg("Resume"),
    must(lambda table, _: _is_paused(table), Reason("not_paused", msg("The game is not paused."))),
    who="host",
    shortcut=Shortcut("p", msg("resume")),
)
def _resume(call: TableCall) -> None:
    clock = call.table.clock
    clock.paused = clock.faulty = False
    clock.regroup_seconds = 0


@FOR_PLAY.define(
    "pause",
    msg("Pause"),
    must(lambda table, _: not _is_paused(table), Reason("paused", msg("The game is already paused."))),
    who="host",
    when="playing",
)
def _pause(call: TableCall) -> None:
    call.table.clock.paused = True
    call.table.clock.regroup_seconds = 0


def _why_not_skip(table: Table, _: Seat) -> Reason | None:
    """Skipping is allowed while a fault has halted the game, because it may get the game past the fault."""
    return None if table.clock.faulty else timing.why_halted(table)


@FOR_PLAY.define("skip", msg("Skip the slow player"), _why_not_skip, who="host", when="playing")
def _skip(call: TableCall) -> None:
    call.table.clock.faulty = False
    skipped = play.skip(call.table, call.catalog)
    call.table.chat.announce("skipped", host=call.seat.name, names=skipped)


@FOR_PLAY.define("restart", msg("Restart the game"), must(lambda table, _: table.clock.faulty, _NO_FAULT), who="host")
def _restart(call: TableCall) -> None:
    _rematch(call)
    call.table.chat.announce("started_again", host=call.seat.name)


@FOR_PLAY.define(
    "rematch",
    msg("Play again"),
    who="host",
    when="over",
    confirm=stories.still_choosing,
    shortcut=Shortcut("r", msg("play again")),
)
def _rematch(call: TableCall) -> None:
    lobby.reopen(call.table)
    if not lobby.why_not_start(call.table, call.catalog):
        lobby.start(call.table, call.catalog)


def _next_games(table: Table, _: Seat) -> Iterable[Option]:
    yield from (Option(game.id, game.title) for game in GAMES.values() if game.id != table.game)
    yield Option(table.game, msg("{game}, with other settings", game=GAMES[table.game].title))


@FOR_PLAY.define(
    "lobby",
    msg("Change game or settings"),
    who="host",
    when="over",
    argument=Argument("value", msg("Which game next?"), _next_games),
    confirm=stories.still_choosing,
    shortcut=Shortcut("g", msg("change game")),
)
def _lobby(call: TableCall) -> None:
    lobby.reopen(call.table)
    settings.choose_game(call.table, str(call.sent.value or call.table.game))


@FOR_PLAY.define(
    "undo",
    msg("Undo the last verdict or timeout"),
    must(lambda table, _: table.checkpoint, Reason("nothing_to_undo", msg("There is no verdict or timeout to undo."))),
    who="host",
)
def _undo(call: TableCall) -> None:
    table = call.table
    game = GAMES[table.game]
    before_undo = table.match
    scores = game.scores(table.go_back())
    scores_changed = any(scores.get(seat, score) != score for seat, score in game.scores(before_undo).items())
    for seat in table.players:
        seat.timeouts = 0
        if seat.id not in scores:  # They joined the game after the checkpoint.
            seat.role = "waiting"
    game.undone(table.match, before_undo, NarrowTable(table))
    table.chat.announce("undone" if scores_changed else "lapse_undone", host=call.seat.name)


@FOR_PLAY.define(
    "bot",
    msg("Add a bot"),
    lambda table, _: seating.why_no_bot(table),
    who="host",
    when="lobby",
    shortcut=Shortcut("b", msg("add a bot")),
)
def _bot(call: TableCall) -> None:
    seating.add_bot(call.table)


@FOR_THE_TABLE.define(
    "lock",
    msg("Lock the table"),
    must(lambda table, _: not table.roster.locked, Reason("table_locked", msg("The table is already locked."))),
    who="host",
)
def _lock(call: TableCall) -> None:
    admission.lock(call.table, call.seat)


@FOR_THE_TABLE.define(
    "unlock",
    msg("Unlock the table"),
    must(lambda table, _: table.roster.locked, Reason("not_locked", msg("The table is not locked."))),
    who="host",
)
def _unlock(call: TableCall) -> None:
    call.table.roster.locked = False
    call.table.chat.announce("unlocked", host=call.seat.name)


@FOR_THE_TABLE.define("end", msg("End the game"), who="host", when="playing", confirm=lambda table: _CONFIRM_END)
def _end(call: TableCall) -> None:
    """The players with the highest score win. If everyone has the same score, nobody does."""
    table = call.table
    scores = {seat: score for seat, score in GAMES[table.game].scores(table.match).items() if table.seat(seat)}
    leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
    rules.stop(table)
    table.checkpoint = None
    table.finish(leaders if len(leaders) < len(scores) else [])
    table.chat.announce("ended", host=call.seat.name)


@FOR_THE_TABLE.define("set", None, who="host")
def _set(call: TableCall) -> None:
    value = given(call.sent.value, "value")
    text = ",".join(value) if isinstance(value, list) else str(value)
    settings.change(call.table, given(call.sent.key, "key"), text, call.catalog)


@FOR_THE_TABLE.define("draft", None, who="player", when="playing")
def _draft(call: TableCall) -> None:
    text = given(call.sent.text, "text")
    open_prompt = asking.require_open_prompt(call.seat, given(call.sent.token, "token"))
    prompt = asking.open_asks(call.table, call.catalog)[call.seat.id].prompt
    if prompt.kind != "text":
        raise Refusal("no_drafts", msg("No draft is kept for '{prompt}'.", prompt=prompt.id))
    open_prompt.draft = str(checked(prompt, text))
