"""This machine's addresses, and what kind of network each is on."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

_WIFI = "Wi-Fi"
_LOCAL = "The local network"
_UNKNOWN = "Another network"
VPN = "A VPN"
# Each kind of network, and how its interfaces' names start. Guests in the room most likely reach the first.
_NETWORKS = {
    _WIFI: r"wl|wifi|ath\d",
    _LOCAL: r"en[\dopsxd]|eth|em\d|bond|br\d|br-lan|vmbr",  # A Mac names its Wi-Fi en0.
    _UNKNOWN: r"(?!)",  # This matches no name. It is here for its place in the order.
    VPN: r"u?tun|tap|wg|tailscale|zt|feth|ppp|ipsec|nordlynx|proton|ham|cscotun|gpd|.*vpn",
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
    return VPN if is_tunnel or address in _TAILSCALE else _UNKNOWN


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
