"""The pace of a reveal or a reading, which is the same in every game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from games.protocol.blocks import Ballot, Chunk, Moves, Score, ScoreChange, Stamp, Tone, Votes
from games.protocol.frames import Frame
from games.protocol.panels import Move
from words.message import NOTHING, Message

# In seconds. The `_ALL` figures limit the total, so that a large table's reveal is not much longer than a small one's.
_EACH_VOTE = 0.9
_ALL_VOTES = 5.0
_EACH_MOVE = 0.4
_ALL_MOVES = 3.0
_SUSPENSE = 1.3
_BEFORE_THE_STAMP = 0.8
_BEFORE_THE_MOVES = 0.8
_HOP = 0.3
_BEFORE_THE_WORDS = 1.2


class Timeline:
    """Call its methods in the order that things happen. Each comes a while after the last."""

    def __init__(self) -> None:
        self.now = 0.0

    def wait(self, seconds: float) -> float:
        self.now = round(self.now + seconds, 2)
        return self.now

    def turn_votes(self, ballots: Sequence[Ballot]) -> Votes:
        """One at a time."""
        pause = min(_EACH_VOTE, _ALL_VOTES / max(1, len(ballots)))
        return Votes(tuple(replace(ballot, turns_at=self.wait(pause)) for ballot in ballots))

    def turn_card(self) -> float:
        """The time for a card's `turns_at`."""
        return self.wait(_SUSPENSE)

    def stamp(self, word: Message, headline: Message, tone: Tone) -> Stamp:
        return Stamp(word, headline, tone, at=self.wait(_BEFORE_THE_STAMP))

    def moves(self, moves: Sequence[Move], frame: Frame, track: Mapping[int, Message] | None = None) -> Moves:
        """Given the names of a track's spaces, a pawn walks there one space at a time."""
        begins = self.wait(_BEFORE_THE_MOVES)
        scores = []
        changes = []
        for move in moves:
            landing = track.get(move.after, NOTHING) if track and move.by else NOTHING
            scores.append(Score(move.seat, move.why, move.before, move.after, self.now, landing))
            path = [move.before, move.after] if track is None else _path(move.before, move.after)
            for before, after in pairwise(path):
                at = self.now if track is None else self.wait(_HOP)
                changes.append(ScoreChange(frame.team_of(move.seat), before, after, at))
            self.wait(min(_EACH_MOVE, _ALL_MOVES / len(moves)))
        return Moves(tuple(scores), tuple(changes), at=begins)


def flash(texts: Sequence[str], seconds: float) -> tuple[Chunk, ...]:
    """Some words in turn, over that many seconds. A pause comes first, and a longer text stays longer."""
    timeline = Timeline()
    timeline.wait(_BEFORE_THE_WORDS)
    weights = [len(text) + 8 for text in texts]
    unit = (seconds - _BEFORE_THE_WORDS) / sum(weights)
    return tuple(
        Chunk(text, timeline.now, timeline.wait(unit * weight)) for text, weight in zip(texts, weights, strict=True)
    )


def _path(start: int, end: int) -> list[int]:
    direction = 1 if end > start else -1
    return [*range(start, end, direction), end]
