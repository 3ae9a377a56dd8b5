"""Some options, as buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.containers import ItemGrid
from textual.content import Content
from textual.widgets import Button

from games.protocol.frames import Colour
from tui.styles.themes import CHOSEN
from tui.view import View

_MOST_TILES = 3


class Choice(NamedTuple):
    label: str  # With its key.
    hint: str
    action: str
    colour: Colour | None = None
    chosen: bool = False
    secret: bool = False  # If so, only its brackets say that it is chosen. They can't be read from across a sofa.


class ChoiceButton(Button, can_focus=False, inherit_css=False, inherit_bindings=False):
    """The pane has the focus and the keys, so that no option need be chosen at first."""

    def __init__(self) -> None:
        super().__init__(Content(" "))
        self.active_effect_duration = 0

    def show(self, choice: Choice, label: Content, classes: set[str]) -> None:
        self.action = choice.action
        if not label.is_same(Content.from_text(self.label)):
            has_new_words = label != self.label
            self.set_reactive(Button.label, label)  # A reactive would miss a change of style alone.
            self.refresh(layout=has_new_words)
        if classes != self.classes:
            self.set_classes(classes)


class Choices(ItemGrid):
    """A few are large tiles in a row. More are a list, and so are any in a small window."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[ChoiceButton] = []
        self._shown: object = None

    async def show(self, choices: Sequence[Choice], view: View) -> None:
        if (choices, view.window) == self._shown:
            return
        self._shown = choices, view.window
        self.display = bool(choices)
        if not choices:
            return
        as_tiles = len(choices) <= _MOST_TILES and not view.small and view.frame.status != "home"
        has_hints = not view.small and any(choice.hint for choice in choices)
        widest = max(Content(choice.label).cell_length for choice in choices) + 2
        is_one_column = has_hints or view.frame.status == "home"
        self.set_class(as_tiles, "-tiles")
        self.min_column_width = None if is_one_column else widest
        new = [ChoiceButton() for _ in choices[len(self._buttons) :]]
        self._buttons += new
        for choice, button in zip(choices, self._buttons, strict=False):
            label = _on_a_tile(choice) if as_tiles else _in_a_list(choice, widest, has_hints)
            button.show(choice, label, _classes(choice, is_one_column and not as_tiles))
            if choice.chosen and not as_tiles:
                self.call_after_refresh(self.scroll_to_widget, button, animate=False)
        for at, button in enumerate(self._buttons):
            button.display = at < len(choices)
        if new:
            await self.mount_all(new)


def _label(choice: Choice) -> Content:
    if not choice.chosen:
        return Content.styled(f" {choice.label} ", "bold")
    return Content.styled(f"[{choice.label}]", "bold" if choice.secret else CHOSEN)


def _on_a_tile(choice: Choice) -> Content:
    return Content.assemble(_label(choice), f"\n{choice.hint}" if choice.hint else "")


def _in_a_list(choice: Choice, label_width: int, with_hint: bool) -> Content:
    if not with_hint:
        return _label(choice)
    return _label(choice).truncate(label_width + 1, pad=True) + Content.styled(choice.hint, "$dim")


def _classes(choice: Choice, is_a_row: bool) -> set[str]:
    if is_a_row:
        return {"-row"}
    if choice.colour:
        return {f"-{choice.colour}"}
    return {"-chosen"} if choice.chosen and not choice.secret else set()
