"""Keeping one guest from spoiling it for the rest: connections, guesses and floods."""

from collections import Counter
from dataclasses import dataclass

from games.protocol.clock import Clock
from games.protocol.requests import Refusal
from server.hub.real_clock import wait_until


class ConnectionLimit:
    """Open connections, in all and by address."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most, most_per_address
        self._shares: dict[object, int] = {}
        self._by_address: Counter[str] = Counter()

    def count(self, connection: object, address: str, heads: int) -> None:
        """Set how many a connection counts as. None, once it has closed."""
        self._by_address[address] += heads - self._shares.pop(connection, 0)
        if heads:
            self._shares[connection] = heads
        elif not self._by_address[address]:
            del self._by_address[address]

    def why_no_room(self, address: str, margin: int = 0) -> str | None:
        if self._by_address[address] >= self._most_per_address + margin:
            return f"The limit is {self._most_per_address} connections from one address (--max-per-address)."
        if self._by_address.total() >= self._most + margin:
            return f"This server has its limit of {self._most} connections (--max-connections)."
        return None


@dataclass
class _Strikes:
    count: int = 0
    wait: float = 0
    blocked_until: float = 0


class GuessThrottle:
    """Each wrong guess makes its address wait longer for the next, however many connections it opens."""

    SLIPS = 2  # These cost nothing: a party shares one address, and somebody always mistypes.
    FIRST_WAIT, LONGEST_WAIT, FORGIVEN_AFTER = 0.25, 4.0, 60.0

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._strikes: dict[str, _Strikes] = {}

    async def turn(self, address: str) -> None:
        while (strikes := self._strikes.get(address)) and strikes.blocked_until > self._clock.now():
            await wait_until(self._clock, strikes.blocked_until)

    def wrong(self, address: str) -> None:
        now = self._clock.now()
        self._strikes = {
            each: strikes
            for each, strikes in self._strikes.items()
            if now < strikes.blocked_until + self.FORGIVEN_AFTER
        }
        strikes = self._strikes.setdefault(address, _Strikes())
        strikes.count += 1
        if strikes.count > self.SLIPS:
            strikes.wait = min(self.LONGEST_WAIT, 2 * strikes.wait or self.FIRST_WAIT)
        strikes.blocked_until = now + strikes.wait


class RateLimit:
    """How fast one connection may send chat and commands."""

    BURST, PER_SECOND = 200, 20

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._allowance, self._at = float(self.BURST), clock.now()

    def spend(self) -> None:
        now = self._clock.now()
        self._allowance, self._at = min(self.BURST, self._allowance + (now - self._at) * self.PER_SECOND), now
        if self._allowance < 1:
            raise Refusal(f"Too fast: the limit is {self.PER_SECOND} chat lines and commands a second.")
        self._allowance -= 1
