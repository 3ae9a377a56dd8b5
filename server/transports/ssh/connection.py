"""One SSH connection. It may log in and open sessions, and asyncssh refuses all that is not allowed here."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import asyncssh

from server.frontends.caller import Caller, Exit
from server.frontends.terminal_guest import serve
from server.session.services import Services
from server.transports import addresses, directions
from server.transports.ssh import asyncssh_internals
from server.transports.ssh.allowed_keys import AllowedKeys, Certificate, Grant
from server.transports.ssh.channel import Channel
from words import catalogues
from words.language import ENGLISH
from words.message import Message

# This many connections over a limit may log in, so that they can be told about the limit. Any more are cut off.
TOLD_OF_A_LIMIT = 32
NO_KEY_USER = "nokey"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Listener:
    """What the connections to one port share."""

    endpoints: directions.Endpoints
    allowed_keys: AllowedKeys | None
    connections: set[asyncssh.SSHServerConnection] = field(default_factory=set)


@dataclass(frozen=True)
class _OfferedKey:
    """A public key that the client has named. Anybody can name any key: only a signature makes it theirs."""

    fingerprint: str
    grant: Grant | None


class SshConnection(asyncssh.SSHServer):
    def __init__(self, services: Services, listener: Listener) -> None:
        self._services = services
        self._admission = services.admission
        self._listener = listener
        self._offered_key: _OfferedKey | None = None
        self._signed_key: str | None = None
        self._wants_no_key = False
        self._grant = Grant()
        self._sessions = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = addresses.of_peer(conn.get_extra_info("peername"))
        self._listener.connections.add(conn)
        connection_limit = self._services.connection_limit
        self._turned_away = self._admission.why_not_from(self._address) or connection_limit.why_no_room(self._address)
        asyncssh_internals.bound_buffers(conn)
        asyncssh_internals.bound_passwords(conn)
        asyncssh_internals.send_no_padding_packets(conn)
        asyncssh_internals.drop_wrong_guesses(conn)
        asyncssh_internals.allow_asking_again(conn)
        asyncssh_internals.intercept_certificates(conn, self._validate_certificate)
        asyncssh_internals.intercept_success(conn, self._method_passed)
        if connection_limit.why_no_room(self._address, margin=TOLD_OF_A_LIMIT):
            conn.abort()
        self._update_count()

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.connections.discard(self._connection)
        self._services.connection_limit.count(self, self._address, 0)
        self._stop_idle_timer()
        if exc and not isinstance(exc, asyncssh.Error | OSError):  # asyncssh does not log a bug in our code.
            log.error("The connection of %s crashed", self._address, exc_info=exc)

    def begin_auth(self, username: str) -> bool:
        """Returns whether the guest must authenticate. If not, asyncssh lets them in at once."""
        self._offered_key = None  # A key that was named under another user name has not signed.
        self._wants_no_key = username == NO_KEY_USER
        return not (self._wants_no_key and self._admission.open_to_all)

    def public_key_auth_supported(self) -> bool:
        return self._listener.allowed_keys is not None or self._needs_a_key_for_seats()

    def _needs_a_key_for_seats(self) -> bool:
        """One signed key identifies the guest, so that they get their seat back later."""
        return self._signed_key is None and not self._wants_no_key

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        keys = self._listener.allowed_keys
        listed = keys.grant_to_key(key, self._address, time.time()) if keys else None
        self._offered_key = _OfferedKey(key.get_fingerprint(), Grant() if self._admission.open_to_all else listed)
        if self._offered_key.grant is not None:
            return True
        # This key does not let the guest in. It may still sign, and the password is asked for after that.
        return self._admission.takes_password and self._needs_a_key_for_seats()

    def _validate_certificate(self, username: str, key: asyncssh.SSHKey, certificate: Certificate) -> bool:
        keys = self._listener.allowed_keys
        grant = keys.grant_to_certificate(certificate, username, self._address, time.time()) if keys else None
        # The guest is known by the key and not by the certificate, so renewing the certificate loses no seat.
        self._offered_key = _OfferedKey(key.get_fingerprint(), grant)
        return grant is not None

    def kbdint_auth_supported(self) -> bool:
        return self._admission.open_to_all

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered_key = None
        return True

    def password_auth_supported(self) -> bool:
        return self._admission.takes_password or self._admission.open_to_all

    async def validate_password(self, username: str, password: str) -> bool:
        admitted = await self._admission.admits_password(password, self._address, self._show_banner)
        self._offered_key = None
        return admitted

    def _show_banner(self, message: Message) -> None:
        language = catalogues.language(self._services.options.lang)
        self._connection.send_auth_banner(f"{language.say(message)}\r\n")

    async def _method_passed(self, let_in: Callable[[], Awaitable[None]]) -> None:
        """asyncssh calls this when any method succeeds. If the method was a key, that key has now signed."""
        if self._offered_key:
            self._signed_key = self._offered_key.fingerprint
            if self._offered_key.grant is None:
                self._connection.send_userauth_failure(partial_success=True)
                return
            self._grant = self._offered_key.grant
        await let_in()

    def auth_completed(self) -> None:
        self._start_idle_timer()

    def session_requested(self) -> Channel:
        if self._sessions:  # The first session was counted with the connection.
            reason = self._services.connection_limit.why_no_room(self._address)
            if reason:
                raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, ENGLISH.say(reason.message))
        self._stop_idle_timer()
        self._sessions += 1
        self._update_count()
        return Channel(self._serve, self._session_closed, self._grant.pty)

    def _session_closed(self) -> None:
        self._sessions -= 1
        self._update_count()
        if not self._sessions:
            self._start_idle_timer()

    def _update_count(self) -> None:
        """Sessions that share a connection count as connections of their own."""
        self._services.connection_limit.count(self, self._address, max(1, self._sessions))

    def _start_idle_timer(self) -> None:
        seconds = self._services.options.idle_timeout
        self._idle_timer = asyncio.get_running_loop().call_later(seconds, self._connection.close)

    def _stop_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()

    async def _serve(self, channel: Channel) -> Exit:
        caller = Caller(
            address=self._address,
            directions=self._listener.endpoints.directions(self._connection.get_extra_info("sockname")[0]),
            user=self._connection.get_extra_info("username"),
            key=self._signed_key,
            command=channel.command,
            has_pty=channel.has_pty,
            turned_away=self._turned_away,
            write_error=channel.write_error,
        )
        if self._turned_away:
            log.warning("Refused %s: %s", self._address, ENGLISH.say(self._turned_away.message))
        return await serve(self._services, caller, channel)
