"""One player's Textual app. Many run in one process, so it touches nothing that is the process's own."""

import asyncio
import sys
from contextlib import suppress
from typing import Any, ClassVar

from rich.color import ColorSystem
from textual import events
from textual.app import App
from textual.cache import LRUCache
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from games.protocol.clock import Alarm
from games.protocol.session import Session
from tui import keys
from tui.desk import Desk
from tui.driver import ENTER, LEAVE, TerminalDriver
from tui.screen import PlayerScreen
from tui.terminal import Terminal


class Wake(Message):
    """The frame has changed, time has passed, or the link has room again."""


class PlayerApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # It can write a screenshot to the server's disk.
    AUTO_FOCUS = None

    _parsed_css: ClassVar[LRUCache[Any, Any]] = LRUCache(64)
    _css_variables: ClassVar[dict[str, str]] = {}

    def __init__(self, terminal: Terminal, session: Session) -> None:
        super().__init__()
        self.stylesheet._parse_cache = self._parsed_css  # Parsed once, not once for each player.
        self.console._color_system = ColorSystem.TRUECOLOR  # Inks arrive already reduced for this player.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        self._disable_tooltips = self._disable_notifications = True
        self.terminal, self.session = terminal, session
        self.terminal_driver = TerminalDriver(self, terminal)
        self.desk = Desk(session, terminal)
        self.desk.refresh()
        self._painted = (terminal.size, self.desk.look)
        self._frame_changed = self._waking = self._dirty = False
        self._alarm: Alarm | None = None
        self._draining: asyncio.Task[None] | None = None
        session.on_change, terminal.on_resize = self._on_visit_change, self.wake

    def get_css_variables(self) -> dict[str, str]:
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables())
        return self._css_variables

    def get_default_screen(self) -> PlayerScreen:
        self.view = PlayerScreen(self.desk)
        return self.view

    def on_mount(self) -> None:
        self.wake()

    def _build_driver(self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None) -> Driver:
        return self.terminal_driver

    def _set_pointer_shape(self, shape: str) -> None:
        """Old terminals print this request, or ring their bell."""

    def _handle_exception(self, error: Exception) -> None:
        """Textual's crash screen would show local variables, and they hold secrets."""
        self._exception = self._exception or error
        self._close_messages_no_wait()

    def _on_visit_change(self) -> None:
        self._frame_changed = True
        self.wake()

    def wake(self) -> None:
        if not self._waking:
            self._waking = self.post_message(Wake())

    async def on_wake(self) -> None:
        self._waking, self._dirty = False, True
        self._catch_up()
        if not self.terminal.congested:  # A reading waits for the link, so that no word is missed.
            self.desk.tick()
            await self.desk.flush()

    async def on_event(self, event: events.Event) -> None:
        """All input goes to the desk. No widget takes the focus, so there is nothing for it to bubble through."""
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            return
        self._catch_up()
        self._dirty = True
        if isinstance(event, events.Paste):
            keys.paste(self.desk, event.text)
        elif isinstance(event, events.Key) and event.key == "ctrl+l":
            self._painted = ((0, 0), self.desk.look)
        elif isinstance(event, events.Key):
            key = "enter" if event.key == "ctrl+j" else event.key
            await keys.press(self.desk, key, event.character if event.is_printable else None)
        elif isinstance(event, events.MouseDown):
            clicked = (canvas.key_at(event.x, event.y) for canvas in self.view.canvases)
            await keys.press(self.desk, next(filter(None, clicked), "click:"))
        else:
            await keys.press(self.desk, "pageup" if isinstance(event, events.MouseScrollUp) else "pagedown")

    def _catch_up(self) -> None:
        if self._frame_changed and not self.session.over:
            self._frame_changed = False
            self.desk.refresh()

    def on_idle(self) -> None:
        """Paint once all waiting input is handled, and only when the link has room: it gets the newest or nothing."""
        if self.session.over or self.desk.leaving:
            self.exit()
        elif self._dirty and self.terminal.congested:
            self._draining = self._draining or asyncio.create_task(self._wake_when_drained())
        elif self._dirty:
            self._dirty = False
            self._catch_up()
            self._paint()
            self._set_alarm(self.desk.next_tick())

    def _paint(self) -> None:
        if self._painted == (self.terminal.size, self.desk.look):
            self.view.paint_changes()
            return
        self._painted = (self.terminal.size, self.desk.look)
        size = Size(*self.terminal.size)
        self.post_message(events.Resize(size, size))
        self.view.start_afresh()

    async def _wake_when_drained(self) -> None:
        await self.terminal.drained()
        self._draining = None
        self.wake()

    def _set_alarm(self, when: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if when is None else self.session.clock.call_at(when, self.wake)

    async def run_until_left(self) -> None:
        """`run_async`, less its switch to eager tasks, which on Python 3.12 hangs every later SSH login."""
        self._thread_init()  # type: ignore[no-untyped-call]
        self._loop = asyncio.get_running_loop()
        with self._context():
            reading = asyncio.create_task(self._read_until_hung_up())
            try:
                await self._process_messages()
            finally:
                for task in filter(None, (reading, self._draining)):
                    task.cancel()
                self._set_alarm(None)
                await asyncio.shield(self._shutdown())
        if self._exception:
            raise self._exception

    async def _read_until_hung_up(self) -> None:
        try:
            with suppress(ConnectionError):
                await self.terminal_driver.read_keys()
        except Exception as error:
            self._handle_exception(error)
        self.desk.leaving = True
        self.wake()


async def run_app(terminal: Terminal, session: Session) -> None:
    """Returns when the player leaves or the session ends, with the terminal as it was."""
    app = PlayerApp(terminal, session)
    terminal.write(ENTER.encode())
    try:
        await asyncio.create_task(app.run_until_left())
    finally:
        terminal.write(LEAVE.encode())
        session.on_change = terminal.on_resize = lambda: None
        app.desk.save_draft()
        await app.desk.flush()
