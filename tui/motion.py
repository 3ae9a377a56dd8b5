"""The frames in between, for a turning card, a stamp, a die and confetti. Reduced motion has none."""

from games.protocol.blocks import Dice, Stamp
from games.protocol.stage import Stage

FRAME = 0.1  # Seconds.
_TUMBLING_FACES = (3, 6, 2, 5, 1, 4)
_CONFETTI_FRAMES = 8
_SHAKES = (4, -3, 2)  # In columns.


def in_between(stage: Stage) -> list[float]:
    """The moments on the timeline that only motion needs."""
    turning = [turns_at - frames * FRAME for turns_at in stage.turning_times for frames in (1, 2)]
    stamps = [block for block in stage.blocks if isinstance(block, Stamp) and block.at]
    shaking = [stamp.at + (frame + 1) * FRAME for stamp in stamps for frame in range(len(_SHAKES))]
    podiums = [stage.podium] if stage.podium else []
    confetti = [podium.headline_at + frame * FRAME for podium in podiums for frame in range(1, _CONFETTI_FRAMES)]
    return turning + shaking + confetti


def frames_until(moment: float, time: float) -> int:
    return round((moment - time) / FRAME)


def shake(lands_at: float, time: float) -> int:
    """How far to the right a stamp is, as it lands."""
    frame = -frames_until(lands_at, time)
    return _SHAKES[frame] if lands_at and 0 <= frame < len(_SHAKES) else 0


class Rolls:
    """A roll has no time on the timeline. Every screen hears of it at once, so each tumbles the die from then."""

    def __init__(self) -> None:
        self._began: dict[str, float] = {}

    def follow(self, before: Stage, after: Stage, now: float) -> None:
        old, new = before.find(Dice), after.find(Dice)
        if old and new:
            waiting = {die.name for die in old.dice if die.face is None}
            self._began |= {die.name: now for die in new.dice if die.face and die.name in waiting}

    def faces(self, now: float) -> dict[str, int]:
        """What each die that is still tumbling shows."""
        frames = {name: -frames_until(began, now) for name, began in self._began.items()}
        return {name: _TUMBLING_FACES[frame] for name, frame in frames.items() if frame < len(_TUMBLING_FACES)}
