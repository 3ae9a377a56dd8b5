"""The listening socket and the host key."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh

from server.cli.data_folder import write_private
from server.config import CannotStart, Options
from server.session.services import Services
from server.transports import addresses
from server.transports.ssh.admission import Admission
from server.transports.ssh.channel import MOST_UNREAD
from server.transports.ssh.connection import SshConnection

# Silence is noticed after three intervals, which leaves room inside the promised 20 seconds.
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 6, 2


def host_key(data: Path) -> asyncssh.SSHKey:
    path = data / "host_key"
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise CannotStart(
            f"Can't use the host key {path}: {error}. Restore it, or remove it to get a new one."
        ) from None


@asynccontextmanager
async def listening(services: Services, key: asyncssh.SSHKey) -> AsyncIterator[None]:
    options = services.options
    admission = Admission(options)
    connections: set[asyncssh.SSHServerConnection] = set()
    sock = _bind(options)
    services.port, services.addresses = sock.getsockname()[1], addresses.reachable(options.bind)
    server = await asyncssh.listen(
        sock=sock,
        backlog=512,
        server_factory=lambda: SshConnection(services, admission, connections),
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
        if closing := [asyncio.create_task(connection.wait_closed()) for connection in connections]:
            await asyncio.wait(closing, timeout=2)  # Time for the goodbyes to arrive.
        for connection in list(connections):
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
