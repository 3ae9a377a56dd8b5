"""Open prompts: their tokens, their timers, and checking the answers to them."""

from collections.abc import Mapping

from decks.library.catalog import Catalog
from games.engine import lobby
from games.engine.registry import GAMES
from games.kit.game import Ask
from games.kit.table import Asking, Seat, Table
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Refusal, Value, within
from words.text import counted, one_line, paragraphs

START = Prompt("start", "Ready when you are.", options=(Option("start", "Start the game"),))


def open_asks(table: Table, catalog: Catalog) -> Mapping[int, Ask]:
    if table.status == "playing":
        return GAMES[table.game].asks(table.match, table)
    if table.status == "lobby" and table.host is not None and not lobby.obstacle(table, catalog):
        return {table.host: Ask(START)}
    return {}


def reconcile(table: Table, asks: Mapping[int, Ask], withdrawn_because: str) -> None:
    """Give new asks a token and a timer, and withdraw those that the rules no longer want."""
    timers = {}
    for seat in table.seats:
        ask = asks.get(seat.id)
        key = f"{table.moment}:{ask.prompt.id}:{ask.about}" if ask else None
        if seat.asking and seat.asking.key != key:
            close(seat, withdrawn_because)
        if ask is None or key is None:
            continue
        if seat.asking is None:
            seat.asked += 1
            seat.asking = Asking(key, f"{table.code}-{seat.id}-{seat.asked}", table.played)
        seat.asking.timer = None
        if ask.timer:
            name = seat.asking.timer = f"{table.moment}:{ask.timer.name}"
            timers[name] = table.timers.get(name, table.played + ask.timer.seconds)
    table.timers = timers


def close(seat: Seat, because: str) -> None:
    if seat.asking:
        seat.closed, seat.asking = (seat.asking.token, because), None


def open_prompt(seat: Seat, token: str) -> Asking:
    if seat.asking and seat.asking.token == token:
        return seat.asking
    if seat.closed and seat.closed[0] == token:
        raise Refusal(seat.closed[1])
    if seat.asking:
        raise Refusal("That token is stale or not yours: answer the prompt in your newest frame.")
    raise Refusal("It is not your move: you have nothing to answer now.")


def checked(prompt: Prompt, answer: Value) -> Value:
    """The answer, cleaned, if it has the shape that the prompt asks for."""
    if prompt.kind == "choices":
        return _checked_list(prompt, answer)
    if not isinstance(answer, str):
        raise Refusal(f"The answer to '{prompt.id}' must be a string, not a list.")
    if prompt.kind == "choice":
        return _offered(prompt, answer)
    text = paragraphs(answer) if prompt.long else one_line(answer)
    return within(prompt.limit, text, "This answer") if prompt.limit else text


def _checked_list(prompt: Prompt, answer: Value) -> list[str]:
    if isinstance(answer, str):
        raise Refusal(f"The answer to '{prompt.id}' must be a list of ids.")
    if not answer:
        raise Refusal(f"Nothing is chosen: pick at least one of the {counted(len(prompt.options), 'choice')}.")
    if len(set(answer)) < len(answer):
        raise Refusal("One of those is chosen twice: each can be picked once.")
    return [_offered(prompt, each) for each in answer]


def _offered(prompt: Prompt, answer: str) -> str:
    ids = [option.id for option in prompt.options + prompt.extras]
    if answer not in ids:
        raise Refusal(f"'{one_line(answer[:40])}' is not on offer. Choose from: {', '.join(ids)}.")
    return answer
