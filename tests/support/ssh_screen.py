"""The system's `ssh` on a pseudo-terminal, read through pyte as a person would see it."""

import asyncio
import fcntl
import os
import signal
import struct
import termios
from contextlib import asynccontextmanager, suppress

import pyte

from tests.support.serving import ssh_command

PATIENCE = 20  # Seconds before a test gives up waiting. Nothing waits this long when it passes.


class SshScreen:
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self.process = None
        self._stream = pyte.ByteStream(self.screen)
        self._output = asyncio.Event()
        self.master, self.slave = os.openpty()
        self._set_size(size)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, *size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    async def until(self, holds):
        try:
            async with asyncio.timeout(PATIENCE):
                while not holds():
                    self._output.clear()
                    await self._output.wait()
        except TimeoutError:
            raise AssertionError(f"The screen never came to what was expected:\n{self.text}") from None

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    def read(self):
        data = os.read(self.master, 65536)
        self.raw += data
        self._stream.feed(data)
        self._output.set()

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


@asynccontextmanager
async def ssh_screen(port, command="", user="game", size=(80, 24), term="xterm-256color", options=()):
    screen, loop = SshScreen(size), asyncio.get_running_loop()
    screen.process = await asyncio.create_subprocess_exec(
        *ssh_command(port, "-tt", "-e", "none", *options),
        f"{user}@127.0.0.1",
        *command.split(),
        stdin=screen.slave,
        stdout=screen.slave,
        stderr=screen.slave,
        env={"PATH": os.environ["PATH"], "TERM": term},
        start_new_session=True,
    )
    loop.add_reader(screen.master, screen.read)
    try:
        yield screen
    finally:
        with suppress(ProcessLookupError):
            screen.process.kill()
        await screen.process.wait()
        loop.remove_reader(screen.master)
        os.close(screen.master)
        os.close(screen.slave)
