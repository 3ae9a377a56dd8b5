"""Open prompts: their tokens, their timers, and checking the answers to them."""

from collections.abc import Mapping

from msgspec.structs import replace

from decks.library.catalog import Catalog
from games.engine import lobby, rules, stories
from games.engine.narrow_table import NarrowTable
from games.kit.asks import READY, Ask, quiet_timer
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Reason, Refusal
from games.table.seat import ClosedPrompt, OpenPrompt, Seat, WhyClosed
from games.table.table import Table
from words.message import listing, msg

START = Prompt("start", msg("Is everyone here?"), options=(Option("start", msg("Start the game")),))
HERE = Prompt(
    "here",
    msg("The game is going on without you."),
    options=(Option("here", msg("I am back")),),
    token="here",
    optional=True,
)
LONGEST_HOLD = 300  # Seconds. A hold ends by itself, in case the player has left the room.
_MOST_EXPIRED_TOKENS = 8
CLOSED: dict[WhyClosed, Reason] = {
    "answered": Reason("already_answered", msg("You have already answered that.")),
    "beaten": Reason("too_late", msg("Too late: {name} answered first.")),
    "timed_out": Reason("too_late", msg("Too late: time ran out.")),
    "skipped": Reason("too_late", msg("The host skipped you.")),
    "moved_on": Reason("too_late", msg("Too late: the game has moved on.")),
}


def open_asks(table: Table, catalog: Catalog) -> Mapping[int, Ask]:
    if table.status == "playing":
        return game_asks(table)
    if table.status == "lobby" and table.roster.host is not None and not lobby.why_not_start(table, catalog):
        return {table.roster.host: Ask(_start_prompt(table))}
    return stories.last_asks(table) if table.status == "over" else {}


def _start_prompt(table: Table) -> Prompt:
    senders = [seat.name for seat in table.seats if seat.photos_coming]
    if not senders:
        return START
    text = msg("Photos from {names} are still arriving. Wait for them, or start now and they join the game.")
    return replace(START, text=text.filled(names=listing(senders)))


def game_asks(table: Table) -> Mapping[int, Ask]:
    """The game's own asks. During a hold, only the seats that hold have a timer, and each is asked when to go on."""
    asks = rules.asks(table)
    held_by = table.clock.held_by
    if not held_by:
        return asks
    hold_timer = quiet_timer(NarrowTable(table), "hold", LONGEST_HOLD)
    during_hold = dict.fromkeys(held_by, Ask(READY, hold_timer, "show"))
    for seat, ask in asks.items():
        during_hold[seat] = replace(ask, timer=hold_timer if seat in held_by else None)
    return during_hold


def update_prompts(table: Table, asks: Mapping[int, Ask], why: WhyClosed, by: str = "") -> None:
    """Give new asks a token and a timer, and close the prompts that the rules no longer want."""
    clock = table.clock
    timers = {}
    for seat in table.seats:
        ask = asks.get(seat.id)
        if ask is None:
            close(seat, why, by)
            continue
        key = f"{0 if ask.is_aside else clock.step}:{ask.prompt.id}:{ask.about}"
        if seat.open_prompt is None or seat.open_prompt.key != key:
            close(seat, why, by)
            seat.prompts_asked += 1
            token = f"{token_prefix(table, seat)}{seat.prompts_asked}"
            seat.open_prompt = OpenPrompt(key, token, clock.played, draft=ask.prompt.draft)
        seat.open_prompt.informational = ask.kind == "show" or ask.prompt.optional or ask.prompt.auto is not None
        seat.open_prompt.timer = None
        if ask.timer:
            name = f"{clock.step}:{ask.timer.name}"
            seat.open_prompt.timer = name
            timers[name] = clock.timers.get(name, clock.played + ask.timer.seconds)
    clock.timers = timers


def token_prefix(table: Table, seat: Seat) -> str:
    return f"{table.code}-{seat.id}-"


def close(seat: Seat, why: WhyClosed, by: str = "") -> None:
    prompt = seat.open_prompt
    if prompt is None:
        return
    if prompt.informational and why != "answered":
        seat.expired_tokens = [*seat.expired_tokens, prompt.token][-_MOST_EXPIRED_TOKENS:]
    seat.closed_prompt = ClosedPrompt(prompt.token, why, by)
    seat.open_prompt = None


def require_open_prompt(seat: Seat, token: str) -> OpenPrompt:
    """The seat's open prompt, if it has this token. Otherwise a Refusal says why not."""
    if seat.open_prompt and seat.open_prompt.token == token:
        return seat.open_prompt
    if seat.closed_prompt and seat.closed_prompt.token == token:
        code, message = CLOSED[seat.closed_prompt.why]
        raise Refusal(code, message.filled(name=seat.closed_prompt.by))
    if seat.open_prompt:
        raise Refusal("stale_token", msg("That token is old, or is not yours. Answer the prompt in your newest frame."))
    raise Refusal("not_your_move", msg("It is not your move: you have nothing to answer now."))
