"""Keeping one guest from spoiling it for the rest: connections, guesses and floods."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Network

from games.protocol.clock import Clock
from games.protocol.requests import Reason, Refusal
from server.hub.real_clock import wait_until
from words.message import msg

TOKENS_SLOWED = msg("Many wrong rejoin tokens have come from your address, so each try now waits its turn.")


def _counted_as(address: str) -> str:
    """One machine can use any address of its IPv6 /64, so they all count as one."""
    with suppress(ValueError):
        return str(IPv6Network((address.partition("%")[0], 64), strict=False))
    return address


class ConnectionLimit:
    """Open connections, in all and by address."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most, self._most_per_address = most, most_per_address
        self._shares: dict[object, int] = {}
        self._by_address: Counter[str] = Counter()

    def count(self, connection: object, address: str, share: int) -> None:
        """Set how many a connection counts as: 0, once it has closed."""
        address = _counted_as(address)
        self._by_address[address] += share - self._shares.pop(connection, 0)
        if share:
            self._shares[connection] = share
        elif not self._by_address[address]:
            del self._by_address[address]

    def why_no_room(self, address: str, margin: int = 0) -> Reason | None:
        if self._by_address[_counted_as(address)] >= self._most_per_address + margin:
            full = msg(
                "The limit is {most} connections from one address (--max-per-address).", most=self._most_per_address
            )
        elif self._by_address.total() >= self._most + margin:
            full = msg("This server has its limit of {most} connections (--max-connections).", most=self._most)
        else:
            return None
        return Reason("too_many_connections", full)


@dataclass
class _WrongGuesses:
    counted_at: float
    count: int = 0
    blocked_until: float = 0


class GuessThrottle:
    """An address has a budget of wrong guesses. Past it, all its connections together get one try at a time."""

    BUDGET = 48  # Three each for a party of sixteen behind one router.
    FORGIVEN_EVERY = 15.0
    WAITS = (0.25, 0.5, 1.0, 2.0, 4.0)  # After the first wrong guess past the budget, the second, and so on.

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wrong: dict[str, _WrongGuesses] = {}

    async def turn(self, address: str, on_wait: Callable[[], None] = lambda: None) -> None:
        """A right guess waits too, or its speed would give it away. Check the guess with no `await` after this."""
        if self._blocked_until(address) > self._clock.now():
            on_wait()
        while (until := self._blocked_until(address)) > self._clock.now():
            await wait_until(self._clock, until)

    def wrong(self, address: str) -> None:
        now = self._clock.now()
        for each, guesses in list(self._wrong.items()):
            forgiven = int((now - guesses.counted_at) // self.FORGIVEN_EVERY)
            guesses.count -= forgiven
            guesses.counted_at += forgiven * self.FORGIVEN_EVERY
            if guesses.count <= 0:
                del self._wrong[each]
        guesses = self._wrong.setdefault(_counted_as(address), _WrongGuesses(now))
        guesses.count = min(guesses.count + 1, self.BUDGET + len(self.WAITS))
        if guesses.count > self.BUDGET:
            guesses.blocked_until = now + self.WAITS[guesses.count - self.BUDGET - 1]

    def _blocked_until(self, address: str) -> float:
        guesses = self._wrong.get(_counted_as(address))
        return guesses.blocked_until if guesses else 0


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
            too_fast = msg("Too fast: the limit is {most} chat lines and commands a second.", most=self.PER_SECOND)
            raise Refusal("too_fast", too_fast)
        self._allowance -= 1
