"""Limits that stop one guest from harming the rest: on connections, on wrong guesses, and on the rate of requests."""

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


def _address_group(address: str) -> str:
    """One machine can use any address of its IPv6 /64, so they all count as one."""
    with suppress(ValueError):
        return str(IPv6Network((address.partition("%")[0], 64), strict=False))
    return address


class ConnectionLimit:
    """Open connections, in all and by address."""

    def __init__(self, most: int, most_per_address: int) -> None:
        self._most = most
        self._most_per_address = most_per_address
        self._weights: dict[object, int] = {}
        self._by_address: Counter[str] = Counter()

    def count(self, connection: object, address: str, weight: int) -> None:
        """Set how many connections this one counts as. Give 0 when it has closed."""
        address = _address_group(address)
        old_weight = self._weights.pop(connection, 0)
        self._by_address[address] += weight - old_weight
        if weight:
            self._weights[connection] = weight
        elif not self._by_address[address]:
            del self._by_address[address]

    def why_no_room(self, address: str, margin: int = 0) -> Reason | None:
        if self._by_address[_address_group(address)] >= self._most_per_address + margin:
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

    async def wait_for_turn(self, address: str, on_wait: Callable[[], None] = lambda: None) -> None:
        """Wait until this address may guess. After this, check the guess before any other `await`.

        A right guess waits too. If it did not, an attacker could take any delay to mean "wrong", and never wait.
        """
        if self._blocked_until(address) > self._clock.now():
            on_wait()
        while (until := self._blocked_until(address)) > self._clock.now():
            await wait_until(self._clock, until)

    def count_wrong(self, address: str) -> None:
        now = self._clock.now()
        for each, guesses in list(self._wrong.items()):
            forgiven = int((now - guesses.counted_at) // self.FORGIVEN_EVERY)
            guesses.count -= forgiven
            guesses.counted_at += forgiven * self.FORGIVEN_EVERY
            if guesses.count <= 0:
                del self._wrong[each]
        guesses = self._wrong.setdefault(_address_group(address), _WrongGuesses(now))
        guesses.count = min(guesses.count + 1, self.BUDGET + len(self.WAITS))
        if guesses.count > self.BUDGET:
            guesses.blocked_until = now + self.WAITS[guesses.count - self.BUDGET - 1]

    def _blocked_until(self, address: str) -> float:
        guesses = self._wrong.get(_address_group(address))
        return guesses.blocked_until if guesses else 0


class RateLimit:
    """How fast one connection may send chat and commands."""

    BURST = 200
    PER_SECOND = 20

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._allowance = float(self.BURST)
        self._refilled_at = clock.now()

    def spend(self) -> None:
        now = self._clock.now()
        earned = (now - self._refilled_at) * self.PER_SECOND
        self._allowance = min(self.BURST, self._allowance + earned)
        self._refilled_at = now
        if self._allowance < 1:
            too_fast = msg("Too fast: the limit is {most} chat lines and commands a second.", most=self.PER_SECOND)
            raise Refusal("too_fast", too_fast)
        self._allowance -= 1
