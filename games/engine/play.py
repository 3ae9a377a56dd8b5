"""Carrying a game forward: people's answers, bots' answers, and answers that never come."""

from collections.abc import Mapping
from random import Random

from decks.library.catalog import Catalog
from games.engine import asking, guessing, lobby, rules, seating, stories, timing
from games.engine.frames import bot_frame
from games.engine.registry import GAMES
from games.engine.rules import RulesFault
from games.kit.asks import Ask
from games.protocol.answers import checked
from games.protocol.requests import Answer, Refusal, Value
from games.table.seat import Seat, WhyClosed
from games.table.table import Table

# Seconds before a bot decides, so that people can follow.
_BOT_PAUSE = {"normal": 1.2, "thinking": 1.2, "relaxed": 1.8, "off": 0.4}
_MOST_STEPS = 1000  # Far more than can be due at once. It stops an endless loop in one game from freezing the server.


def answer(table: Table, seat: Seat, sent: Answer, catalog: Catalog) -> None:
    if sent.token in seat.expired_tokens:
        return
    if sent.token == asking.HERE.token:
        seating.mark_present(table, seat)
        return
    if reason := timing.why_halted(table):
        raise Refusal(*reason)
    if seat.role == "watcher":
        guessing.guess(table, seat, sent)
        return
    asking.require_open_prompt(seat, sent.token)
    ask = asking.open_asks(table, catalog).get(seat.id)
    if ask is None:  # The decks have changed since the host was asked to start.
        code, moved_on = asking.CLOSED["moved_on"]
        raise Refusal(code, lobby.why_not_start(table, catalog) or moved_on)
    checked(ask.prompt, sent.answer)
    # An automatic answer doesn't prove that the player is there.
    if ask.prompt.auto is None or seat.self_paced:
        seating.mark_present(table, seat)
    needs_a_press = table.settings["timers"] == "off" or seat.id in table.clock.held_by
    # A program answers at once, so its answer must not take the step away from people who are still looking.
    if ask.kind == "show" and needs_a_press and not seat.is_program:
        _answer_for_the_others(table, seat)
    _accept(table, seat, ask, sent.answer, catalog)


def skip(table: Table, catalog: Catalog) -> list[str]:
    """Time out every prompt that the game waits for, and say whose they were."""
    asks = asking.open_asks(table, catalog)
    awaited = [(seat, seat.open_prompt) for seat in table.players if _is_awaited(asks.get(seat.id))]
    for seat, prompt in awaited:
        for _ in range(2):  # A first timeout may only bring extra time, which the host does not mean to give.
            if prompt and seat.open_prompt is prompt and not timing.why_halted(table):
                _time_out(table, seat, asking.open_asks(table, catalog)[seat.id])
                _proceed(table, catalog, "skipped")
    return [seat.name for seat, _ in awaited]


def settle(table: Table, catalog: Catalog) -> None:
    """Do everything that is due, until the table waits for a person or for time to pass."""
    if table.clock.faulty:
        return
    if table.status == "lobby":
        lobby.tidy(table)
    asks = _proceed(table, catalog, "moved_on")
    for _ in range(_MOST_STEPS):
        seat = _first_due(table, asks)
        if seat is None:
            return
        try:
            _answer_as_bot_or_time_out(table, seat, asks, catalog)
        except Refusal as refusal:  # Otherwise the guest whose event is being handled would be told of this refusal.
            raise RulesFault("The rules refused an answer that they made themselves.") from refusal
        asks = asking.open_asks(table, catalog)
    raise RulesFault("The game does not move on.")


def deadline(table: Table) -> float | None:
    """When the hub should call again, by its own clock."""
    clock = table.clock
    if clock.deserted_at is not None:
        return clock.deserted_at + timing.DESERTED_TABLE_LASTS
    if clock.regroup_seconds > 0:
        return clock.changed_at + clock.regroup_seconds
    waits = [seat.reconnect_seconds_left for seat in table.seats if seat.reconnect_seconds_left]
    if timing.running(table):
        waits += _seconds_until_due(table, asking.game_asks(table)).values()
    return clock.changed_at + min(waits) if waits else None


def _answer_for_the_others(table: Table, presser: Seat) -> None:
    """With no automatic answers, one player's press answers for all, except those who talk, listen or hold."""
    for seat_id, ask in rules.asks(table).items():
        seat = table.seat(seat_id)
        if seat is None or seat is presser or not seat.human or seat.self_paced:
            continue
        if ask.kind == "show" and ask.prompt.auto is not None and seat_id not in table.clock.held_by:
            asking.close(seat, "moved_on")
            rules.answer(table, seat_id, ask, ask.prompt.options[0].id)


