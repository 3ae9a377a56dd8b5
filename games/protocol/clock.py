"""Everything takes its time from a Clock, so that tests can pass in their own."""

from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm: ...


class MovableAlarm:
    """One alarm, which rings at the last time that it was set to."""

    def __init__(self, clock: Clock, callback: Callable[[], None]) -> None:
        self._clock = clock
        self._callback = callback
        self._when: float | None = None
        self._alarm: Alarm | None = None

    def set(self, when: float | None) -> None:
        if when == self._when:
            return
        if self._alarm:
            self._alarm.cancel()
        self._when = when
        self._alarm = None if when is None else self._clock.call_at(when, self._ring)

    def _ring(self) -> None:
        self._when = self._alarm = None
        self._callback()
