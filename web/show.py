"""When each part of a reading or a reveal appears. The script keeps the time, from when a show first reaches it."""

from collections.abc import Hashable
from itertools import accumulate, pairwise
from typing import NamedTuple

from games.amnesia.panels import Board
from games.memoria.panels import StoryVerdict
from games.protocol.frames import READING_SLACK, Frame, Timed
from games.protocol.panels import LINGER, Ending, Verdict

_FLIP, _SUSPENSE, _TO_STAMP, _TO_MOVES, _MOVE, _HOP = 0.6, 1.3, 1.0, 0.8, 0.4, 0.3
_PODIUM = 3.0


class Spell(NamedTuple):
    """A score, and the seconds between which it stands."""

    score: int
    at: float | None
    until: float | None


class Show(NamedTuple):
    id: str = ""
    stops: tuple[float, ...] = ()  # Skipping goes to the next of these. The last is its end.
    chunks: tuple[tuple[str, float, float], ...] = ()
    votes: tuple[float, ...] = ()
    card: float = 0
    stamp: float = 0
    moves: tuple[float, ...] = ()
    changes: tuple[tuple[str, int, int, float], ...] = ()  # Whose score goes from what to what, and when.
    ending: float = 0

    def spells(self, name: str, score: int) -> list[Spell]:
        """So that no score gives a reveal away."""
        mine = [change[1:] for change in self.changes if change[0] == name]
        scores = [*(before for before, _, _ in mine), score]
        times = pairwise([None, *(at for _, _, at in mine), None])
        return [Spell(each, *between) for each, between in zip(scores, times, strict=True)]


def show_of(frame: Frame) -> Show:
    reading, verdict, ending = frame.panel(Timed), frame.panel(Verdict), frame.panel(Ending)
    if reading:
        times = [round(time, 2) for time in accumulate(reading.beats)]
        chunks = tuple((chunk, *between) for chunk, between in zip(reading.chunks, pairwise(times), strict=True))
        return Show(_name(reading), (times[-1],), chunks)
    show = _reveal(verdict, frame.panel(Board)) if verdict else Show()
    if ending is None:
        return show
    begins = show.stops[-1] + LINGER if verdict else 0
    name = show.id or _name(ending.identity)
    return show._replace(id=name, stops=(*show.stops, begins + _PODIUM), ending=begins)


def already_over(frame: Frame, show: Show) -> float:
    """How much of it a screen has missed that starts on it now. A reading goes by the game's clock, and never again."""
    reading = frame.panel(Timed)
    if reading and frame.seconds is not None:
        return round(max(0.0, reading.seconds + READING_SLACK - frame.seconds), 2)
    return show.stops[-1] if show.stops else 0


def _reveal(verdict: Verdict, board: Board | None) -> Show:
    flips = len(verdict.votes) if isinstance(verdict, StoryVerdict) and not verdict.votes_shown else 0
    votes = tuple(round(_FLIP + at * min(_FLIP, 4 / flips), 2) for at in range(flips))
    card = round(max(votes, default=0) + _SUSPENSE, 2)
    stamp = card + (_TO_STAMP if board else _MOVE)
    time, moves = stamp + _TO_MOVES, []
    changes: list[tuple[str, int, int, float]] = []
    for move in verdict.moves:
        moves.append(round(time, 2))
        team = next((pawn.seats for pawn in board.pawns if move.seat in pawn.seats), ()) if board else (move.seat,)
        step = 1 if move.after > move.before else -1
        path = [*range(move.before, move.after, step), move.after] if board else [move.before, move.after]
        for before, after in pairwise(path):
            time += _HOP if board else 0
            changes += [(name, before, after, round(time, 2)) for name in team]
        time += _MOVE
    return Show(_name(verdict.identity), (round(time, 2),), (), votes, card, round(stamp, 2), (*moves,), (*changes,))


def _name(identity: Hashable) -> str:
    return f"{hash(identity) & 0xFFFFFFFF:x}"
