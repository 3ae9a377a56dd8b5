"""A socket in the data folder, by which the owner's commands reach a running server. Only its owner can open it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from server.config import CannotStart
from server.frontends import owner
from server.frontends.owner import OwnerError
from server.session.services import Services

_NAME = "owner.sock"


class _Request(msgspec.Struct, array_like=True):
    command: str
    argument: str


class _Reply(msgspec.Struct, array_like=True):
    succeeded: bool
    text: str


@asynccontextmanager
async def listening(services: Services) -> AsyncIterator[None]:
    path = services.options.data / _NAME
    with socket.socket(socket.AF_UNIX) as sock:
        _bind(sock, path)
        try:
            with closing(await asyncio.start_unix_server(partial(_answer, services), sock=sock)):
                yield
        finally:
            path.unlink(missing_ok=True)


def ask(data: Path, command: str, argument: str) -> str | None:
    """What the running server says, or None if none is listening."""
    path = data / _NAME
    with socket.socket(socket.AF_UNIX) as sock:
        try:
            if not path.is_socket():
                return None
            with _short_address(path) as address:
                sock.connect(address)
        except ConnectionRefusedError:  # A server that was killed has left its socket behind.
            return None
        except OSError as error:
            raise OwnerError(
                f"Can't reach the server at {path}: {error.strerror or error}. Run this as the user who runs the "
                "server, with TMPDIR unset or a short path."
            ) from None
        sock.sendall(msgspec.json.encode(_Request(command, argument)) + b"\n")
        with sock.makefile("rb") as stream:
            received = stream.read()
    if not received:
        raise OwnerError("The server did not answer. Its log may say why.")
    reply = msgspec.json.decode(received, type=_Reply)
    if not reply.succeeded:
        raise OwnerError(reply.text)
    return reply.text


def _bind(sock: socket.socket, path: Path) -> None:
    try:
        path.unlink(missing_ok=True)  # A server that was killed leaves it behind.
        with _short_address(path) as address:
            sock.bind(address)
        path.chmod(0o600)  # Nobody can connect before this, because the socket is not listening yet.
    except OSError as error:
        raise CannotStart(
            f"Can't make the socket {path}: {error.strerror or error}. --data must be on a disk that can hold "
            "sockets, and TMPDIR must be unset or a short path."
        ) from None


@contextmanager
def _short_address(path: Path) -> Iterator[str]:
    """A socket's address may be only about 100 bytes long, so it goes through a temporary link to the folder."""
    with TemporaryDirectory() as private_folder:
        link = Path(private_folder, "data")
        link.symlink_to(path.parent.absolute())
        yield str(link / path.name)


async def _answer(services: Services, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(ConnectionError, msgspec.MsgspecError):
        request = msgspec.json.decode(await reader.readline(), type=_Request)
        try:
            reply = _Reply(True, await owner.run_command(services, request.command, request.argument))
        except OwnerError as error:
            reply = _Reply(False, str(error))
        writer.write(msgspec.json.encode(reply))
