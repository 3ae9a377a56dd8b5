"""Who gets in. A connection may open sessions and do nothing else: asyncssh refuses all that is not allowed here."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

import asyncssh

from server import addresses
from server.session import Caller, Outcome, attend
from server.ssh.channel import Channel
from server.venue import Venue

# Connections past a limit are let in to be told so. Past this many more they are just cut off.
TOLD_OF_A_LIMIT = 32

log = logging.getLogger(__name__)


class Gate(asyncssh.SSHServer):
    def __init__(
        self,
        venue: Venue,
        allowed_keys: asyncssh.SSHAuthorizedKeys | None,
        connections: set[asyncssh.SSHServerConnection],
    ) -> None:
        self._venue, self._allowed_keys, self._connections = venue, allowed_keys, connections
        self._password = venue.options.password
        self._offered: str | None = None  # Anybody can offer a public key...
        self._offered_is_allowed = False
        self._key: str | None = None  # ...but this one has signed.
        self._sessions = 0
        self._idle: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = addresses.without_mapping((conn.get_extra_info("peername") or ("unknown",))[0])
        self._connections.add(conn)
        self._venue.headcount.enter(self._address)
        self._excess = self._venue.headcount.excess(self._address)
        if self._venue.headcount.excess(self._address, TOLD_OF_A_LIMIT):
            conn.abort()
        # asyncssh has no hook for "this key has signed, but ask for the password too".
        conn.send_userauth_success = partial(self._method_passed, conn.send_userauth_success)  # type: ignore[method-assign]

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self._connection)
        self._venue.headcount.leave(self._address)
        if self._idle:
            self._idle.cancel()

    @property
    def _open_to_all(self) -> bool:
        return self._password is None and self._allowed_keys is None

    def public_key_auth_supported(self) -> bool:
        return self._key is None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        listed = self._allowed_keys and self._allowed_keys.validate(key, self._address, self._address) is not None
        self._offered, self._offered_is_allowed = key.get_fingerprint(), bool(listed) or self._open_to_all
        # With a key list, an unlisted key is turned down so that the client goes on to its others.
        return self._offered_is_allowed or self._allowed_keys is None

    def kbdint_auth_supported(self) -> bool:
        return self._open_to_all

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None
        return True

    def password_auth_supported(self) -> bool:
        return self._password is not None or self._open_to_all

    async def validate_password(self, username: str, password: str) -> bool:
        self._offered = None
        if self._password is None:
            return True
        await self._venue.passwords.turn(self._address)
        if secrets.compare_digest(password.encode(), self._password.encode()):
            return True
        log.warning("A wrong password came from %s", self._address)
        self._venue.passwords.wrong(self._address)
        return False

    async def _method_passed(self, let_in: Callable[[], Awaitable[None]]) -> None:
        self._key = self._offered or self._key
        if self._offered and not self._offered_is_allowed:
            self._connection.send_userauth_failure(partial_success=True)
        else:
            await let_in()

    def auth_completed(self) -> None:
        self._close_when_idle()

    def _close_when_idle(self) -> None:
        self._idle = asyncio.get_running_loop().call_later(self._venue.options.login_timeout, self._connection.close)

    def session_requested(self) -> Channel:
        if self._idle:
            self._idle.cancel()
        excess = self._excess
        if self._sessions:  # Sessions that share a connection count as connections of their own.
            if reason := self._venue.headcount.excess(self._address, margin=-1):
                raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
            self._venue.headcount.enter(self._address)
        self._sessions += 1
        return Channel(partial(self._attend, excess), self._session_closed)

    def _session_closed(self) -> None:
        self._sessions -= 1
        if self._sessions:
            self._venue.headcount.leave(self._address)
        else:
            self._close_when_idle()

    async def _attend(self, refusal: str | None, channel: Channel) -> Outcome:
        here = addresses.without_mapping(self._connection.get_extra_info("sockname")[0])
        caller = Caller(
            address=self._address,
            reached_at=self._venue.addresses[0] if addresses.is_loopback(here) else here,
            user=self._connection.get_extra_info("username"),
            key=self._key,
            command=channel.command,
            has_pty=channel.has_pty,
            refusal=refusal,
        )
        if refusal:
            log.warning("Refused %s: %s", self._address, refusal)
        return await attend(self._venue, caller, channel)
