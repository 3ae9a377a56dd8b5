"""What the server prints once it is open."""

import sys
from itertools import groupby

from server.config import Options
from server.session.services import Services
from server.transports import addresses
from server.transports.addresses import Endpoints
from words import qr

_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"  # Whatever the terminal's own colours are.


def banner(services: Services, endpoints: Endpoints, fingerprint: str) -> str:
    options = services.options
    lines = [
        "Misremember is open. Guests join with:\n",
        *(
            f"  {network}:" + "".join(f"\n    ssh -p {endpoints.port} game@{each}" for each in on_it)
            for network, on_it in groupby(endpoints.addresses, addresses.describe)
        ),
        *_the_page(options, endpoints),
        f"\n{_who_gets_in(services, endpoints)}",
        f"Host key: {fingerprint}",
        f"Your own decks go in {options.decks}",
    ]
    if services.hub.tables:
        lines.append(f"Tables restored: {len(services.hub.tables)}.")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _the_page(options: Options, endpoints: Endpoints) -> list[str]:
    link = endpoints.directions().page
    if link is None:
        why = "\nThere is no page for browsers: they have no key for --allow-keys. Add --password to have one."
        return [] if options.no_web else [why]
    links = dict.fromkeys([*map(endpoints.page_at, endpoints.addresses), link])
    drawn = qr.half_blocks(link) if "utf" in (sys.stdout.encoding or "").lower() else []
    rows = [_WHITE_ON_BLACK.format(row) if sys.stdout.isatty() else row for row in drawn]
    return ["  In a browser:", *(f"    {line}" for line in (*links, *rows))]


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
    ways = [way for way, given in (("the password", options.password), ("a listed key", options.allow_keys)) if given]
    if ways:
        return f"{who}. Guests need {' or '.join(ways)}."
    others = "For guests on the internet, give --password." if nearby_only else "--password or --allow-keys adds one."
    return f"{who}, with no password. {others}"
