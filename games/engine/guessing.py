"""Spectators guess along, for a tally of their own."""

from msgspec.structs import replace

from games.engine import asking
from games.engine.registry import GAMES
from games.kit.table import Seat, Table
from games.protocol.frames import Prompt
from games.protocol.requests import Answer, Refusal


def riddle(table: Table, seat: Seat) -> Prompt | None:
    if table.status != "playing" or seat.guessing is None or seat.guessing.pending:
        return None
    prompt = GAMES[table.game].riddle(table.match, table)
    return prompt and replace(prompt, token=f"{table.code}-guess-{table.moment}")


def guess(table: Table, seat: Seat, answer: Answer) -> None:
    prompt = riddle(table, seat)
    if seat.guessing is None or prompt is None or prompt.token != answer.token:
        raise Refusal("You are watching, and there is nothing to guess now.")
    seat.guessing.pending = str(asking.checked(prompt, answer.answer))


def score(table: Table) -> None:
    """Settle the guesses at a riddle that has closed. One that ended with no verdict counts for nobody."""
    guessers = [seat.guessing for seat in table.everyone if seat.guessing and seat.guessing.pending]
    game = GAMES[table.game]
    if not guessers or (table.status == "playing" and game.riddle(table.match, table)):
        return
    solution = game.solution(table.match) if table.match else None
    for guessing in guessers:
        guessing.made += solution is not None
        guessing.right += guessing.pending == solution
        guessing.pending = None
