"""What JSON and plain lines share."""

import asyncio
from abc import ABC, abstractmethod

from server.frontends.lines import PipedLines, TypedLines
from server.frontends.tasks import first_to_finish
from server.session.guest_session import GuestSession
from tui.terminal import Terminal


class LineFrontEnd(ABC):
    """Writes the newest frame whenever the connection has room, and answers each line of input."""

    echoes: bool  # Whether a terminal is shown what is typed at it.

    def __init__(self, terminal: Terminal, session: GuestSession, has_pty: bool) -> None:
        self._terminal = terminal
        self.session = session
        self.lines = TypedLines(terminal, self.echoes) if has_pty else PipedLines(terminal)
        self.changed = asyncio.Event()
        self._answering = asyncio.Lock()

    @abstractmethod
    def write_changes(self) -> None:
        """Write whatever the guest has not been sent yet."""

    @abstractmethod
    async def answer(self, line: bytes | None) -> None:
        """`line` is None in place of one that was too long."""

    async def run(self) -> None:
        self.write_changes()
        await first_to_finish(self._listen(), self._send_changes(), self._until_over())

    async def _listen(self) -> None:
        async for line in self.lines.read():
            await self._terminal.drained()
            async with self._answering:
                await self.answer(line)
            if self.session.over:
                return
            await asyncio.sleep(0)  # A guest who sends a flood of input must not block everyone else.

    async def _send_changes(self) -> None:
        while True:
            await self.changed.wait()
            await self._terminal.drained()
            self.changed.clear()
            self.write_changes()

    async def _until_over(self) -> None:
        await self.session.ended.wait()
        async with self._answering:  # The line that ended it still gets its reply.
            return
