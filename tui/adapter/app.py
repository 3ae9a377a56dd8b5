"""A Textual app on one of many terminals. Stock Textual takes over the process's own terminal, streams and signals."""

import asyncio
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import ClassVar

from textual import constants, events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size
from textual.theme import Theme
from textual.widgets import TextArea

from tui.adapter.abilities import Abilities, guessed
from tui.adapter.display import Display
from tui.adapter.graphics import Place
from tui.adapter.keyboard import Keyboard
from tui.adapter.screen import RemoteScreen
from tui.adapter.stylesheet import SharedStylesheet
from tui.terminal import Terminal

_MOST_UNHANDLED = 64


class _SilentDriver(Driver):
    """The display does all the writing, and the app all the reading."""

    def write(self, data: str) -> None: ...

    def start_application_mode(self) -> None: ...

    def stop_application_mode(self) -> None: ...

    def disable_input(self) -> None: ...


class RemoteApp(App[None], inherit_bindings=False):
    """It takes one input at a time, lets every widget finish with it, and draws once when none is left."""

    ENABLE_COMMAND_PALETTE = False  # It can write a screenshot to the server's disk.
    ALLOW_SELECT = False

    _variables_by_theme: ClassVar[dict[str, dict[str, str]]] = {}

    def __init__(self, terminal: Terminal, themes: Iterable[Theme], first_theme: Theme) -> None:
        super().__init__()
        for theme in themes:
            self.register_theme(theme)
        self.set_reactive(App.theme, first_theme.name)  # Setting it in the usual way would style everything twice.
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        self._disable_tooltips = self._disable_notifications = True  # Each would add a widget to every screen.
        self.animation_level = "none"
        self.terminal = terminal
        self.output = Display(terminal, guessed(terminal.environment), self.wake)
        self._inputs: deque[events.Event] = deque()
        self._woken = asyncio.Event()
        self._has_room = asyncio.Event()  # The queue of inputs can take more.
        self._hung_up = False
        terminal.on_resize = self.wake

    @property
    def look(self) -> Abilities:
        """The abilities to draw with."""
        raise NotImplementedError

    def note_reply(self, reply: str) -> None:
        """The terminal has answered a question about what it can do."""

    def picture_places(self) -> Iterable[Place]:
        """Where real pictures go, on a terminal that has them."""
        return ()

    async def catch_up(self) -> None:
        """Bring the widgets up to date. It is called before and after each input, and after `wake`."""

    def wake(self) -> None:
        self._woken.set()

    def on_mount(self) -> None:
        self.wake()
        self.run_worker(self._handle_inputs_and_draw(), exit_on_error=False)

    async def run_on_terminal(self) -> None:
        """Returns when the app exits or the terminal hangs up, with the terminal as it was."""
        self.output.enter()
        try:
            await asyncio.create_task(self._run())  # A task keeps Textual's context variables to this app.
        finally:
            self.output.leave()
            self.terminal.on_resize = lambda: None

    async def _run(self) -> None:
        """Like `run_async`, but it does not switch to eager tasks, which on Python 3.12 hang every later SSH login."""
        self._loop = asyncio.get_running_loop()
        self._thread_init()  # type: ignore[no-untyped-call]
        with self._context():
            reading = asyncio.create_task(self._read())
            try:
                await self._process_messages()
            finally:
                reading.cancel()
                await asyncio.shield(self._shutdown())
        if self._exception:
            raise self._exception

    async def _read(self) -> None:
        keyboard = Keyboard()
        loop = asyncio.get_running_loop()
        escape_timer = None
        try:
            with suppress(ConnectionError):
                while data := await self.terminal.read():
                    if escape_timer:
                        escape_timer.cancel()
                    self._receive(keyboard.feed(data))
                    if keyboard.waiting:
                        escape_timer = loop.call_later(constants.ESCAPE_DELAY, self._receive, keyboard.silence())
                    if len(self._inputs) > _MOST_UNHANDLED:
                        self._has_room.clear()
                        await self._has_room.wait()
        except Exception as error:
            self._handle_exception(error)
        self._hung_up = True
        self.wake()

    def _receive(self, received: Iterable[events.Event | str]) -> None:
        for each in received:
            if isinstance(each, str):
                self.note_reply(each)
            else:
                self._inputs.append(each)
        self.wake()

    async def _handle_inputs_and_draw(self) -> None:
        draining: asyncio.Task[None] | None = None
        try:
            while not self._exit:
                await self._woken.wait()
                self._woken.clear()
                await self._settle()
                # One input at a time. Textual runs a binding later than a typed letter, so keys could change order.
                while self._inputs:
                    self.post_message(self._inputs.popleft())
                    await self._settle()
                self._has_room.set()
                if self._hung_up:
                    self.exit()
                    return
                if not self.terminal.congested:  # On a slow link, skip screens until there is room for the newest.
                    await self._draw()
                is_behind = self.terminal.congested or self.output.is_waiting_for_room
                if is_behind and (draining is None or draining.done()):
                    draining = asyncio.create_task(self.terminal.drained())
                    draining.add_done_callback(lambda _: self.wake())
        except Exception as error:
            self._handle_exception(error)
        finally:
            if draining:
                draining.cancel()

    async def _settle(self) -> None:
        if self.size != self.terminal.size:  # Textual's own handler would wait for a timer.
            self._size = Size(*self.terminal.size)
            self._resize_event = events.Resize(self._size, self._size)
            self._check_resize()
        await self._until_all_idle()
        await self.catch_up()
        await self._until_all_idle()

    async def _until_all_idle(self) -> None:
        while any(node.message_queue_size or not node._is_mounted or node._pruning for node in (self, *self._registry)):
            await asyncio.sleep(0)

    async def _draw(self) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, RemoteScreen)]
        for screen in screens:
            while screen.changed:
                screen.lay_out()
                await self._until_all_idle()
            screen.draw()
            await self._until_all_idle()
        editor = self.focused if isinstance(self.focused, TextArea) else None
        cursor = editor.cursor_screen_offset.clamp(*self.size) if editor else None
        places = set(self.picture_places()) if self.look.pictures else set()
        self.output.flush(self.look, self.screen_stack[0].styles.background.rgb, cursor, places)
        for screen in screens:
            if screen._callbacks:  # These callbacks wait until the screen has been drawn.
                screen.check_idle()

    def _display(self, screen: object, renderable: object) -> None:
        if isinstance(renderable, LayoutUpdate):
            for y, strips in enumerate(renderable.strips):
                self.output.want(y, tuple(chain(*strips)))
        elif isinstance(renderable, ChopsUpdate):
            for y, start, end in renderable.spans:
                chops = zip(renderable.chops[y].items(), renderable.chop_ends[y], strict=True)
                changed = {x: strip for (x, strip), chop_end in chops if x < end and chop_end > start}
                self.output.want_part(min(changed), y, tuple(chain(*filter(None, changed.values()))))

    def _build_driver(self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None) -> Driver:
        return _SilentDriver(self, size=self.terminal.size)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's crash screen would show local variables, and they hold secrets."""
        self._exception = self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()

    def get_css_variables(self) -> dict[str, str]:
        if self.theme not in self._variables_by_theme:
            self._variables_by_theme[self.theme] = super().get_css_variables()
        self.theme_variables = self._variables_by_theme[self.theme]
        return self.theme_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        """No filters: Textual's would follow the server's NO_COLOR, and not the player's."""
        return ()
