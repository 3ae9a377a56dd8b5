"""The page's listening socket."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from server.session.limits import ConnectionLimit
from server.session.services import Services
from server.transports import addresses
from server.transports.http.guard import Guard
from server.transports.http.routes import Routes

# A page counts against the limits as an SSH connection does. Its browser also opens a few more, for files.
SPARE_CONNECTIONS = 32


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for each malformed request, which is no fault of the server's."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError)


log = logging.getLogger(__name__)
log.addFilter(_is_worth_logging)


class _LimitedConnection(asyncio.Protocol):
    """Wraps aiohttp's handler to count connections and close those over the limit. aiohttp itself has no limit."""

    def __init__(self, handler: asyncio.Protocol, limit: ConnectionLimit, behind_proxy: bool) -> None:
        self._handler = handler
        self._limit = limit
        self._behind_proxy = behind_proxy

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._address = addresses.of_peer(transport.get_extra_info("peername"))
        if self._behind_proxy and addresses.is_loopback(self._address):
            # All guests come from the proxy's address. A made-up one for each avoids the limit for one address.
            self._address = str(id(self))
        self._handler.connection_made(transport)
        if self._limit.why_no_room(self._address, margin=SPARE_CONNECTIONS):
            transport.close()
        self._limit.count(self, self._address, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self._limit.count(self, self._address, 0)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()


@asynccontextmanager
async def listening(services: Services, sock: socket.socket, guard: Guard) -> AsyncIterator[None]:
    options = services.options
    routes = Routes(services, guard)
    app = web.Application(middlewares=[guard.middleware])
    app.on_response_prepare.append(guard.add_headers)
    for root in guard.roots:
        app.add_routes(routes.under(root))
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        keepalive_timeout=options.idle_timeout,
        auto_decompress=False,
        shutdown_timeout=1,
    )
    await runner.setup()
    handlers = runner.server
    assert handlers is not None
    limit = ConnectionLimit(2 * options.max_connections, 2 * options.max_per_address)
    server = await asyncio.get_running_loop().create_server(
        lambda: _LimitedConnection(handlers(), limit, guard.is_behind_a_proxy), sock=sock, backlog=512
    )
    try:
        yield
    finally:
        server.close()
        services.close()
        await runner.cleanup()
        routes.close()
