"""What the server prints once it is open."""

import sys
from itertools import groupby

from server.config import Options
from server.session.services import Services
from server.transports import addresses
from server.transports.directions import Endpoints
from words import qr

_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"  # The QR code must not depend on the terminal's colours.


def banner(services: Services, endpoints: Endpoints, fingerprint: str) -> str:
    options = services.options
    lines = [
        "Misremember is open. Guests join with:\n",
        *_ssh_lines(endpoints),
        *_page_lines(options, endpoints),
        f"\n{_who_gets_in(services, endpoints)}",
        f"Host key: {fingerprint}",
        f"Your own decks go in {options.decks}",
    ]
    if services.hub.tables:
        lines.append(f"Tables restored: {len(services.hub.tables)}.")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _ssh_lines(endpoints: Endpoints) -> list[str]:
    lines = []
    for network, its_addresses in groupby(endpoints.addresses, addresses.describe):
        lines.append(f"  {network}:")
        lines += [f"    ssh -p {endpoints.port} game@{address}" for address in its_addresses]
    return lines


def _page_lines(options: Options, endpoints: Endpoints) -> list[str]:
    if options.no_web:
        return []
    main_link = endpoints.directions().page
    if main_link is None:
        return ["\nThere is no page for browsers: they have no key for --allow-keys. Add --password to have one."]
    links = dict.fromkeys([*map(endpoints.page_at, endpoints.addresses), main_link])
    lines = ["  In a browser:", *(f"    {line}" for line in (*links, *_qr_code(main_link)))]
    return [*lines, f"  Be the TV, and start a table: {main_link}tv"]


def _qr_code(link: str) -> list[str]:
    if "utf" not in (sys.stdout.encoding or "").lower():  # It is drawn with Unicode's block characters.
        return []
    rows = qr.half_blocks(link)
    return [_WHITE_ON_BLACK.format(row) for row in rows] if sys.stdout.isatty() else rows


def _who_gets_in(services: Services, endpoints: Endpoints) -> str:
    options = services.options
    ports = f"port {endpoints.port}" if endpoints.web_port is None else f"port {endpoints.port} or {endpoints.web_port}"
    nearby_only = services.admission.nearby_only
    if options.bind and addresses.is_loopback(options.bind):
        who = "Only this machine can connect"
    elif nearby_only:
        who = f"Only this machine's own networks can connect, on {ports}"
    else:
        who = f"Anyone who can reach {options.bind or 'this machine'} on {ports} can connect"
    if options.share:
        who += ", and so can anyone who has the link of --share"
    ways_in = []
    if options.password:
        ways_in.append("the password")
    if options.allow_keys:
        ways_in.append("a listed key")
    if ways_in:
        return f"{who}. Guests need {' or '.join(ways_in)}."
    advice = "For guests on the internet, give --password." if nearby_only else "--password or --allow-keys adds one."
    return f"{who}, with no password. {advice}"
