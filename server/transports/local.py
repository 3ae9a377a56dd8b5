"""This process's own terminal, for `misremember play`."""

import asyncio
import fcntl
import os
import select
import shutil
import signal
import struct
import termios
import tty
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from tui.terminal import cell_size, usable_size

STDIN = 0
STDOUT = 1
_MOST_UNWRITTEN_BYTES = 64 * 1024


class LocalTerminal:
    """Threads do the blocking I/O, so a stalled terminal never stalls the guests."""

    def __init__(self) -> None:
        self.has_pty = os.isatty(STDIN) and os.isatty(STDOUT)
        self.size = usable_size(*shutil.get_terminal_size())
        self.cell: tuple[int, int] | None = None
        self.environment: Mapping[str, str] = os.environ
        self.on_resize: Callable[[], None] = lambda: None
        self._writer = ThreadPoolExecutor(1)
        self._last_write: asyncio.Future[None] | None = None
        self._unwritten = 0

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        modes = termios.tcgetattr(STDIN) if self.has_pty else None
        if modes:
            tty.setraw(STDIN)
            loop.add_signal_handler(signal.SIGWINCH, self._resized)
            self._resized()
        try:
            yield
        finally:
            self._writer.shutdown()
            if modes:
                loop.remove_signal_handler(signal.SIGWINCH)
                with suppress(termios.error):  # The window may have been closed.
                    termios.tcsetattr(STDIN, termios.TCSADRAIN, modes)

    def _resized(self) -> None:
        rows, columns, *pixels = struct.unpack("4H", fcntl.ioctl(STDOUT, termios.TIOCGWINSZ, bytes(8)))
        self.size = usable_size(columns, rows)
        self.cell = cell_size(columns, rows, *pixels)
        self.on_resize()

    @property
    def congested(self) -> bool:
        return self._unwritten > _MOST_UNWRITTEN_BYTES

    @property
    def has_room_for_pictures(self) -> bool:
        return not self.congested

    async def read(self) -> bytes:
        while not await asyncio.to_thread(_wait_for_input):
            pass
        try:
            return os.read(STDIN, 4096)
        except OSError:  # The window has been closed.
            return b""

    def write(self, data: bytes) -> None:
        def written(_: object) -> None:
            self._unwritten -= len(data)

        self._unwritten += len(data)
        self._last_write = asyncio.get_running_loop().run_in_executor(self._writer, _write_all, data)
        self._last_write.add_done_callback(written)

    async def drained(self) -> None:
        while self.congested and self._last_write:
            await asyncio.wait([self._last_write])


def _wait_for_input() -> bool:
    """It gives up after a short time, because the process can't exit while a thread is waiting."""
    readable, _, _ = select.select([STDIN], [], [], 0.25)
    return bool(readable)


def _write_all(data: bytes) -> None:
    with suppress(OSError):
        while data:
            written = os.write(STDOUT, data)
            data = data[written:]
