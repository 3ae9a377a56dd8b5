"""The listening socket."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncssh

from server.config import CannotStart, Options
from server.session.services import Services
from server.transports import addresses
from server.transports.ssh import credentials
from server.transports.ssh.channel import MOST_UNREAD
from server.transports.ssh.connection import Listener, SshConnection

# Silence is noticed after three intervals, which leaves room inside the promised 20 seconds.
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 6, 2


@asynccontextmanager
async def listening(services: Services, key: asyncssh.SSHKey) -> AsyncIterator[Listener]:
    options = services.options
    credentials.check_password(options.password or "")
    keys = credentials.allowed_keys(options.allow_keys) if options.allow_keys else None
    sock = _bind(options)
    listener = Listener(sock.getsockname()[1], addresses.reachable(options.bind), keys)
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
        yield listener
    finally:
        server.close()
        services.close()
        if closing := [asyncio.create_task(connection.wait_closed()) for connection in listener.connections]:
            await asyncio.wait(closing, timeout=2)  # Time for the goodbyes to arrive.
        for connection in list(listener.connections):
            connection.abort()
        await asyncio.gather(*closing)


def _bind(options: Options) -> socket.socket:
    try:
        if options.bind in (None, "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("", options.port), family=socket.AF_INET6, dualstack_ipv6=True)
        family = socket.AF_INET6 if ":" in (options.bind or "") else socket.AF_INET
        return socket.create_server((options.bind or "", options.port), family=family)
    except OSError as error:
        raise CannotStart(_bind_failure(error, options)) from None


def _bind_failure(error: OSError, options: Options) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {options.port} is already in use. Stop what is using it, or choose another with --port."
    if error.errno == errno.EACCES:
        return f"This user may not listen on port {options.port}. Use --port 2222, or see 'Port 22' in docs/hosting.md."
    cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
    return f"Can't listen on {options.bind or 'every interface'}: {cause}. Give --bind an address of this machine."
