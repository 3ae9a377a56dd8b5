"""A Textual driver for one of many terminals. The stock one takes over standard input and the signals."""

import asyncio
from collections.abc import Iterable
from typing import Any

from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from tui.keyboard import Keyboard
from tui.terminal import Terminal

# The other screen, no cursor, no wrapping, clicks but not movement, and marked pastes.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_WANTED = (events.Key, events.Paste, events.MouseDown, events.MouseScrollUp, events.MouseScrollDown)


class TerminalDriver(Driver):
    def __init__(self, app: App[Any], terminal: Terminal) -> None:
        super().__init__(app, size=terminal.size)
        self._terminal = terminal
        self._keyboard = Keyboard()
        self._escape: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        self._terminal.write(data.encode())

    def start_application_mode(self) -> None:
        """`run_app` takes the terminal and gives it back, so that it is restored even if Textual fails."""

    def stop_application_mode(self) -> None:
        self.disable_input()

    def disable_input(self) -> None:
        if self._escape:
            self._escape.cancel()

    async def read_keys(self) -> None:
        """Until the terminal hangs up. It reads no faster than the app handles keys."""
        while data := await self._terminal.read():
            self.disable_input()
            self._post(self._keyboard.feed(data))
            self._escape = self._loop.call_later(constants.ESCAPE_DELAY + 0.01, self._post, self._keyboard.silence())
            if self._app.message_queue_size > 64:
                handled = asyncio.Event()
                self._app.call_later(handled.set)
                await handled.wait()

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(message, _WANTED):
                self._app.post_message(message)
