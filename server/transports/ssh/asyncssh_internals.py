"""All that the server needs of asyncssh and can't get from its public interface. It is why the version is pinned."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from asyncssh.constants import MSG_IGNORE

MOST_UNSENT = 1024 * 1024
MOST_UNPARSED = 1024 * 1024  # Four of the largest packets that OpenSSH takes.

_LetIn = Callable[[], Awaitable[None]]


def intercept_success(connection: Any, method_passed: Callable[[_LetIn], Awaitable[None]]) -> None:
    """There is no hook for "this key has signed", nor for "but ask for the password too"."""
    connection.send_userauth_success = partial(method_passed, connection.send_userauth_success)


def bound_buffers(connection: Any) -> None:
    """asyncssh queues output and waits for the rest of a packet without limit. Cut off a client that leans on that."""
    connection._transport.set_write_buffer_limits(MOST_UNSENT)
    connection.pause_writing = connection.abort
    parse = connection._recv_data

    def parse_within_bounds() -> None:
        parse()
        if len(connection._inpbuf) > MOST_UNPARSED:
            connection.abort()

    connection._recv_data = parse_within_bounds


def send_no_padding_packets(connection: Any) -> None:
    """asyncssh sends an empty packet before each real one. That guards CBC ciphers, which it does not offer."""
    send = connection.send_packet

    def send_unless_padding(kind: int, *parts: bytes, **options: object) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_padding


async def round_trip(connection: Any) -> None:
    """Returns once the client has received all that was sent before, or is gone. No buffer's size can show that."""
    await connection._make_global_request(b"keepalive@openssh.com")
