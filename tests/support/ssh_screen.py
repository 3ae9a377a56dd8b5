"""The system's `ssh` on a pseudo-terminal, read through pyte as a person would see it."""

import asyncio
import fcntl
import os
import signal
import struct
import termios
from contextlib import asynccontextmanager, suppress

from tests.support.players import Screen
from tests.support.serving import ssh_command


class SshScreen(Screen):
    def __init__(self, size):
        super().__init__(size)
        self.process = None
        self.master, self.slave = os.openpty()
        self._set_size(size)

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, *size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def read(self):
        self.write(os.read(self.master, 65536))

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


def ssh_screen(port, command="", user="game", size=(80, 24)):
    return on_a_terminal(*ssh_command(port, "-tt", "-e", "none"), f"{user}@127.0.0.1", *command.split(), size=size)


@asynccontextmanager
async def on_a_terminal(*command, size=(80, 24)):
    screen, loop = SshScreen(size), asyncio.get_running_loop()
    screen.process = await asyncio.create_subprocess_exec(
        *command,
        stdin=screen.slave,
        stdout=screen.slave,
        stderr=screen.slave,
        env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"},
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
