"""Input a line at a time, in bounded memory."""

import asyncio
import re
from codecs import getincrementaldecoder
from collections.abc import AsyncIterator

from rich.cells import cell_len

from tui.ports import Terminal

LONGEST_LINE = 64 * 1024
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)?|\r\n?|.", re.DOTALL)


async def piped_lines(terminal: Terminal) -> AsyncIterator[bytes | None]:
    """Each line of input, or None in place of one that is too long."""
    pending, overlong = b"", False
    while chunk := await terminal.read():
        *lines, pending = (pending + chunk).split(b"\n")
        for line in lines:
            yield None if overlong or len(line) > LONGEST_LINE else line
            overlong = False
            await asyncio.sleep(0)  # A flood takes turns with everyone else.
        if len(pending) > LONGEST_LINE:
            pending, overlong = b"", True
    if pending or overlong:
        yield None if overlong else pending


async def typed_lines(terminal: Terminal) -> AsyncIterator[bytes | None]:
    """The same from a terminal, which leaves echo and Backspace to us. Ctrl+C and Ctrl+D end it."""
    decoder = getincrementaldecoder("utf-8")(errors="replace")
    line: list[str] = []
    while chunk := await terminal.read():
        echo = ""
        for key in _KEY.findall(decoder.decode(chunk)):
            if key in ("\x03", "\x04"):
                return
            if key[0] in "\r\n":
                terminal.write(f"{echo}\r\n".encode())
                yield None if len(line) > LONGEST_LINE else "".join(line).encode()
                echo, line = "", []
            elif key in ("\x7f", "\b") and line:
                echo += "\b \b" * cell_len(line.pop())
            elif key.isprintable() and len(line) <= LONGEST_LINE:
                line.append(key)
                echo += key
        terminal.write(echo.encode())
        await terminal.drained()
