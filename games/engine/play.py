"""Carrying a game forward: people's answers, bots' answers, and answers that never come."""

from collections.abc import Mapping
from random import Random

from decks.library.catalog import Catalog
from games.engine import asking, clock, guessing, lobby, seating, stories
from games.engine.frames import bot_frame
from games.engine.registry import GAMES
from games.kit.asks import Ask
from games.kit.seat import Seat, WhyClosed
from games.kit.table import Table
from games.protocol.frames import Prompt
from games.protocol.requests import Answer, Refusal, Value

_BOT_PAUSE = {"normal": 1.2, "relaxed": 1.8, "off": 0.4}
_MOST_STEPS = 1000  # Far more than can fall due at once. Rules that never move on must not hang every table.


class RulesFault(Exception):
    """A game has not kept its side of the bargain with the table."""


def answer(table: Table, seat: Seat, sent: Answer, catalog: Catalog) -> None:
    if sent.token in seat.expired_tokens:
        return
    if sent.token == asking.HERE.token:
        seating.wake(table, seat)
        return
    if reason := clock.halt(table):
        raise Refusal(*reason)
    if seat.role == "watcher":
        guessing.guess(table, seat, sent)
        return
    asking.open_prompt(seat, sent.token)
    ask = asking.open_asks(table, catalog).get(seat.id)
    if ask is None:  # The decks have changed since the host was asked to start.
        code, moved_on = asking.CLOSED["moved_on"]
        raise Refusal(code, lobby.obstacle(table, catalog) or moved_on)
    asking.checked(ask.prompt, sent.answer)
    if ask.prompt.auto is None or seat.client == "plain":  # Or it may be their screen that has answered.
        seating.wake(table, seat)
    if ask.shown and not seat.is_program and (table.settings["timers"] == "off" or seat.id in table.clock.held_by):
        _go_on_for_the_others(table, seat)
    _accept(table, seat, ask, sent.answer, catalog)


def _go_on_for_the_others(table: Table, presser: Seat) -> None:
    """Where nothing moves on by itself, one press does it. It cuts off nobody who is talking, listening or holding."""
    game = GAMES[table.game]
    for seat_id, ask in game.asks(table.match, table).items():
        seat = table.seat(seat_id)
        waiting_to_go_on = ask.shown and ask.prompt.auto is not None and seat_id not in table.clock.held_by
        if seat and seat is not presser and seat.human and seat.client != "plain" and waiting_to_go_on:
            asking.close(seat, "moved_on")
            game.answer(table.match, table, seat_id, ask.prompt.id, ask.prompt.options[0].id)


def skip(table: Table, catalog: Catalog) -> list[str]:
    """Lapse every prompt that holds the game up, and say whose they were."""
    asks = asking.open_asks(table, catalog)
    holding = [(seat, seat.open_prompt) for seat in table.players if seat.id in asks and asks[seat.id].skippable]
    for seat, prompt in holding:
        for _ in range(2):  # A first lapse may only grant extra time, which the host does not mean to give.
            if prompt and seat.open_prompt is prompt and not clock.halt(table):
                _lapse(table, seat, asking.open_asks(table, catalog)[seat.id])
                _proceed(table, catalog, "skipped")
    return [seat.name for seat, _ in holding]


def settle(table: Table, catalog: Catalog) -> None:
    """Do everything that is due, until the table waits for a person or for time to pass."""
    if table.clock.faulty:
        return
    if table.status == "lobby":
        lobby.tidy(table)
    asks = _proceed(table, catalog, "moved_on")
    for _ in range(_MOST_STEPS):
        if table.status != "playing" or not table.roster.attended or clock.halt(table):
            return
        due = _due(table, asks)
        seat_id = min(due, key=due.__getitem__, default=None)
        seat = table.seat(seat_id) if seat_id is not None and due[seat_id] <= clock.SLACK else None
        if seat is None:
            return
        try:
            _answer_for(table, seat, asks, catalog)
        except Refusal as refusal:  # It must not pass for a refusal of whatever event is being handled.
            raise RulesFault("The rules refused an answer that they made themselves.") from refusal
        asks = asking.open_asks(table, catalog)
    raise RulesFault("The game does not move on.")


def deadline(table: Table) -> float | None:
    """When the hub should call again, by its own clock."""
    if table.clock.deserted_at is not None:
        return table.clock.deserted_at + clock.KEPT_DESERTED
    if table.clock.regroup_seconds > 0:
        return table.clock.changed_at + table.clock.regroup_seconds
    waits = [seat.reconnect_seconds_left for seat in table.seats if seat.reconnect_seconds_left]
    if clock.running(table):
        waits += _due(table, asking.game_asks(table)).values()
    return table.clock.changed_at + min(waits) if waits else None


