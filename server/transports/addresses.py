"""Where guests can reach this server."""

import re
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

import ifaddr

_VPN, _UNKNOWN = "A VPN", "Another network"
# By their interfaces' names, in the order that guests in the room are likely to reach them.
_NETWORKS = {
    "Wi-Fi": r"wl|wifi|ath\d",
    "The local network": r"en[\dopsxd]|eth|em\d|bond|br\d|br-lan|vmbr",  # A Mac names its Wi-Fi en0.
    _UNKNOWN: r"(?!)",
    _VPN: r"u?tun|tap|wg|tailscale|zt|feth|ppp|ipsec|nordlynx|proton|ham|cscotun|gpd|.*vpn",
    "Containers or virtual machines": r"docker|br-|bridge|veth|virbr|vmnet|vboxnet|podman|cni|lx[cd]|incus|flannel",
}
_TAILSCALE = ip_network("100.64.0.0/10")


def reachable(bind: str | None) -> list[str]:
    """The addresses that other machines could use, likeliest first. Loopback if there is no other."""
    if bind not in (None, "0.0.0.0", "::"):
        return [str(bind)]
    return [address for address in _own() if ":" not in address or bind != "0.0.0.0"] or ["127.0.0.1"]


def describe(address: str) -> str:
    return "This machine only" if is_loopback(address) else _own().get(address, "The address of --bind")


def _own() -> dict[str, str]:
    """This machine's addresses, likeliest first, and what each is."""
    found = []
    for adapter in ifaddr.get_adapters():
        named = next((kind for kind, names in _NETWORKS.items() if re.match(names, adapter.name.lower())), _UNKNOWN)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if not address.is_loopback and not address.is_link_local:
                alone = each.network_prefix == address.max_prefixlen  # A tunnel's end has no neighbours.
                kind = _VPN if named == _UNKNOWN and (alone or address in _TAILSCALE) else named
                rank = list(_NETWORKS).index(kind)
                order = max(rank, 1), address.version, rank, address.is_global  # Any local IPv4 before IPv6.
                found.append((order, str(address), f"{kind} ({adapter.name})"))
    return {address: what for _, address, what in sorted(found)}


def without_mapping(address: str) -> str:
    """A socket that takes both kinds reports an IPv4 address inside an IPv6 one."""
    return address.removeprefix("::ffff:") if "." in address else address


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def ssh_line(user: str, address: str, port: int) -> str:
    return f"ssh {user}@{address}" if port == 22 else f"ssh -p {port} {user}@{address}"


@dataclass(frozen=True)
class ServerDirections:
    address: str
    port: int
    page: str | None = None  # Its address, ending in a slash.

    def to_page(self, code: str | None) -> str | None:
        return self.page and self.page + (code or "")

    def to_join(self, code: str | None) -> str:
        return ssh_line(code or "game", self.address, self.port)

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

    def page_at(self, address: str) -> str:
        return f"http://{f'[{address}]' if ':' in address else address}:{self.web_port}/"

    def directions(self, here: str | None = None) -> ServerDirections:
        """A guest's friends can use the address that the guest did, unless that was this machine's own."""
        address = without_mapping(here or self.addresses[0])
        address = self.addresses[0] if is_loopback(address) or address.startswith("fe80:") else address
        page = None if self.web_port is None else self.public_url or self.page_at(address)
        return ServerDirections(address, self.port, page)
