"""Some options, as buttons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual.containers import ItemGrid
from textual.content import Content
from textual.widgets import Button

from games.protocol.frames import Colour
from tui.art.sprites import centred, paragraphs
from tui.styles.themes import CHOSEN
from tui.view import View

_MOST_IN_A_ROW = 3

# A few options are in a row, with their hints beneath. More are in a grid, or in a list if they have hints.
Arrangement = Literal["row", "grid", "list"]


class Choice(NamedTuple):
    label: str  # With its key.
    hint: str
    action: str
    colour: Colour | None = None
    chosen: bool = False
    secret: bool = False  # If so, only its brackets say that it is chosen. They can't be read from across a sofa.

    @property
    def is_a_card(self) -> bool:
        return self.secret and self.colour is not None


class ChoiceButton(Button, can_focus=False, inherit_css=False, inherit_bindings=False):
    """The answer's pane has the focus and the keys, so that no option need be chosen at first."""

    def __init__(self) -> None:
        super().__init__(Content(" "))
        self.active_effect_duration = 0

    def show(self, label: Content, action: str, classes: set[str]) -> None:
        self.action = action
        old = Content.from_text(self.label)
        if not label.is_same(old):
            self.set_reactive(Button.label, label)  # Setting it in the usual way would miss a change of style alone.
            self.refresh(layout=len(label) != len(old))
        if classes != self.classes:
            self.set_classes(classes)


class Choices(ItemGrid):
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[ChoiceButton] = []
        self._choices: Sequence[Choice] = ()
        self._arrangement: Arrangement = "grid"

    async def show(self, choices: Sequence[Choice], view: View) -> None:
        self.display = bool(choices)
        if view.small:
            choices = [choice._replace(hint="") for choice in choices]
        arrangement = _arrangement(choices, view)
        if not choices or (choices, arrangement) == (self._choices, self._arrangement):
            return
        self._choices = choices
        self._arrangement = arrangement
        self.set_class(arrangement == "row", "-row")
        self.set_class(arrangement == "list", "-list")
        self.min_column_width = self._widest if arrangement == "grid" else None
        self.regular = len(choices) % 2 == 0
        new = [ChoiceButton() for _ in choices[len(self._buttons) :]]
        self._buttons += new
        self._label_the_buttons()
        if new:
            await self.mount_all(new)
        for choice, button in zip(choices, self._buttons, strict=False):
            if choice.chosen and self.max_scroll_y:
                self.scroll_to_widget(button, animate=False)

    def on_resize(self) -> None:
        self._label_the_buttons()

    @property
    def _widest(self) -> int:
        return max(cell_len(choice.label) for choice in self._choices) + 2

    def _label_the_buttons(self) -> None:
        for at, button in enumerate(self._buttons):
            button.display = at < len(self._choices)
        for choice, button in zip(self._choices, self._buttons, strict=False):
            button.show(self._label(choice), choice.action, self._classes_of(choice))

    def _classes_of(self, choice: Choice) -> set[str]:
        if self._arrangement != "row" or not any(each.is_a_card for each in self._choices):
            return set()
        return {"-card", f"-{choice.colour}"} if choice.is_a_card else {"-beside-cards"}

    def _label(self, choice: Choice) -> Content:
        words = f"[{choice.label}]" if choice.chosen else f" {choice.label} "
        if self._arrangement == "grid":
            return (centred(words, self._widest) if self._widest < self.size.width else Content(words)).stylize(
                _style(choice)
            )
        if self._arrangement == "list":
            return self._in_a_list(Content.styled(words, CHOSEN if choice.chosen else "bold"), choice.hint)
        if choice.is_a_card:
            return paragraphs([Content.styled(words, "bold"), Content(choice.hint)])
        margin = "" if self._classes_of(choice) else "  "  # Any cards beside it need the room.
        label = Content.styled(f"{margin}{words}{margin}", _style(choice))
        return paragraphs([label, Content.styled(choice.hint, "$dim")])

    def _in_a_list(self, label: Content, hint: str) -> Content:
        """The hints are a second column."""
        column = self._widest + 1
        room = (self.scrollable_content_region.width or self.app.size.width) - column
        if not hint or room < column:
            return paragraphs([label, Content.styled(hint, "$dim")])
        hanging = Content("\n" + " " * column).join(Content.styled(hint, "$dim").wrap(room))
        return label.truncate(column, pad=True) + hanging


def _arrangement(choices: Sequence[Choice], view: View) -> Arrangement:
    are_few_and_short = len(choices) <= _MOST_IN_A_ROW and sum(cell_len(choice.label) for choice in choices) < 48
    if view.frame.status == "home":
        return "list"
    if are_few_and_short and not view.small:
        return "row"
    return "list" if any(choice.hint for choice in choices) else "grid"


def _style(choice: Choice) -> str:
    if choice.chosen and not choice.secret:
        return CHOSEN
    return f"bold $chalk on ${choice.colour}" if choice.colour else "bold on $surface"
