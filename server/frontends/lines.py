"""Reading and writing a terminal one line at a time, in bounded memory."""

import asyncio
import re
from codecs import getincrementaldecoder
from collections.abc import AsyncIterator, Callable, Sequence

from rich.cells import cell_len

from games.protocol.requests import Reason
from tui.terminal import Terminal
from words.message import msg
from words.text import printable

LONGEST_LINE = 64 * 1024
TOO_LONG = Reason("too_long", msg("That line is too long: the limit is {size} KiB.", size=LONGEST_LINE // 1024))

_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)?|.", re.DOTALL)
_UNFINISHED_KEY = re.compile(r"\x1b(?:\[[0-?]{0,16})\Z")
_CTRL_C, _CTRL_D, _CTRL_U, _CTRL_W = "\x03", "\x04", "\x15", "\x17"
_BACKSPACES = ("\x7f", "\b")


class PipedLines:
    """A connection with no terminal: its input arrives already edited."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.on_edit: Callable[[str], None] = lambda line: None  # Never called, since no half line arrives.

    def forget_unsent(self) -> None:
        """There is nothing to forget: an unfinished line is still on the guest's own machine."""

    def write(self, lines: Sequence[bytes]) -> None:
        self._terminal.write(b"".join(line + b"\n" for line in lines))

    async def read(self) -> AsyncIterator[bytes | None]:
        """Each line of input, or None in place of one that is too long."""
        pending = b""
        overlong = False
        while chunk := await self._terminal.read():
            *lines, pending = (pending + chunk).split(b"\n")
            for line in lines:
                yield None if overlong or len(line) > LONGEST_LINE else line
                overlong = False
            if len(pending) > LONGEST_LINE:
                pending = b""
                overlong = True
        if pending or overlong:
            yield None if overlong else pending


class TypedLines:
    """A terminal, which leaves echo and Backspace to us. Ctrl+C ends it, and so does Ctrl+D on an empty line."""

    def __init__(self, terminal: Terminal, echoes: bool) -> None:
        self._terminal = terminal
        self._echoes = echoes
        self._line: list[str] = []
        self._echo: list[str] = []
        self.on_edit: Callable[[str], None] = lambda line: None

    def forget_unsent(self) -> None:
        if self._line:
            self._finish_line()

    def write(self, lines: Sequence[bytes]) -> None:
        """A half-typed line is put back underneath, so that new output never mixes with it."""
        text = b"".join(line + b"\r\n" for line in lines)
        if text and self._line and self._echoes:
            text = b"\r\n" + text + "".join(self._line).encode()
        self._terminal.write(text)

    async def read(self) -> AsyncIterator[bytes | None]:
        """Each line of input, or None in place of one that is too long."""
        previous = ""
        async for keys in self._keys():
            for key in keys:
                if key == _CTRL_C or (key == _CTRL_D and not self._line):
                    return
                if key == "\r" or (key == "\n" and previous != "\r"):
                    yield self._finish_line()
                else:
                    self._edit(key)
                previous = key
            if previous not in ("\r", "\n"):
                self.on_edit("".join(self._line))
            self._flush_echo()

    async def _keys(self) -> AsyncIterator[list[str]]:
        decoder = getincrementaldecoder("utf-8")(errors="replace")
        unfinished = ""
        while chunk := await self._terminal.read():
            text = unfinished + decoder.decode(chunk)
            split = _UNFINISHED_KEY.search(text)
            unfinished = split[0] if split else ""
            yield _KEY.findall(text.removesuffix(unfinished))
            await self._terminal.drained()
            await asyncio.sleep(0)  # A guest who sends a flood of input must not block everyone else.

    def _edit(self, key: str) -> None:
        if key in _BACKSPACES:
            self._erase(1)
        elif key == _CTRL_U:
            self._erase(len(self._line))
        elif key == _CTRL_W:
            while self._line and self._line[-1] == " ":
                self._erase(1)
            while self._line and self._line[-1] != " ":
                self._erase(1)
        elif key != "\n" and len(key) == 1 and len(self._line) <= LONGEST_LINE:
            shown = printable(key)
            self._line += shown
            self._echo.append(shown)

    def _erase(self, count: int) -> None:
        for _ in range(min(count, len(self._line))):
            self._echo.append("\b \b" * cell_len(self._line.pop()))

    def _finish_line(self) -> bytes | None:
        line = "".join(self._line).encode()
        self._line = []
        self._echo.append("\r\n")
        self._flush_echo()
        return None if len(line) > LONGEST_LINE else line

    def _flush_echo(self) -> None:
        if self._echoes:
            self._terminal.write("".join(self._echo).encode())
        self._echo = []
