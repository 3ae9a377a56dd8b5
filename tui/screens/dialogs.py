"""Dialogs: a menu, and the presenter's questions, which are choosing one thing, ticking several, or typing a line."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from games.presenter.dialog import Question
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from tui.adapter.abilities import Abilities
from tui.keys import key
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.text import prose
from tui.widgets.editor import Editor
from words.message import Message, Text, msg

Item = tuple[Text, Callable[[], object]]

QUESTION = "question"  # The name of a dialog that shows the presenter's question. The app opens and closes it.
INNER = "inner"  # The name of a menu that is opened over something other than the game.
_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"
_WIDTH = 64


class ModalDialog(GameScreen, ModalScreen[None], inherit_bindings=False):
    """Its text is given as `Content`, in which Textual parses no markup."""

    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", msg("back"))]

    def __init__(self, state: PlayerState, title: Text, body: Widget, name: str | None = None) -> None:
        super().__init__(state, name)
        self._title, self._body, self._complaint = self.say(title), body, Static(id="complaint")

    def compose(self) -> ComposeResult:
        yield Vertical(Static(Content(self._title), id="title"), self._body, self._complaint)

    async def show(self, look: Abilities) -> None:
        complaint, (width, height) = self.say(self.state.complaint), self.app.size
        self.set_focus(self._body)  # A click beside it would take the focus away.
        self._complaint.display = bool(complaint)
        self._complaint.update(Content(complaint))
        words = sum(len(prose(text, min(width, _WIDTH) - 4)) for text in (self._title, complaint) if text)
        self._body.styles.max_height = max(1, height - 4 - words)

    def action_close(self) -> None:
        if self.name == QUESTION:
            self.state.presenter.dialog.close()
        else:
            super().action_close()

    def answer(self, value: Value) -> None:
        """An empty answer goes back."""
        if value:
            self.state.do(partial(self.state.presenter.dialog.answer, value))
        else:
            self.action_close()


class Menu(ModalDialog):
    def __init__(self, state: PlayerState, title: Text, items: Sequence[Item], name: str | None = None) -> None:
        way_back = msg("Back to the game") if state.frame.table else msg("Back")
        self._items = [*items, (msg("Back") if name == INNER else way_back, lambda: None)]
        self._list = OptionList(*(_numbered(at, state.say(label)) for at, (label, _) in enumerate(self._items)))
        super().__init__(state, title, self._list, name)

    def on_key(self, event: events.Key) -> None:
        if 0 <= (at := _place_of(event)) < len(self._items):
            self._list.highlighted = at

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_close()
        self.app.call_next(self._items[event.option_index][1])


class ChoiceDialog(Menu):
    def __init__(self, state: PlayerState, prompt: Prompt) -> None:
        items = [(option.label, partial(self.answer, option.id)) for option in prompt.options]
        super().__init__(state, prompt.text, items, QUESTION)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Unlike a menu, it stays open until its answer has been accepted."""
        event.prevent_default()
        is_the_way_back = event.option_index == len(self._items) - 1
        if is_the_way_back:
            self.action_close()
        else:
            self._items[event.option_index][1]()


class TicksDialog(ModalDialog, inherit_bindings=False):
    """Several options, in the order that they are picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "tick", msg("pick")),
        key("enter", "confirm", msg("confirm"), priority=True),
        *ModalDialog.BINDINGS,
    ]

    def __init__(self, state: PlayerState, prompt: Prompt) -> None:
        self._options = prompt.options
        ids = [option.id for option in prompt.options]
        self._picked = [each for each in (prompt.default or "").split(",") if each in ids]
        self._list = OptionList(*(self._label(at, state) for at in range(len(ids))))
        super().__init__(state, prompt.text, self._list, QUESTION)

    def on_key(self, event: events.Key) -> None:
        if 0 <= (at := _place_of(event)) < len(self._options):
            self._list.highlighted = at
            self.action_tick()

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        at = self._list.highlighted or 0
        chosen = self._options[at].id
        self._picked = (
            [each for each in self._picked if each != chosen] if chosen in self._picked else [*self._picked, chosen]
        )
        self._list.replace_option_prompt_at_index(at, self._label(at, self.state))

    def action_confirm(self) -> None:
        self.answer(self._picked)

    def _label(self, at: int, state: PlayerState) -> Content:
        option = self._options[at]
        return _numbered(at, f"{'✓' if option.id in self._picked else '·'} {state.say(option.label)}")


class TextDialog(ModalDialog):
    def __init__(self, state: PlayerState, prompt: Prompt, name: str | None = QUESTION) -> None:
        self._editor = Editor(state, replace(prompt, blank=prompt.blank if name is None else msg("go back")))
        super().__init__(state, prompt.text, self._editor, name)

    async def show(self, look: Abilities) -> None:
        await super().show(look)
        self._editor.show(min(self.app.size.width, _WIDTH) - 4, 3, bordered=False)

    def on_editor_submitted(self, event: Editor.Submitted) -> None:
        self.answer(event.text)


class LineDialog(TextDialog):
    """It asks for one line, which is not a command's. It stays open, with what was typed, until `take` accepts that."""

    def __init__(
        self, state: PlayerState, title: Message, take: Callable[[str], Awaitable[object]], text: str = ""
    ) -> None:
        super().__init__(state, Prompt("line", title, "text", draft=text), name=None)
        self._take = take

    def answer(self, value: Value) -> None:
        self.state.do(partial(self._take, str(value)), then=self.accepted)

    def accepted(self) -> None:
        self.action_close()


def dialog_for(state: PlayerState, question: Question) -> ModalDialog:
    kinds = {"choice": ChoiceDialog, "choices": TicksDialog, "text": TextDialog}
    dialog: ModalDialog = kinds[question.prompt.kind](state, question.prompt)
    return dialog


def _numbered(at: int, label: str) -> Content:
    return Content(f" {_KEYS[at : at + 1] or ' '} {label}")


def _place_of(event: events.Key) -> int:
    return _KEYS.find(event.key) if len(event.key) == 1 else -1
