"""Links that move a seat to another device. Unlike its rejoin token, one is worthless once it has been used."""

import secrets

from games.protocol.clock import Clock
from server.hub.hub import TOKEN_LETTERS

LASTS = 600  # Seconds.


class Transfers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[str, tuple[str, float]] = {}  # By rejoin token: the transfer's own, and when it expires.

    def offer(self, rejoin: str) -> str:
        now = self._clock.now()
        self._open = {seat: offer for seat, offer in self._open.items() if offer[1] > now}
        token, _ = self._open.get(rejoin) or ("".join(secrets.choice(TOKEN_LETTERS) for _ in range(12)), now)
        self._open[rejoin] = token, now + LASTS
        return token

    def redeem(self, token: str) -> str | None:
        """The rejoin token that it stands for."""
        given = token.strip().lower().encode(errors="replace")
        for rejoin, (own, expires) in self._open.items():
            if secrets.compare_digest(own.encode(), given) and expires > self._clock.now():
                del self._open[rejoin]
                return rejoin
        return None
