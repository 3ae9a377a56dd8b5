"""`--share`: a port of its own for the page, a tunnel to that port, and the link to both."""

import asyncio
import secrets
import shutil
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from server.cli import tunnel
from server.session.services import Services
from server.transports.directions import Endpoints
from server.transports.http import listener
from server.transports.http.tunnel_guard import TunnelGuard

_NOT_INSTALLED = (
    "--share needs Cloudflare's program cloudflared, which is not installed, so only your own network can join.\n"
    "On a Mac, run `brew install cloudflared`. For other systems, see\n"
    "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/"
)
_NO_PAGE = "--share has no page to share, because of --no-web, or of --allow-keys with no --password."


@asynccontextmanager
async def sharing(
    services: Services, endpoints: Endpoints, announce: Callable[[str], None], prints_links: bool = True
) -> AsyncIterator[None]:
    """A host who plays in the server's terminal gets the link from their lobby, so it is not printed over the game."""
    program = shutil.which(tunnel.PROGRAM)
    if program is None or not services.options.has_page:
        announce(_NOT_INSTALLED if services.options.has_page else _NO_PAGE)
        yield
        return
    secret = secrets.token_hex(16)

    def show_link(address: str | None) -> None:
        endpoints.shared.url = address and f"{address}/{secret}/"
        if address and prints_links:
            announce(f"Share: {endpoints.shared.url}")
        for live in services.hub.tables.values():
            live.tell_everyone()

    with socket.create_server(("127.0.0.1", 0)) as sock:
        port = sock.getsockname()[1]
        async with listener.listening(services, sock, TunnelGuard(services, endpoints, secret)):
            running = asyncio.create_task(
                tunnel.keep_open(program, port, services.options.data, services.hub.clock, show_link)
            )
            try:
                yield
            finally:
                running.cancel()
                with suppress(asyncio.CancelledError):
                    await running
