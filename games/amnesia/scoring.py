"""How many spaces each outcome of a turn is worth, to the speaker, a challenger and a thief."""

from msgspec import Struct

from games.amnesia.board import SPACE_NAMES, SpaceKind
from games.amnesia.state import Outcome, Role
from words.message import Message, msg

BONUS = 2


class Points(Struct, frozen=True):
    points: int
    reason: Message
    bonus_on: SpaceKind | None = None  # A pawn that stands on this kind of space gets `BONUS` more.


def headline(outcome: Outcome) -> Message:
    if outcome.repeat == "nothing" and outcome.steal != "right":
        return msg("Time ran out") if "speaker" in outcome.out_of_time else msg("Total amnesia")
    if outcome.repeat == "exact" and outcome.long_shot:
        return msg("The Long Shot was exact")
    if outcome.repeat == "exact":
        return (
            msg("Exact, and somebody doubted it")
            if outcome.challenged or outcome.steal
            else msg("Every word was right")
        )
    if outcome.steal == "right":
        return msg("Stolen, word for word")
    if outcome.long_shot:
        return msg("The Long Shot was not exact")
    if outcome.steal:
        return msg("A bluff, and the steal failed")
    return msg("A bluff, and it was caught") if outcome.challenged else msg("A bluff, and nobody noticed")


def scores(outcome: Outcome) -> dict[Role, Points]:
    by_role: dict[Role, Points] = {"speaker": _speaker(outcome)}
    if outcome.challenged and outcome.steal:
        by_role["challenger"] = Points(0, msg("{points} for a challenge cancelled by the steal"))
    elif outcome.challenged and outcome.repeat == "exact":
        by_role["challenger"] = Points(-2, msg("{points} for doubting an exact repeat"))
    elif outcome.challenged:
        by_role["challenger"] = Points(1, msg("{points} for catching the bluff"))
    if outcome.steal == "right" and outcome.repeat != "exact":
        by_role["thief"] = Points(5 if outcome.long_shot else 2, msg("{points} for the steal"), "steal")
    elif outcome.steal and "thief" in outcome.out_of_time:
        by_role["thief"] = Points(-2, msg("{points} because time ran out"))
    elif outcome.steal:
        by_role["thief"] = Points(-2, msg("{points} for a failed steal"))
    return by_role


def _speaker(outcome: Outcome) -> Points:
    if outcome.repeat == "nothing" and "speaker" in outcome.out_of_time:
        return Points(-1, msg("{points} because time ran out"))
    if outcome.repeat == "nothing":
        return Points(-1, msg("{points} for saying nothing"))
    if outcome.repeat == "exact" and outcome.long_shot:
        return Points(4, msg("{points} for the Long Shot"), "memory")
    if outcome.repeat == "exact":
        return Points(1, msg("{points} for an exact repeat"), "memory")
    if outcome.long_shot:
        return Points(-1, msg("{points} for missing the Long Shot"))
    if outcome.steal == "right" or (outcome.challenged and not outcome.steal):
        return Points(-1, msg("{points} for being caught"))
    return Points(2, msg("{points} for the bluff"), "bluff")


def with_bonuses(score: Points, outcome: Outcome, standing_on: SpaceKind) -> list[Points]:
    """Each part of a pawn's move."""
    parts = [score]
    if score.points > 0 and outcome.harder:
        parts.append(Points(1, msg("{points} for a hard phrase")))
    if score.bonus_on == standing_on:
        parts.append(Points(BONUS, msg("{points} for standing on {space}", space=SPACE_NAMES[standing_on])))
    return parts
