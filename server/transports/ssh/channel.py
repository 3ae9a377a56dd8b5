"""An SSH session channel as a Terminal, with bounded input and output."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

import asyncssh

from server.frontends.caller import Exit
from server.transports.ssh import asyncssh_internals
from tui.terminal import LOCALE_VARIABLES, USUAL_SIZE, cell_size, usable_size

MOST_UNREAD = 64 * 1024
CLOSING_SECONDS = 5
_LONGEST_VARIABLE = 100
# The most bytes of output that may be on their way to a client. It is small enough that keepalives queued behind it
# still arrive in time.
WIDEST_WINDOW = 64 * 1024
# A screen's window is what its link carries in this many seconds, so that it never lags by more. Pictures get a third.
_SCREEN_SECONDS = 0.75
_NARROWEST_WINDOW = 6 * 1024  # For a very slow link.


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, serve: Callable[["Channel"], Coroutine[Any, Any, Exit]], on_closed: Callable[[], None], allows_pty: bool
    ) -> None:
        self._serve = serve
        self._on_closed = on_closed
        self._allows_pty = allows_pty
        self.size = USUAL_SIZE
        self.cell: tuple[int, int] | None = None
        self.environment: Mapping[str, str] = {}
        self.on_resize: Callable[[], None] = lambda: None
        self.command: str | None = None
        self.has_pty = False
        self._unread = bytearray()
        self._readable = asyncio.Event()
        self._eof = False
        self._unconfirmed = 0  # Bytes that were sent, and that the client may not have received yet.
        self._window = WIDEST_WINDOW
        self._paused = False
        self._writable = asyncio.Event()
        self._confirming: asyncio.Task[None] | None = None
        self._task: asyncio.Task[None] | None = None
        self._lost = asyncio.Event()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._connection: asyncssh.SSHServerConnection = chan.get_extra_info("connection")

    def pty_requested(self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object) -> bool:
        self.has_pty = self._allows_pty
        self._window = _NARROWEST_WINDOW if self.has_pty else WIDEST_WINDOW
        self.terminal_size_changed(*term_size)
        return self.has_pty

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = usable_size(width, height)
        self.cell = cell_size(width, height, pixwidth, pixheight)
        self.on_resize()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self.command = command
        return True

    def session_started(self) -> None:
        sent = self._channel.get_environment_bytes()
        names = ("COLORTERM", "NO_COLOR", *LOCALE_VARIABLES)
        wanted = {name: sent[name.encode()].decode(errors="replace") for name in names if name.encode() in sent}
        wanted["TERM"] = self._channel.get_terminal_type() or ""
        self.environment = {name: value[:_LONGEST_VARIABLE] for name, value in wanted.items()}
        self._task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._unread += data
        self._readable.set()
        if len(self._unread) > MOST_UNREAD:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._eof = True
        self._readable.set()
        return True

    def pause_writing(self) -> None:
        self._paused = True

    def resume_writing(self) -> None:
        self._paused = False
        self._writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost.set()
        self._readable.set()
        self._writable.set()
        self._on_closed()

    @property
    def congested(self) -> bool:
        return not self._lost.is_set() and (self._paused or self._unconfirmed > self._window)

    @property
    def has_room_for_pictures(self) -> bool:
        return self._lost.is_set() or not (self._paused or self._unconfirmed > self._window // 3)

    async def read(self) -> bytes:
        while not self._unread:
            if self._eof:
                return b""
            if self._lost.is_set():
                raise ConnectionResetError
            self._readable.clear()
            await self._readable.wait()
        data = bytes(self._unread[:4096])
        del self._unread[:4096]
        if not self._unread and not self._lost.is_set():
            self._channel.resume_reading()
        return data

    def write(self, data: bytes) -> None:
        if self._channel.is_closing() or not data:
            return
        self._channel.write(data)
        self._unconfirmed += len(data)
        if self._unconfirmed > self._window // 3 and self._confirming is None:
            self._confirming = asyncio.create_task(self._confirm())

    def write_error(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write_stderr(self._encoded(text))

    def _encoded(self, text: str) -> bytes:
        return (text.replace("\n", "\r\n") if self.has_pty else text).encode()

    async def drained(self) -> None:
        while not self.has_room_for_pictures:
            self._writable.clear()
            await self._writable.wait()

    async def _confirm(self) -> None:
        """Wait for the client to receive what was sent, and then allow more to be written."""
        while self._unconfirmed > self._window // 3 and not self._lost.is_set():
            sent = self._unconfirmed
            began = time.monotonic()
            await asyncssh_internals.round_trip(self._connection)
            if self.has_pty:
                carried = int(sent * _SCREEN_SECONDS / max(0.001, time.monotonic() - began))
                self._window = min(WIDEST_WINDOW, max(_NARROWEST_WINDOW, carried))
            self._unconfirmed -= sent
            self._writable.set()
        self._confirming = None

    async def _run(self) -> None:
        ending = await self._serve(self)
        if self._channel.is_closing():
            return
        self._channel.write(self._encoded(ending.out))
        self.write_error(ending.error)
        self._channel.exit(ending.status)
        try:
            await asyncio.wait_for(self._lost.wait(), CLOSING_SECONDS)
        except TimeoutError:
            self._connection.abort()
