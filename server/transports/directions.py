"""The lines and links that tell a guest how to reach this server."""

from dataclasses import dataclass, field
from functools import lru_cache

from server.transports.addresses import VPN, describe, is_loopback, without_mapping
from words.message import NOTHING, Message, msg


def ssh_line(user: str, address: str, port: int) -> str:
    return f"ssh {user}@{address}" if port == 22 else f"ssh -p {port} {user}@{address}"


@dataclass
class SharedLink:
    """The address that `--share` gives. It changes whenever its tunnel is made again."""

    url: str | None = None  # It ends in a slash. None while there is no tunnel.


@dataclass(frozen=True)
class ServerDirections:
    address: str | None  # None for a guest who has come through the tunnel, and so can't use SSH.
    port: int
    page: str | None = None  # Its address, ending in a slash.
    advice: Message = NOTHING
    shared: SharedLink = field(default_factory=SharedLink)

    @property
    def network_advice(self) -> Message:
        return NOTHING if self.shared.url else self.advice

    def to_page(self, code: str | None) -> str | None:
        page = self.shared.url or self.page
        return page and page + (code or "")

    def to_join(self, code: str | None) -> str:
        return ssh_line(code or "game", self.address, self.port) if self.address else ""

    def to_rejoin(self, token: str, client: str) -> str:
        """Given a command, ssh asks for no terminal unless it is told to, and the app needs one."""
        line = f"{self.to_join(None)} rejoin {token}"
        return line.replace("ssh", "ssh -t", 1) if client == "app" else line

    def to_album(self, code_or_token: str) -> str:
        return f"{self.to_join(None)} album {code_or_token} > night.html"


@dataclass(frozen=True)
class Endpoints:
    """Where a running server listens."""

    addresses: list[str]  # Likeliest first.
    port: int
    web_port: int | None
    public_url: str | None
    shared: SharedLink = field(default_factory=SharedLink)

    def page_at(self, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        return f"http://{host}:{self.web_port}/"

    def directions(self, here: str | None = None) -> ServerDirections:
        """`here` is the address that a guest connected to. Friends get it too, unless it is loopback or link-local."""
        address = without_mapping(here or self.addresses[0])
        if is_loopback(address) or address.startswith("fe80:"):
            address = self.addresses[0]
        page = None if self.web_port is None else self.public_url or self.page_at(address)
        advice = NOTHING if self.public_url else _network_advice(address)
        return ServerDirections(address, self.port, page, advice, self.shared)


@lru_cache(maxsize=64)
def _network_advice(address: str) -> Message:
    if is_loopback(address):
        return msg("Only this computer can open that address.")
    if describe(address).startswith(VPN):
        return msg("Join the same VPN first.")
    return msg("Join the same Wi-Fi first.")
