"""Dialogs: a menu, and the presenter's questions, which are choosing one thing, ticking several, or typing a line."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from games.presenter.dialog import Question
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from tui.keys import key
from tui.screens.base import GameScreen
from tui.state import PlayerState
from tui.view import View
from tui.widgets.drawing import Words
from tui.widgets.editor import Editor
from words.message import NOTHING, Message, Text, msg

Item = tuple[Text, Callable[[], object]]

QUESTION = "question"  # The name of a dialog that shows the presenter's question. The app opens and closes it.
INNER = "inner"  # The name of a menu that is opened over something other than the game.
_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


class Entry(NamedTuple):
    key: str
    label: Text
    run: Callable[[], object]
    group: Message = NOTHING  # A heading comes wherever this changes.


class ModalDialog(GameScreen, ModalScreen[None], inherit_bindings=False):
    """A box over the last screen, which it dims."""

    BLANK = False
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", msg("back"))]

    def __init__(self, state: PlayerState, title: Text, body: Widget, name: str | None = None) -> None:
        super().__init__(state, name)
        self._body = body
        self._complaint = Words(id="complaint")
        self._box = VerticalGroup(Static(state.view().text(title), id="title"), body, self._complaint, id="dialog")

    def compose_panes(self) -> ComposeResult:
        yield self._box

    @property
    def covers(self) -> Region:
        return self._box.region

    async def show_panes(self, view: View) -> None:
        self.set_focus(self._body)  # A click on its title would take the focus away.
        self._complaint.show(view.text(self.state.complaint), view)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and not isinstance(self._body, Editor):  # A stray click must not lose what is typed.
            self.action_close()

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


class KeyedMenu(ModalDialog, inherit_bindings=False):
    """A key goes to its entry, and Enter runs that."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "confirm", msg("confirm"), priority=True),
        *ModalDialog.BINDINGS,
    ]

    def __init__(self, state: PlayerState, title: Text, entries: Sequence[Entry], name: str | None = None) -> None:
        self._entries = entries
        self._list = OptionList(*_options(entries, state.view()))
        super().__init__(state, title, self._list, name)

    def on_key(self, event: events.Key) -> None:
        for at, entry in enumerate(self._entries):
            if entry.key == event.character:
                self._list.highlighted = self._list.get_option_index(str(at))

    def action_confirm(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose(self._entries[int(event.option_id or 0)])

    def choose(self, entry: Entry) -> None:
        self.action_close()
        self.app.call_next(entry.run)


class Menu(KeyedMenu):
    """Its items are numbered, and the last goes back."""

    def __init__(self, state: PlayerState, title: Text, items: Sequence[Item], name: str | None = None) -> None:
        way_back = msg("Back to the game") if state.frame.table and name != INNER else msg("Back")
        items = [*items, (way_back, lambda: None)]
        entries = [Entry(_KEYS[at : at + 1], label, run) for at, (label, run) in enumerate(items)]
        super().__init__(state, title, entries, name)


class ChoiceDialog(Menu):
    def __init__(self, state: PlayerState, prompt: Prompt) -> None:
        items = [(option.with_its_hint, partial(self.answer, option.id)) for option in prompt.options]
        super().__init__(state, prompt.text, items, QUESTION)

    def choose(self, entry: Entry) -> None:
        """Unlike a menu, it stays open until its answer has been accepted."""
        is_the_way_back = entry is self._entries[-1]
        if is_the_way_back:
            self.action_close()
        else:
            entry.run()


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
        tick = "✓" if option.id in self._picked else "·"
        return _keyed(_KEYS[at : at + 1], f"{tick} {state.say(option.with_its_hint)}")


class TextDialog(ModalDialog):
    def __init__(self, state: PlayerState, prompt: Prompt, name: str | None = QUESTION) -> None:
        self._editor = Editor(state, replace(prompt, blank=prompt.blank if name is None else msg("go back")))
        super().__init__(state, prompt.text, self._editor, name)

    @property
    def is_half_written(self) -> bool:
        return self._editor.touched

    def action_close(self) -> None:
        self._editor.touched = False
        super().action_close()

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


def _options(entries: Sequence[Entry], view: View) -> Iterable[Option]:
    group = NOTHING
    for at, entry in enumerate(entries):
        if entry.group != group:
            group = entry.group
            yield Option(view.text(group), disabled=True)
        yield Option(_keyed(entry.key, view.say(entry.label)), id=str(at))


def _keyed(key: str, label: str) -> Content:
    return Content.assemble((f" {key:1} ", "bold"), label)


def _place_of(event: events.Key) -> int:
    return _KEYS.find(event.key) if len(event.key) == 1 else -1
