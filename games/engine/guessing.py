"""Spectators can guess what a reveal will show. Each has a count of their right guesses."""

from collections import Counter

from msgspec.structs import replace

from games.engine import rules
from games.engine.narrow_table import NarrowTable
from games.kit import awards
from games.kit.asks import SpectatorQuestion
from games.kit.records import AwardWon
from games.protocol.answers import checked
from games.protocol.frames import Prompt
from games.protocol.panels import Audience, Share
from games.protocol.requests import Answer, Refusal
from games.table.seat import Guessing, Seat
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
    """Count the guesses whose question has its solution. Drop those whose question has ended."""
    guessers = _guessers(table)
    question = current_question(table) if guessers else None
    for guessing in guessers:
        if question is None or question.about != guessing.about:
            guessing.pending = guessing.counted = guessing.about = None
            continue
        if guessing.counted:  # It is counted again, because the verdict may have been undone or changed.
            guessing.made -= 1
            guessing.right -= guessing.counted_as_right
            guessing.pending, guessing.counted = guessing.counted, None
        if guessing.pending and question.solution is not None:
            guessing.counted_as_right = guessing.pending == question.solution
            guessing.made += 1
            guessing.right += guessing.counted_as_right
            guessing.pending, guessing.counted = None, guessing.pending


def panels(table: Table) -> list[Audience]:
    guessers = _guessers(table)
    question = current_question(table) if guessers else None
    if question is None:
        return []
    if question.solution is None:
        guessed = sum(guessing.pending is not None for guessing in guessers)
        return [Audience(guessed)] if guessed else []
    counts = Counter(guessing.counted for guessing in guessers if guessing.counted)
    split = tuple(Share(option.label, counts[option.id], option.colour) for option in question.prompt.options)
    return [Audience(counts.total(), split)] if counts else []


def best_guessers(table: Table) -> list[AwardWon]:
    right = {seat.id: seat.guessing.right for seat in table.roster.everyone if seat.guessing}
    return awards.for_the_most(NarrowTable(table), awards.BEST_GUESSER, "right_guesses", right)


def current_question(table: Table) -> SpectatorQuestion | None:
    return rules.spectator_question(table) if table.match else None


def _guessers(table: Table) -> list[Guessing]:
    return [seat.guessing for seat in table.roster.everyone if seat.guessing and seat.guessing.about]


def _question_for(table: Table, seat: Seat) -> SpectatorQuestion | None:
    if table.status != "playing" or seat.guessing is None or seat.guessing.pending:
        return None
    question = current_question(table)
    if question is None or question.closed or question.solution is not None:
        return None
    return question if table.roster.seats_of(seat.id).isdisjoint(question.known_to) else None


def _token(table: Table) -> str:
    return f"{table.code}-guess-{table.clock.step}"
