"""Where guests can reach this server."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from words.message import NOTHING, Message, msg

_WIFI = "Wi-Fi"
_LOCAL = "The local network"
_UNKNOWN = "Another network"
_VPN = "A VPN"
# Each kind of network, and how its interfaces' names start. Guests in the room most likely reach the first.
_NETWORKS = {
    _WIFI: r"wl|wifi|ath\d",
    _LOCAL: r"en[\dopsxd]|eth|em\d|bond|br\d|br-lan|vmbr",  # A Mac names its Wi-Fi en0.
    _UNKNOWN: r"(?!)",  # This matches no name. It is here for its place in the order.
    _VPN: r"u?tun|tap|wg|tailscale|zt|feth|ppp|ipsec|nordlynx|proton|ham|cscotun|gpd|.*vpn",
    "Containers or virtual machines": r"docker|br-|bridge|veth|virbr|vmnet|vboxnet|podman|cni|lx[cd]|incus|flannel",
}
_TAILSCALE = ip_network("100.64.0.0/10")


def reachable(bind: str | None) -> list[str]:
    """The addresses that other machines could use, likeliest first. Loopback if there is no other."""
    if bind not in (None, "0.0.0.0", "::"):
        return [str(bind)]
    found = list(_own_addresses())
    if bind == "0.0.0.0":  # The server then listens on IPv4 alone.
        found = [address for address in found if ":" not in address]
    return found or ["127.0.0.1"]


def describe(address: str) -> str:
    return "This machine only" if is_loopback(address) else _own_addresses().get(address, "The address of --bind")


def _own_addresses() -> dict[str, str]:
    """This machine's addresses, likeliest first, each with a description."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if not address.is_loopback and not address.is_link_local:
                kind = _kind_of_network(adapter.name, address, each.network_prefix)
                found.append((_sort_key(kind, address), str(address), f"{kind} ({adapter.name})"))
    return {address: description for _, address, description in sorted(found)}


def _kind_of_network(interface: str, address: IPv4Address | IPv6Address, prefix_length: int) -> str:
    for kind, names in _NETWORKS.items():
        if re.match(names, interface.lower()):
            return kind
    is_tunnel = prefix_length == address.max_prefixlen  # Its subnet holds no other address.
    return _VPN if is_tunnel or address in _TAILSCALE else _UNKNOWN


def _sort_key(kind: str, address: IPv4Address | IPv6Address) -> tuple[int, int, int, bool]:
    """Wi-Fi and the local network count as one group, so that IPv4 on either comes before IPv6 on either."""
    rank = list(_NETWORKS).index
    group = _LOCAL if kind == _WIFI else kind
    return rank(group), address.version, rank(kind), address.is_global


def without_mapping(address: str) -> str:
    """A socket for both IPv4 and IPv6 reports 1.2.3.4 as ::ffff:1.2.3.4. This gives the plain form."""
    with suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or address)
    return address


def of_peer(peername: tuple[str, int] | None) -> str:
    """The address in a connection's "peername", which is None if the peer has already gone."""
    return without_mapping(peername[0]) if peername else "unknown"


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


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
    if describe(address).startswith(_VPN):
        return msg("Join the same VPN first.")
    return msg("Join the same Wi-Fi first.")
