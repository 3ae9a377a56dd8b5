"""One player's Textual app. It keeps its screens up to date with the session, and says when the move is theirs."""

from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from games.presenter.presenter import MOVED_ON
from games.protocol.clock import MovableAlarm
from games.protocol.requests import Command
from games.protocol.session import Session
from tui.adapter.abilities import Abilities, guessed
from tui.adapter.app import RemoteApp
from tui.adapter.graphics import Place
from tui.adapter.keyboard import as_a_shortcut
from tui.keys import key
from tui.screens.base import GameScreen
from tui.screens.dialogs import QUESTION, TextDialog, dialog_for
from tui.screens.table import TableScreen
from tui.state import PlayerState
from tui.styles.themes import THEMES, theme_for
from tui.terminal import Terminal
from tui.widgets.editor import Editor
from tui.widgets.pictures import Pictures
from words.message import NOTHING, msg

_NAME = "Misremember"
_YOUR_MOVE = msg("Your move")


class PlayerApp(RemoteApp, inherit_bindings=False):
    CSS_PATH: ClassVar = [f"styles/{name}.tcss" for name in ("app", "table", "blocks")]
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+l", "redraw", explained=msg("draw the screen again"), priority=True),
        key("ctrl+c", "leave", explained=msg("leave"), priority=True),
    ]

    def __init__(self, terminal: Terminal, session: Session, tv: bool = False) -> None:
        super().__init__(terminal, THEMES.values(), theme_for(guessed(terminal.environment)))
        self.state = PlayerState(session, terminal, tv, self.wake)
        self._my_move = False
        self._ignoring_input = False
        self._shown_as: object = None
        self._next_change = MovableAlarm(session.clock, self.wake)
        self._dialog_key: object = None  # Which of the presenter's questions is on the screen.

    @property
    def look(self) -> Abilities:
        return self.state.look

    def note_reply(self, reply: str) -> None:
        self.state.abilities = self.state.abilities.with_reply(reply)

    def picture_places(self) -> Iterator[Place]:
        """A picture that a dialog overlaps is left in half blocks."""
        screens = self._screens()
        for at, screen in enumerate(screens):
            covered = [above.covers for above in screens[at + 1 :]]
            places = (place for widget in screen.query(Pictures) if screen.is_current for place in widget.places())
            yield from (place for place in places if not any(map(place.region.overlaps, covered)))

    def get_default_screen(self) -> TableScreen:
        self.state.follow()
        self.table = TableScreen(self.state)
        return self.table

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Key) and not isinstance(self.focused, Editor):
                event = as_a_shortcut(event)
            self.wake()
            if getattr(event, "key", None) != "ctrl+l":
                self.state.complain(NOTHING)
            if self.state.frame.idle:
                self.state.send(Command("here"))
            self._ignoring_input = self.screen is self.table and self.table.intercepts(event)
            if self._ignoring_input:
                return
        if isinstance(event, events.MouseUp) and self._ignoring_input:  # Textual would still make a click of it.
            return
        await super().on_event(event)

    async def catch_up(self) -> None:
        state, presenter = self.state, self.state.presenter
        await state.run_jobs()
        if state.session.over:
            self.exit()
            return
        presenter.wait_for_the_link(self.terminal.congested)
        last_reading = state.stage.reading
        state.follow()
        if state.stage.reading not in (None, last_reading) and not isinstance(self.screen, TextDialog):
            presenter.dialog.close()
            self.close_screens()  # A reading is shown only once, so nothing may cover it.
        await self._show_the_question()
        presenter.set_attention("watching" if self.screen is self.table else "in a menu")
        await self._show_screens()
        if state.tv:
            self.table.turn_the_page_if_due()
        self._alert()
        self._next_change.set(state.next_change())

    async def _show_the_question(self) -> None:
        question = self.state.presenter.dialog.question
        key = question and (question.control.name, question.prompt)
        if key == self._dialog_key:
            return
        self._dialog_key = key
        if self.screen.name == QUESTION:
            self.state.guard()  # A second Enter is not an answer to the game.
            if isinstance(self.screen, TextDialog) and self.screen.is_half_written and question is None:
                self.state.interrupt_typing(MOVED_ON)
            await self.pop_screen()
        if question:
            await self.push_screen(dialog_for(self.state, question))

    async def _show_screens(self) -> None:
        self.theme = theme_for(self.look).name
        screens = self._screens()
        state = self.state
        has_changed = state.changed or self._surroundings() != self._shown_as
        chat_has_changed = state.chat_changed
        state.changed = state.chat_changed = False
        if has_changed:
            view = state.view()
            for screen in screens:
                await screen.show(view)
            self._shown_as = self._surroundings()
            return
        if chat_has_changed:
            await self.table.show_chat(state.view())
        screens[-1].show_clock()

    def _screens(self) -> list[GameScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, GameScreen)]

    def _surroundings(self) -> object:
        """What the screens depend on, besides the state."""
        language = self.state.session.languages.current
        return self.look, self.size, self.screen, self.focused, language, self.table.stage.show_vertical_scrollbar

    def action_redraw(self) -> None:
        self.output.redraw_everything()

    def action_leave(self) -> None:
        question = self.state.presenter.dialog.question
        if self.state.tv or self.screen.name == "leave" or (question and question.is_about_leaving):
            self.exit()
        else:
            self.state.presenter.dialog.close()
            self.close_screens()
            self.table.menus.leave()

    def close_screens(self) -> None:
        for _ in self.screen_stack[1:]:
            self.pop_screen()

    def _alert(self) -> None:
        """None of these says more than that it is their move."""
        mine, chosen, say = self.state.frame.my_move, self.state.preferences, self.state.say
        title = f"{say(_YOUR_MOVE)} - {_NAME}" if mine else _NAME
        self.output.set_title(title if chosen.title else "")
        if mine and not self._my_move:
            if chosen.bell:
                self.terminal.write(b"\a")
            if chosen.notify:
                self.output.notify(_NAME, say(_YOUR_MOVE))
        self._my_move = mine

    def on_unmount(self) -> None:
        self._next_change.set(None)


async def run_app(terminal: Terminal, session: Session, tv: bool = False) -> None:
    """Returns when the player leaves or the session ends, with the terminal as it was."""
    app = PlayerApp(terminal, session, tv)
    try:
        await app.run_on_terminal()
    finally:
        await app.state.run_jobs()
        app.state.presenter.close()
