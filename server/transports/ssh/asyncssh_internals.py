"""All that the server needs of asyncssh and can't get from its public interface. It is why the version is pinned."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from asyncssh import ProtocolError, SSHKey
from asyncssh.constants import MSG_IGNORE, MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket
from asyncssh.public_key import CERT_TYPE_USER

from server.transports.ssh.allowed_keys import Certificate

MOST_UNSENT = 1024 * 1024
MOST_UNPARSED = 1024 * 1024  # Four of the largest packets that OpenSSH takes.
LONGEST_PASSWORD = 2048  # Bytes.

_LetIn = Callable[[], Awaitable[None]]


def intercept_success(connection: Any, method_passed: Callable[[_LetIn], Awaitable[None]]) -> None:
    """asyncssh has no public way to learn that a key has signed, or to ask for the password after that."""
    connection.send_userauth_success = partial(method_passed, connection.send_userauth_success)


def intercept_certificates(connection: Any, admits: Callable[[str, SSHKey, Certificate], bool]) -> None:
    """The public hook is shown only the authority's key, and not whose key it has signed or on what terms."""

    async def validate(user: str, offered: Any) -> SSHKey | None:
        try:
            offered.validate(CERT_TYPE_USER, None)
        except ValueError:
            return None
        certificate = Certificate(
            authority=offered.signing_key,
            principals=frozenset(offered.principals),
            sources=tuple(map(str, offered.options.get("source-address", ()))),
            forces_command="force-command" in offered.options,
            pty="permit-pty" in offered.options,
        )
        return offered.key if admits(user, offered.key, certificate) else None

    connection._validate_openssh_certificate = validate


def drop_wrong_guesses(connection: Any) -> None:
    """Ignore a client's first key exchange packet if it guessed the algorithms wrongly (RFC 4253, section 7).

    Dropbear sends that packet early, and sends another unless both sides' first choices were the same. asyncssh
    accepts any guess that it can use, and then treats the second packet as an error.
    """
    choose = connection.choose_server_host_key

    def judge_and_choose(host_key_algorithms: list[bytes]) -> object:
        proposal = connection._client_kexinit  # A type, a cookie of 16 bytes, the lists, a flag, and 4 spare bytes.
        key_exchange_algorithms = SSHPacket(proposal[17:]).get_namelist()
        client_guessed = bool(proposal[-5])
        theirs = key_exchange_algorithms[:1], host_key_algorithms[:1]
        ours = connection._kex_algs[:1], connection._server_host_key_algs[:1]
        connection._ignore_first_kex = client_guessed and theirs != ours
        return choose(host_key_algorithms)

    connection.choose_server_host_key = judge_and_choose


def allow_asking_again(connection: Any) -> None:
    """paramiko asks for the login service before each method that it tries. asyncssh grants it only once."""
    send_failure = connection.send_userauth_failure

    def fail_and_reopen(partial_success: bool) -> None:
        connection._next_service = b"ssh-userauth"
        send_failure(partial_success)

    connection.send_userauth_failure = fail_and_reopen


def bound_buffers(connection: Any) -> None:
    """asyncssh has no limit on unsent output or on an unfinished packet. Disconnect a client that fills either."""
    connection._transport.set_write_buffer_limits(MOST_UNSENT)
    connection.pause_writing = connection.abort
    parse = connection._recv_data

    def parse_within_bounds() -> None:
        parse()
        if len(connection._inpbuf) > MOST_UNPARSED:
            connection.abort()

    connection._recv_data = parse_within_bounds


def bound_passwords(connection: Any) -> None:
    """asyncssh normalises a password of any length, and a huge one of combining marks would take it seconds."""
    process = connection.process_packet

    def process_within_bounds(kind: int, number: int, packet: SSHPacket) -> object:
        if kind == MSG_USERAUTH_REQUEST:
            request = SSHPacket(packet.get_remaining_payload())
            request.get_string()  # The user name.
            request.get_string()  # The service.
            method = request.get_string()
            if method == b"password" and len(request.get_remaining_payload()) > LONGEST_PASSWORD:
                raise ProtocolError("That password is too long")
        return process(kind, number, packet)

    connection.process_packet = process_within_bounds


def send_no_padding_packets(connection: Any) -> None:
    """asyncssh sends an empty packet before each real one. Only CBC ciphers need that, and they are not offered."""
    send = connection.send_packet

    def send_unless_padding(kind: int, *parts: bytes, **options: object) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_padding


async def round_trip(connection: Any) -> None:
    """Returns once the client has received all that was sent, or is gone. An empty send buffer doesn't prove that."""
    await connection._make_global_request(b"keepalive@openssh.com")
