"""Opening the server to guests: SSH, and the page if it has one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from server.session.services import Services
from server.transports import addresses, directions, sockets
from server.transports.ssh import credentials
from server.transports.ssh import listener as ssh


@asynccontextmanager
async def listening(services: Services) -> AsyncIterator[directions.Endpoints]:
    options = services.options
    host_key = credentials.host_key(options.data)
    async with AsyncExitStack() as stack:
        # Both are bound first, since each tells its guests where the other is.
        ssh_socket = stack.enter_context(sockets.listening_socket(options.bind, options.port, "--port"))
        page_socket = stack.enter_context(sockets.page_socket(options)) if options.has_page else None
        web_port = page_socket.getsockname()[1] if page_socket else None
        endpoints = directions.Endpoints(
            addresses.reachable(options.bind), ssh_socket.getsockname()[1], web_port, options.public_url
        )
        await stack.enter_async_context(ssh.listening(services, host_key, ssh_socket, endpoints))
        if page_socket:
            from server.transports.http import listener as http  # With --no-web, aiohttp is never loaded.
            from server.transports.http.guard import Guard

            await stack.enter_async_context(http.listening(services, page_socket, Guard(services, endpoints)))
        yield endpoints
