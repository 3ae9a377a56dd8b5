"""Who may connect. By default it is anybody on a nearby network. The options can ask for a password or a listed key."""

import logging
import secrets
import stringprep
import unicodedata
from collections.abc import Callable, Iterator
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

import ifaddr

from games.protocol.clock import Clock
from games.protocol.requests import Reason
from games.table import owners
from server.config import Options
from server.session.limits import GuessThrottle
from words.message import Message, msg

_PASSWORDS_SLOWED = msg("Many wrong passwords have come from your address, so each try now waits its turn.")
_NOT_NEARBY = Reason(
    "not_nearby",
    msg(
        "This server is only for its own networks, and you have come from outside them. Join its Wi-Fi or its VPN,"
        " or ask whoever runs it to start it with --password, --allow-keys or --allow-anyone."
    ),
)

log = logging.getLogger(__name__)


class Admission:
    """Checks addresses and passwords. SSH keys are checked by the transport, since only it can verify a signature."""

    def __init__(self, options: Options, clock: Clock) -> None:
        self._password = None if options.password is None else _normalised(options.password)
        self._throttle = GuessThrottle(clock)
        self.takes_password = options.password is not None
        self.open_to_all = options.password is None and options.allow_keys is None
        self.nearby_only = self.open_to_all and not options.allow_anyone

    def why_not_from(self, address: str) -> Reason | None:
        return _NOT_NEARBY if self.nearby_only and not _is_nearby(address) else None

    async def admits_password(self, password: str, address: str, explain_wait: Callable[[Message], None]) -> bool:
        if self._password is None:
            return self.open_to_all
        await self._throttle.wait_for_turn(address, lambda: explain_wait(_PASSWORDS_SLOWED))
        if secrets.compare_digest(_normalised(password), self._password):
            return True
        log.warning("A wrong password came from %s", address)
        self._throttle.count_wrong(address)
        return False


def _is_nearby(address: str) -> bool:
    try:
        return owners.is_nearby(ip_address(address), _own_subnets())
    except ValueError:
        return False


def _own_subnets() -> Iterator[IPv4Network | IPv6Network]:
    """They are looked up each time, since a laptop moves from one network to another."""
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = each.ip if isinstance(each.ip, str) else each.ip[0]
            if each.network_prefix:  # Some tunnels have a prefix of 0, which would make the whole internet nearby.
                yield ip_network((address, each.network_prefix), strict=False)


def _normalised(password: str) -> bytes:
    """As SSH does it (RFC 4013), so that an accent or a space typed in another way is still the same password."""
    visible = (char for char in password if not stringprep.in_table_b1(char))
    with_plain_spaces = "".join(" " if stringprep.in_table_c12(char) else char for char in visible)
    return unicodedata.ucd_3_2_0.normalize("NFKC", with_plain_spaces).encode(errors="surrogatepass")
