"""Animation: which beat of a reading or a reveal is on screen."""

from collections.abc import Hashable
from itertools import accumulate

from games.protocol.frames import Frame, Panel, Timed
from games.protocol.panels import LINGER, Ending, Verdict
from tui.panels import beats_of


class Show:
    """Plays a frame's animated panels one after another."""

    def __init__(self) -> None:
        self.panel: Panel | None = None  # The one that is playing.
        self.beat = 0
        self.next_at: float | None = None
        self._beats: list[float] = []
        self._done: list[Hashable] = []

    @property
    def reading(self) -> bool:
        return isinstance(self.panel, Timed)

    def follow(self, frame: Frame, now: float) -> None:
        names = [_name(panel) for panel in frame.panels]
        self._done = [name for name in self._done if name in names]
        due = next((panel for panel in frame.panels if _name(panel) not in (None, *self._done)), None)
        if due is None:
            self.panel, self.next_at = None, None
        elif self.panel is None or _name(self.panel) != _name(due):
            self.panel, self.beat = due, 0
            self._beats = due.beats if isinstance(due, Timed) else beats_of(due)
            self._beats += [LINGER] * (isinstance(due, Verdict) and frame.panel(Ending) is not None)
            self.next_at = now + self._beats[0]

    def advance(self, frame: Frame, now: float) -> None:
        """A reveal that is behind drops beats. A reading never does: each chunk gets its full time."""
        if self.next_at is None or now < self.next_at:
            return
        if self.reading:
            self._go_to(self.beat + 1, frame, now)
        else:
            late = now - self.next_at
            self._go_to(
                self.beat + 1 + sum(ends <= late for ends in accumulate(self._beats[self.beat + 1 :])), frame, now
            )

    def skip(self, frame: Frame, now: float) -> None:
        lingers = self._beats[-1] == LINGER and self.beat < len(self._beats) - 1
        self._go_to(len(self._beats) - lingers, frame, now)

    def finished(self, panel: Panel) -> bool:
        return _name(panel) in self._done

    def _go_to(self, beat: int, frame: Frame, now: float) -> None:
        self.beat = beat
        if beat < len(self._beats):
            self.next_at = now + self._beats[beat]
        elif self.panel:
            self._done.append(_name(self.panel))
            self.follow(frame, now)


def _name(panel: Panel) -> Hashable:
    """What tells one animation from the next, for the panels that have one."""
    if isinstance(panel, Ending | Verdict):
        return panel.identity
    return panel if isinstance(panel, Timed) else None
