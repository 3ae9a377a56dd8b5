"""What JSON and plain lines share."""

import asyncio

from games.frames import Frame
from server.lines import piped_lines, typed_lines
from server.tasks import first_to_finish
from server.visit import Visit
from tui.ports import Terminal


class LineFrontEnd:
    """Tells the newest frame whenever the link can take it, and answers each line of input."""

    def __init__(self, terminal: Terminal, visit: Visit, has_pty: bool) -> None:
        self.terminal, self.visit, self._has_pty = terminal, visit, has_pty
        self._told = -1
        self._changed = asyncio.Event()
        self._answering = asyncio.Lock()

    def tell(self, frame: Frame) -> None:
        raise NotImplementedError

    async def answer(self, line: bytes | None) -> None:
        raise NotImplementedError

    def write_line(self, line: bytes) -> None:
        self.terminal.write(line + (b"\r\n" if self._has_pty else b"\n"))

    def catch_up(self) -> None:
        if self._told != self.visit.version and not self.visit.over:
            self._told = self.visit.version
            self.tell(self.visit.frame())

    async def run(self) -> None:
        self.visit.on_change = self._changed.set
        self.catch_up()
        await first_to_finish(self._listen(), self._narrate(), self._until_over())

    async def _listen(self) -> None:
        async for line in (typed_lines if self._has_pty else piped_lines)(self.terminal):
            await self.terminal.drained()
            async with self._answering:
                await self.answer(line)

    async def _narrate(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            await self.terminal.drained()
            self.catch_up()

    async def _until_over(self) -> None:
        await self.visit.ended.wait()
        async with self._answering:  # The line that ended it still gets its reply.
            return
