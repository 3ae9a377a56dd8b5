"""Open prompts: their tokens, their timers, and checking the answers to them."""

from collections.abc import Mapping

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import lobby, rules, stories
from games.engine.narrow_table import NarrowTable
from games.kit.asks import READY, Ask, timer
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Reason, Refusal
from games.table.seat import ClosedPrompt, OpenPrompt, Seat, WhyClosed
from games.table.table import Table
from words.message import listing, msg

START = Prompt("start", msg("Ready when you are."), options=(Option("start", msg("Start the game")),))
HERE = Prompt(
    "here",
    msg("The game is playing round you."),
    options=(Option("here", msg("I am back")),),
    token="here",
    optional=True,
)
LONGEST_HOLD = 300  # Seconds, in case the holder has walked off.
_MOST_EXPIRED_TOKENS = 8
CLOSED: dict[WhyClosed, Reason] = {
    "answered": Reason("already_answered", msg("You have already answered that.")),
    "beaten": Reason("too_late", msg("Too late: {name} got there first.")),
    "timed_out": Reason("too_late", msg("Too late: time ran out.")),
    "skipped": Reason("too_late", msg("The host skipped you.")),
    "moved_on": Reason("too_late", msg("Too late: the game has moved on.")),
}


def open_asks(table: Table, catalog: Catalog) -> Mapping[int, Ask]:
    if table.status == "playing":
        return game_asks(table)
    if table.status == "lobby" and table.roster.host is not None and not lobby.obstacle(table, catalog):
        return {table.roster.host: Ask(_start_prompt(table))}
    return stories.last_asks(table) if table.status == "over" else {}


def _start_prompt(table: Table) -> Prompt:
    senders = [seat.name for seat in table.seats if seat.photos_coming]
    if not senders:
        return START
    text = msg("Photos from {names} are still arriving. Wait for them, or start now and they join the game.")
    return replace(START, text=text.filled(names=listing(senders)))


def game_asks(table: Table) -> Mapping[int, Ask]:
    """The game's own asks. A hold takes their clocks away, and asks each seat that holds when to go on."""
    asks, held_by = rules.asks(table), table.clock.held_by
    if not held_by:
        return asks
    limit = timer(NarrowTable(table), "hold", LONGEST_HOLD)
    without_clocks = {seat: replace(ask, timer=limit if seat in held_by else None) for seat, ask in asks.items()}
    return dict.fromkeys(held_by, Ask(READY, limit, "show")) | without_clocks


def update_prompts(table: Table, asks: Mapping[int, Ask], why: WhyClosed, by: str = "") -> None:
    """Give new asks a token and a timer, and close the prompts that the rules no longer want."""
    clock, timers = table.clock, {}
    for seat in table.seats:
        ask = asks.get(seat.id)
        if ask is None:
            close(seat, why, by)
            continue
        key = f"{clock.step}:{ask.prompt.id}:{ask.about}"
        if seat.open_prompt is None or seat.open_prompt.key != key:
            close(seat, why, by)
            seat.prompts_asked += 1
            token = f"{table.code}-{seat.id}-{seat.prompts_asked}"
            seat.open_prompt = OpenPrompt(key, token, clock.played, draft=ask.prompt.draft)
        seat.open_prompt.informational = ask.kind == "show" or ask.prompt.optional or ask.prompt.auto is not None
        seat.open_prompt.timer = None
        if ask.timer:
            name = seat.open_prompt.timer = f"{clock.step}:{ask.timer.name}"
            timers[name] = clock.timers.get(name, clock.played + ask.timer.seconds)
    clock.timers = timers


def close(seat: Seat, why: WhyClosed, by: str = "") -> None:
    prompt = seat.open_prompt
    if prompt is None:
        return
    if prompt.informational and why != "answered":
        seat.expired_tokens = [*seat.expired_tokens, prompt.token][-_MOST_EXPIRED_TOKENS:]
    seat.closed_prompt = ClosedPrompt(prompt.token, why, by)
    seat.open_prompt = None


def open_prompt(seat: Seat, token: str) -> OpenPrompt:
    if seat.open_prompt and seat.open_prompt.token == token:
        return seat.open_prompt
    if seat.closed_prompt and seat.closed_prompt.token == token:
        code, message = CLOSED[seat.closed_prompt.why]
        raise Refusal(code, message.filled(name=seat.closed_prompt.by))
    if seat.open_prompt:
        raise Refusal("stale_token", msg("That token is stale or not yours: answer the prompt in your newest frame."))
    raise Refusal("not_your_move", msg("It is not your move: you have nothing to answer now."))
