"""The listening socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncssh

from server.session.services import Services
from server.transports import directions
from server.transports.ssh import credentials
from server.transports.ssh.allowed_keys import AllowedKeys
from server.transports.ssh.channel import MOST_UNREAD
from server.transports.ssh.connection import Listener, SshConnection

# Silence is noticed after three intervals, which leaves room inside the promised 20 seconds.
KEEPALIVE_SECONDS = 6
KEEPALIVES_MISSED = 2


@asynccontextmanager
async def listening(
    services: Services, key: asyncssh.SSHKey, sock: socket.socket, endpoints: directions.Endpoints
) -> AsyncIterator[None]:
    options = services.options
    credentials.check_password(options.password or "")
    keys = AllowedKeys(options.allow_keys) if options.allow_keys else None
    listener = Listener(endpoints, keys)
    server = await asyncssh.listen(
        sock=sock,
        backlog=512,
        server_factory=lambda: SshConnection(services, listener),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        window=MOST_UNREAD,
        login_timeout=options.login_timeout,
        keepalive_interval=KEEPALIVE_SECONDS,
        keepalive_count_max=KEEPALIVES_MISSED,
    )
    try:
        yield
    finally:
        server.close()
        services.close()
        closing = [asyncio.create_task(connection.wait_closed()) for connection in listener.connections]
        if closing:
            await asyncio.wait(closing, timeout=2)  # Time for the goodbyes to arrive.
        for connection in list(listener.connections):
            connection.abort()
        await asyncio.gather(*closing)
