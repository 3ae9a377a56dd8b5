"""Spectators can guess what a reveal will show. Each has a count of their right guesses."""

from msgspec.structs import replace

from games.engine import rules
from games.kit.asks import SpectatorQuestion
from games.protocol.answers import checked
from games.protocol.frames import Prompt
from games.protocol.requests import Answer, Refusal
from games.table.seat import Seat
from games.table.table import Table
from words.message import msg


def prompt_for(table: Table, seat: Seat) -> Prompt | None:
    question = _question_for(table, seat)
    return replace(question.prompt, token=_token(table)) if question else None


def guess(table: Table, seat: Seat, answer: Answer) -> None:
    question = _question_for(table, seat)
    if seat.guessing is None or question is None or answer.token != _token(table):
        raise Refusal("not_your_move", msg("You are watching, and there is nothing to guess now."))
    seat.guessing.pending = str(checked(question.prompt, answer.answer))
    seat.guessing.about = question.about


def score(table: Table) -> None:
    """Count the guesses whose question has its solution. Drop those whose question ended with no solution."""
    guessers = [seat.guessing for seat in table.roster.everyone if seat.guessing and seat.guessing.pending]
    question = _question(table) if guessers else None
    for guessing in guessers:
        if question and question.about == guessing.about:
            if question.solution is None:
                continue
            guessing.made += 1
            if guessing.pending == question.solution:
                guessing.right += 1
        guessing.pending = guessing.about = None


def _question(table: Table) -> SpectatorQuestion | None:
    return rules.spectator_question(table) if table.match else None


def _question_for(table: Table, seat: Seat) -> SpectatorQuestion | None:
    if table.status != "playing" or seat.guessing is None or seat.guessing.pending:
        return None
    question = _question(table)
    if question is None or question.closed or question.solution is not None:
        return None
    return question if table.roster.seats_of(seat.id).isdisjoint(question.known_to) else None


def _token(table: Table) -> str:
    return f"{table.code}-guess-{table.clock.step}"
