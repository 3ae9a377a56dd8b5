"""Carrying a game forward: people's answers, bots' answers, and answers that never come."""

from collections.abc import Mapping
from random import Random

from decks.library.catalog import Catalog
from games.engine import asking, clock, guessing, lobby
from games.engine.registry import GAMES
from games.engine.view import game_frame
from games.kit.game import Ask
from games.kit.table import Seat, Table
from games.protocol.requests import Answer, Refusal, Value

_BOT_PAUSE = {"normal": 1.2, "relaxed": 1.8, "off": 0.4}
MOVED_ON = "Too late: the game has moved on."


def answer(table: Table, seat: Seat, sent: Answer, catalog: Catalog) -> None:
    if reason := clock.halt(table):
        raise Refusal(reason)
    if seat.role == "watcher":
        guessing.guess(table, seat, sent)
        return
    asking.open_prompt(seat, sent.token)
    ask = asking.open_asks(table, catalog).get(seat.id)
    if ask is None:
        raise Refusal(lobby.obstacle(table, catalog) or MOVED_ON)
    _accept(table, seat, ask, sent.answer, catalog)


def _accept(table: Table, seat: Seat, ask: Ask, given: Value, catalog: Catalog) -> None:
    value = asking.checked(ask.prompt, given)
    asking.close(seat, "You have already answered that.")
    if ask.prompt is asking.START:
        lobby.start(table, catalog)
    else:
        GAMES[table.game].answer(table.match, table, seat.id, ask.prompt.id, value)
    _proceed(table, catalog, f"Too late: {seat.name} got there first.")


def lapse(table: Table, seat: Seat, ask: Ask, because: str, catalog: Catalog) -> None:
    """The seat will not answer. A draft that it left is its answer."""
    if seat.asking and seat.asking.draft and not ask.overtime_follows:
        _accept(table, seat, ask, seat.asking.draft, catalog)
        return
    GAMES[table.game].lapse(table.match, table, seat.id, ask.prompt.id)
    _proceed(table, catalog, because)


def skip(table: Table, catalog: Catalog) -> list[str]:
    """Lapse every prompt that holds the game up, and say whose they were."""
    asks = asking.open_asks(table, catalog)
    holding = [(seat, seat.asking) for seat in table.players if seat.asking and asks[seat.id].skippable]
    for seat, prompt in holding:
        # A first lapse may only grant extra time, which the host does not mean to give.
        while seat.asking is prompt and not clock.halt(table):
            lapse(table, seat, asking.open_asks(table, catalog)[seat.id], "The host skipped you.", catalog)
    return [seat.name for seat, _ in holding]


def settle(table: Table, catalog: Catalog) -> None:
    """Do everything that is due, until the table waits for a person or for time to pass."""
    asks = _proceed(table, catalog, MOVED_ON)
    while table.status == "playing" and table.attended and not clock.halt(table):
        due = _due(table, asks)
        seat_id = min(due, key=due.__getitem__, default=None)
        seat = table.seat(seat_id) if seat_id is not None and due[seat_id] <= clock.SLACK else None
        if seat is None:
            return
        if seat.mind is None or seat.asking is None:
            lapse(table, seat, asks[seat.id], "Too late: time ran out.", catalog)
        else:
            luck = Random(f"{table.dealer.seed}:{seat.asking.token}")
            frame = game_frame(table, seat, asks)
            choice = GAMES[table.game].bot(frame, seat.mind, table.settings, luck)
            _accept(table, seat, asks[seat.id], choice, catalog)
        asks = asking.open_asks(table, catalog)


def _proceed(table: Table, catalog: Catalog, withdrawn_because: str) -> Mapping[int, Ask]:
    game = GAMES[table.game]
    if table.status == "playing" and not clock.halt(table):
        game.proceed(table.match, table)
    asks = asking.open_asks(table, catalog)
    asking.reconcile(table, asks, withdrawn_because)
    guessing.score(table)
    for seat in table.seats:
        if seat.held and not (table.status == "playing" and game.muted(table.match, seat.id)):
            for text in seat.held:
                table.say(seat, text)
            seat.held = []
    return asks


def _due(table: Table, asks: Mapping[int, Ask]) -> dict[int, float]:
    """Seconds of game time until each open prompt is dealt with, for those that will be."""
    due: dict[int, float] = {}
    # A seat that has gone keeps its prompt, in case it comes back, until it alone is holding things up.
    others_busy = any(seat.asking and not seat.gone and asks[seat.id].skippable for seat in table.players)
    for seat in table.players:
        if seat.asking is None:
            continue
        if seat.gone and not others_busy:
            due[seat.id] = 0
        elif not seat.human:
            pause = 0 if asks[seat.id].instant else _BOT_PAUSE[table.settings["timers"]]
            due[seat.id] = seat.asking.since + pause - table.played
        elif seat.asking.timer:
            due[seat.id] = table.timers[seat.asking.timer] - table.played
    return due


def deadline(table: Table) -> float | None:
    """When the hub should call again, by its own clock."""
    if table.deserted_at is not None:
        return table.deserted_at + clock.KEPT_DESERTED
    if table.regroup > 0:
        return table.wall + table.regroup
    waits = [seat.grace for seat in table.seats if seat.grace]
    if clock.running(table):
        waits += _due(table, GAMES[table.game].asks(table.match, table)).values()
    return table.wall + min(waits) if waits else None
