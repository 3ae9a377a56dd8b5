"""The real clock, and waiting on any clock."""

import asyncio
import time
from collections.abc import Callable

from games.protocol.clock import Alarm, Clock


class RealClock:
    """Seconds since the epoch, so saved times are still right after a restart. It never jumps while the server runs."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0.0, when - self.now()), callback)


async def wait_until(clock: Clock, when: float) -> None:
    is_due = asyncio.Event()
    alarm = clock.call_at(when, is_due.set)
    try:
        await is_due.wait()
    finally:
        alarm.cancel()
