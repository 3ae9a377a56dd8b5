"""What it takes to get in: nothing, a password, a listed key, or either of those."""

import logging
import secrets
import stringprep
import unicodedata
from collections.abc import Callable

from games.protocol.clock import Clock
from server.config import Options
from server.session.limits import GuessThrottle
from words.message import Message, msg

_SLOWED = msg("Many wrong passwords have come from your address, so each try now waits its turn.")

log = logging.getLogger(__name__)


class Admission:
    """A transport that has keys checks them itself, since only it can tell that a key has signed."""

    def __init__(self, options: Options, clock: Clock) -> None:
        self._password = None if options.password is None else _normalised(options.password)
        self._throttle = GuessThrottle(clock)
        self.takes_password = options.password is not None
        self.open_to_all = options.password is None and options.allow_keys is None

    async def admits_password(self, password: str, address: str, explain_wait: Callable[[Message], None]) -> bool:
        if self._password is None:
            return self.open_to_all
        await self._throttle.turn(address, lambda: explain_wait(_SLOWED))
        if secrets.compare_digest(_normalised(password), self._password):
            return True
        log.warning("A wrong password came from %s", address)
        self._throttle.wrong(address)
        return False


def _normalised(password: str) -> bytes:
    """As SSH has it (RFC 4013), so that an accent or a space typed in another way is still the same password."""
    kept = (" " if stringprep.in_table_c12(char) else char for char in password if not stringprep.in_table_b1(char))
    return unicodedata.ucd_3_2_0.normalize("NFKC", "".join(kept)).encode(errors="surrogatepass")
