"""The system's `ssh`, for commands and for plain lines."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE, STDOUT

from tests.support.serving import ssh_command
from tests.support.ssh_json import PATIENCE


@asynccontextmanager
async def started(*command, env=None, stderr=PIPE, **options):
    """A process with no terminal to prompt on, killed at the end if it is still there."""
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm", **(env or {})}
    process = await asyncio.create_subprocess_exec(
        *map(str, command), stdin=PIPE, stdout=PIPE, stderr=stderr, env=environment, start_new_session=True, **options
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def run(*command, input=b"", **options):
    """Gives the exit status, standard output and standard error."""
    async with started(*command, **options) as process:
        process.stdin.write(input)
        process.stdin.close()
        out, error = await asyncio.wait_for(process.communicate(), PATIENCE)
        return process.returncode, out.decode(), error.decode()


async def ssh(port, command="", *options, user="game", **how):
    return await run(*ssh_command(port, *options), f"{user}@127.0.0.1", *command.split(), **how)


class Listener:
    """Somebody who hears plain lines and types back."""

    def __init__(self, process, enter):
        self.process, self._enter = process, enter
        self.raw = b""
        self._heard = 0

    @property
    def transcript(self):
        return self.raw.decode(errors="replace").replace("\r\n", "\n")

    def press(self, keys):
        self.process.stdin.write(keys if isinstance(keys, bytes) else keys.encode())

    def type(self, line):
        self.press(line + self._enter)

    async def hears(self, text):
        """Gives all that is new, up to the end of the line that holds the text."""
        while (at := self.transcript.find(text, self._heard)) < 0 or "\n" not in self.transcript[at:]:
            try:
                data = await asyncio.wait_for(self.process.stdout.read(65536), PATIENCE)
            except TimeoutError:
                data = b""
            assert data, f"Never heard {text!r}. The last words were:\n{self.transcript[-1500:]}"
            self.raw += data
        start, self._heard = self._heard, self.transcript.index("\n", at) + 1
        return self.transcript[start : self._heard]

    async def says(self, line, then_hears):
        self.type(line)
        return await self.hears(then_hears)

    async def exit_status(self):
        self.raw += await asyncio.wait_for(self.process.stdout.read(), PATIENCE)
        return await self.process.wait()


@asynccontextmanager
async def listener(port, command="", *options, user="game", pty=False):
    terminal = ("-tt", "-e", "none") if pty else ()
    client = (*ssh_command(port, *terminal, *options), f"{user}@127.0.0.1", *command.split())
    async with started(*client, stderr=STDOUT) as process:
        yield Listener(process, "\r" if pty else "\n")
