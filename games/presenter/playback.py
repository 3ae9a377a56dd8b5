"""Where one screen is on the stage's timeline."""

from games.protocol.clock import Clock
from games.protocol.frames import Frame
from games.protocol.stage import Stage

_EARLY = 0.005  # Seconds. An event loop may ring an alarm this much too soon.


class Playback:
    """It follows the table's clock, unless its guest has skipped ahead or their link has fallen behind."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.stage = Stage()
        self._step: object = None
        self._table_time = 0.0  # As of `_followed_at`.
        self._followed_at = clock.now()
        self._table_is_running = False
        self._ahead = 0.0  # Seconds that this screen is ahead of the table. It is negative on a slow link.
        self._waiting_at: float | None = None

    def follow(self, frame: Frame, stage: Stage) -> None:
        if self._step != (frame.table, frame.step):
            self._step = frame.table, frame.step
            self._ahead = 0
            self._waiting_at = None
        self.stage = stage
        self._table_time = frame.elapsed
        self._followed_at = self._clock.now()
        self._table_is_running = frame.clock_is_running

    @property
    def time(self) -> float:
        if self._waiting_at is not None:
            return self._waiting_at
        since = self._clock.now() - self._followed_at if self._table_is_running else 0
        return self._table_time + since + self._ahead + _EARLY

    @property
    def is_running(self) -> bool:
        return self._table_is_running and self._waiting_at is None

    @property
    def is_playing(self) -> bool:
        """Whether a reading or a reveal has more to come."""
        return self.time < self.stage.length

    def clock_time(self, time: float) -> float | None:
        """When that moment of the timeline comes or came, by the session's clock. None while it stands still."""
        return self._followed_at + time - self._table_time - self._ahead if self.is_running else None

    def next_change(self) -> float | None:
        """By the session's clock."""
        now = self.time
        return next((self.clock_time(time) for time in self.stage.times if time > now), None)

    def skip_ahead(self) -> None:
        """A reading can't be skipped."""
        now = self.time
        if self.stage.reading is None:
            self._ahead += next((stop - now + _EARLY for stop in self.stage.stops if stop > now), 0)

    def wait_for_the_link(self, congested: bool) -> None:
        """A reading stands still while the link is congested, so that no word is missed. A reveal does not."""
        if congested and self.stage.reading:
            self._waiting_at = self.time
        elif self._waiting_at is not None:
            stopped_at = self._waiting_at
            self._waiting_at = None
            self._ahead -= self.time - stopped_at