def _answer_for(table: Table, seat: Seat, asks: Mapping[int, Ask], catalog: Catalog) -> None:
    if seat.bot is None or seat.open_prompt is None:
        ask = asks[seat.id]
        _lapse(table, seat, ask)
        # Only now, because the rules must hear of the lapse as they stood when they asked.
        if not (seat.away or seat.idle or ask.silence_answers or ask.overtime_follows):
            seating.note_lapse(table, seat)
        _proceed(table, catalog, "timed_out")
    else:
        luck = Random(f"{table.dealer.seed}:{seat.open_prompt.token}")
        choice = GAMES[table.game].bot(bot_frame(table, seat, asks), seat.bot, table.settings, luck)
        _accept(table, seat, asks[seat.id], choice, catalog)


def _accept(table: Table, seat: Seat, ask: Ask, given: Value, catalog: Catalog) -> None:
    value = asking.checked(ask.prompt, given)
    asking.close(seat, "answered")
    if table.status == "lobby":
        lobby.start(table, catalog)
    elif table.status == "over":
        stories.answer_last_ask(table, seat, value)
    elif not _only_holding(table, seat):
        GAMES[table.game].answer(table.match, table, seat.id, ask.prompt.id, value)
    _proceed(table, catalog, "beaten", seat.name)


def _lapse(table: Table, seat: Seat, ask: Ask) -> None:
    """The seat will not answer. A draft that it left is its answer."""
    game = GAMES[table.game]
    if _only_holding(table, seat) or _answered_by_draft(table, seat, ask):
        return
    if game.lapse:
        game.lapse(table.match, table, seat.id, ask.prompt.id)
    else:
        game.answer(table.match, table, seat.id, ask.prompt.id, _silence(ask.prompt))


def _answered_by_draft(table: Table, seat: Seat, ask: Ask) -> bool:
    if seat.open_prompt is None or not seat.open_prompt.draft or ask.overtime_follows:
        return False
    try:
        GAMES[table.game].answer(table.match, table, seat.id, ask.prompt.id, seat.open_prompt.draft)
    except Refusal:  # There is no time left to mend it, so it counts as nothing typed.
        return False
    asking.close(seat, "answered")
    return True


def _only_holding(table: Table, seat: Seat) -> bool:
    """End the seat's hold, if it has one, and say whether that was all that it was being asked about."""
    if seat.id not in table.clock.held_by:
        return False
    table.clock.held_by.remove(seat.id)
    return seat.id not in GAMES[table.game].asks(table.match, table)


def _silence(prompt: Prompt) -> Value:
    chosen = prompt.default or (prompt.options[0].id if prompt.options else "")
    return [chosen] if prompt.kind == "choices" else chosen


def _proceed(table: Table, catalog: Catalog, why: WhyClosed, by: str = "") -> Mapping[int, Ask]:
    """Let the rules move on. `why` and `by` explain any prompt that this closes."""
    game = GAMES[table.game]
    table.clock.held_by = [seat for seat in table.clock.held_by if table.roster.is_active(seat)]
    if table.status == "playing" and not table.clock.held_by and not clock.halt(table):
        game.proceed(table.match, table)
    asks = asking.open_asks(table, catalog)
    asking.reconcile(table, asks, why, by)
    guessing.score(table)
    for seat in table.seats:
        if seat.delayed_chat and not (table.status == "playing" and game.muted(table.match, seat.id)):
            for text in seat.delayed_chat:
                table.chat.say(seat, text)
            seat.delayed_chat = []
    return asks


def _due(table: Table, asks: Mapping[int, Ask]) -> dict[int, float]:
    """Seconds of game time until each open prompt is dealt with, for those that will be."""
    due: dict[int, float] = {}
    # A seat that has gone keeps its prompt, in case it comes back, until it alone is holding things up.
    others_busy = any(seat.open_prompt and not seat.gone and asks[seat.id].skippable for seat in table.players)
    for seat in table.players:
        if seat.open_prompt is None:
            continue
        if seat.gone and not others_busy:
            due[seat.id] = 0
        elif not seat.human:
            pause = 0 if asks[seat.id].instant else _BOT_PAUSE[table.settings["timers"]]
            due[seat.id] = seat.open_prompt.since + pause - table.clock.played
        elif seat.open_prompt.timer:
            due[seat.id] = table.clock.timers[seat.open_prompt.timer] - table.clock.played
    return due
