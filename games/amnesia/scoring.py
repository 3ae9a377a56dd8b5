"""The table of moves."""

from typing import Literal

from msgspec import Struct

from games.amnesia.board import Space

BONUS = 2

Role = Literal["speaker", "challenger", "thief"]


class Outcome(Struct, frozen=True):
    repeat: Literal["exact", "bluff", "nothing"]
    challenged: bool = False
    steal: Literal["right", "wrong"] | None = None
    long_shot: bool = False
    harder: bool = False  # A level 2 phrase in mixed play.


class Score(Struct, frozen=True):
    points: int
    reason: str
    bonus_on: Space | None = None


def headline(outcome: Outcome) -> str:
    if outcome.repeat == "nothing":
        return "Total amnesia"
    if outcome.repeat == "exact" and outcome.long_shot:
        return "The Long Shot lands"
    if outcome.repeat == "exact":
        return "Word perfect, and doubted" if outcome.challenged or outcome.steal else "Word perfect"
    if outcome.steal == "right":
        return "Stolen, word for word"
    if outcome.long_shot:
        return "The Long Shot falls short"
    if outcome.steal:
        return "A bluff, and the thief fluffed it"
    return "A bluff, and caught" if outcome.challenged else "A bluff, and nobody noticed"


def scores(outcome: Outcome) -> dict[Role, Score]:
    found: dict[Role, Score] = {"speaker": _speaker(outcome)}
    if outcome.challenged and outcome.steal:
        found["challenger"] = Score(0, "for a challenge cancelled by the steal")
    elif outcome.challenged:
        exact = outcome.repeat == "exact"
        found["challenger"] = Score(-2, "for doubting an exact repeat") if exact else Score(1, "for the catch")
    if outcome.steal == "right" and outcome.repeat == "bluff":
        found["thief"] = Score(5 if outcome.long_shot else 2, "for the steal", "steal")
    elif outcome.steal:
        found["thief"] = Score(-2, "for a failed steal")
    return found


def _speaker(outcome: Outcome) -> Score:
    if outcome.repeat == "nothing":
        return Score(-1, "for saying nothing")
    if outcome.repeat == "exact":
        return (
            Score(4, "for the Long Shot", "memory") if outcome.long_shot else Score(1, "for an exact repeat", "memory")
        )
    if outcome.long_shot:
        return Score(-1, "for missing the Long Shot")
    if outcome.steal == "right" or (outcome.challenged and not outcome.steal):
        return Score(-1, "for being caught")
    return Score(2, "for the bluff", "bluff")


def total(score: Score, outcome: Outcome, standing_on: Space) -> tuple[int, str]:
    """How far the pawn moves, and the sum in words."""
    parts = [(score.points, score.reason)]
    if score.points > 0 and outcome.harder:
        parts.append((1, "for level 2"))
    if score.bonus_on == standing_on:
        parts.append((BONUS, f"for standing on {standing_on.upper()}"))
    words = ", ".join(f"{points:+} {reason}" if points else f"0 {reason}" for points, reason in parts)
    return sum(points for points, _ in parts), words
