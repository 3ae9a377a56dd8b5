"""A socket in the data folder, by which the owner's commands reach a running server. Only its owner can open it."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, chdir, suppress
from pathlib import Path

import msgspec

from server.frontends import owner
from server.frontends.owner import OwnerError
from server.session.services import Services

_NAME = "owner.sock"
_LONGEST_PATH = 100  # A socket's address is limited to about this many bytes.

log = logging.getLogger(__name__)


@asynccontextmanager
async def listening(services: Services) -> AsyncIterator[None]:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, msgspec.MsgspecError):
            command, argument = msgspec.json.decode(await reader.readline(), type=tuple[str, str])
            try:
                reply = True, await owner.run_command(services, command, argument)
            except OwnerError as error:
                reply = False, str(error)
            writer.write(msgspec.json.encode(reply))
        writer.close()

    path, server = services.options.data / _NAME, None
    with socket.socket(socket.AF_UNIX) as sock:
        try:
            path.unlink(missing_ok=True)  # A server that was killed leaves it behind.
            _at(path, sock.bind)
            path.chmod(0o600)
            server = await asyncio.start_unix_server(answer, sock=sock)
        except OSError as error:  # Some file systems have no sockets, and the games don't need one.
            log.warning(
                "`misremember tables` and the like will work only while the server is stopped: %s", error.strerror
            )
        try:
            yield
        finally:
            if server:
                server.close()
                path.unlink(missing_ok=True)


def ask(data: Path, command: str, argument: str) -> str | None:
    """What the running server says, or None if none is listening."""
    with socket.socket(socket.AF_UNIX) as sock:
        try:
            _at(data / _NAME, sock.connect)
        except OSError:
            return None
        sock.sendall(msgspec.json.encode((command, argument)) + b"\n")
        with sock.makefile("rb") as stream:
            reply = stream.read()
    if not reply:
        raise OwnerError("The server did not answer. Its log may say why.")
    done, text = msgspec.json.decode(reply, type=tuple[bool, str])
    if not done:
        raise OwnerError(text)
    return text


def _at(path: Path, use: Callable[[str], None]) -> None:
    if len(os.fsencode(path)) <= _LONGEST_PATH:
        use(str(path))
    else:
        with chdir(path.parent):
            use(path.name)