def _answer_as_bot_or_time_out(table: Table, seat: Seat, asks: Mapping[int, Ask], catalog: Catalog) -> None:
    ask = asks[seat.id]
    if seat.bot and seat.open_prompt:
        luck = Random(f"{table.dealer.seed}:{seat.open_prompt.token}")
        choice = GAMES[table.game].bot(bot_frame(table, seat, asks), seat.bot, table.settings, luck)
        _accept(table, seat, ask, choice, catalog)
        return
    _time_out(table, seat, ask)
    # Counting the timeout may make the seat idle. It is counted last, so the rules see the seat as it was when asked.
    if _counts_towards_idle(seat, ask):
        seating.note_timeout(table, seat)
    _proceed(table, catalog, "timed_out")


def _counts_towards_idle(seat: Seat, timed_out: Ask) -> bool:
    if seat.away or seat.idle or _overtime_follows(timed_out):
        return False
    had_to_press = seat.self_paced and timed_out.prompt.auto is not None
    return timed_out.kind == "decide" or (timed_out.kind == "show" and had_to_press)


def _accept(table: Table, seat: Seat, ask: Ask, given: Value, catalog: Catalog) -> None:
    value = checked(ask.prompt, given)
    asking.close(seat, "answered")
    if table.status == "lobby":
        lobby.start(table, catalog)
    elif table.status == "over":
        stories.answer_last_ask(table, seat, value)
    elif _is_asked_by_the_game(table, seat):
        rules.answer(table, seat.id, ask, value)
    table.clock.release(seat.id)
    _proceed(table, catalog, "beaten", seat.name)


def _time_out(table: Table, seat: Seat, ask: Ask) -> None:
    """The seat will not answer. A draft that it left is its answer."""
    if _is_asked_by_the_game(table, seat) and not _answered_by_draft(table, seat, ask):
        rules.timeout(table, seat.id, ask)
    table.clock.release(seat.id)


def _answered_by_draft(table: Table, seat: Seat, ask: Ask) -> bool:
    if seat.open_prompt is None or not seat.open_prompt.draft or _overtime_follows(ask):
        return False
    try:
        rules.answer(table, seat.id, ask, seat.open_prompt.draft)
    except Refusal:  # There is no time left to correct the draft, so it counts as nothing typed.
        return False
    asking.close(seat, "answered")
    return True


def _is_asked_by_the_game(table: Table, seat: Seat) -> bool:
    """False for a seat whose only prompt is the table's own, which asks when to end its hold."""
    return seat.id not in table.clock.held_by or seat.id in rules.asks(table)


def _proceed(table: Table, catalog: Catalog, why: WhyClosed, by: str = "") -> Mapping[int, Ask]:
    """Let the rules move on. `why` and `by` explain any prompt that this closes."""
    table.clock.held_by = [seat for seat in table.clock.held_by if table.roster.is_active(seat)]
    if table.status == "playing" and not table.clock.held_by and not timing.why_halted(table):
        rules.proceed(table)
    asks = asking.open_asks(table, catalog)
    asking.update_prompts(table, asks, why, by)
    guessing.score(table)
    _say_delayed_chat(table)
    return asks


def _say_delayed_chat(table: Table) -> None:
    for seat in table.seats:
        if seat.delayed_chat and not rules.is_muted(table, seat.id):
            for text in seat.delayed_chat:
                table.chat.say(seat, text)
            seat.delayed_chat = []


def _first_due(table: Table, asks: Mapping[int, Ask]) -> Seat | None:
    if table.status != "playing" or not table.roster.attended or timing.why_halted(table):
        return None
    waits = _seconds_until_due(table, asks)
    due = [seat for seat, seconds in waits.items() if seconds <= timing.SLACK]
    return table.seat(min(due, key=waits.__getitem__)) if due else None


def _seconds_until_due(table: Table, asks: Mapping[int, Ask]) -> dict[int, float]:
    """For each open prompt that the table will answer if nobody else does."""
    clock = table.clock
    players = table.players
    # A seat that has gone still has its prompt, in case it comes back, until the game waits for nobody else.
    others_awaited = any(seat.open_prompt and not seat.gone and _is_awaited(asks[seat.id]) for seat in players)
    waits: dict[int, float] = {}
    for seat in players:
        if seat.open_prompt is None:
            continue
        if seat.gone and not others_awaited:
            waits[seat.id] = 0
        elif not seat.human:
            pause = _BOT_PAUSE[table.settings["timers"]] if asks[seat.id].kind == "decide" else 0
            waits[seat.id] = seat.open_prompt.since + pause - clock.played
        elif seat.open_prompt.timer:
            waits[seat.id] = clock.timers[seat.open_prompt.timer] - clock.played
    return waits


def _is_awaited(ask: Ask | None) -> bool:
    return ask is not None and ask.kind != "early"


def _overtime_follows(ask: Ask) -> bool:
    return ask.timer is not None and ask.timer.then_overtime
