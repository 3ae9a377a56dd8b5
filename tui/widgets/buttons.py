"""A prompt's options, as buttons. It is one widget, since mounting a `Button` for each would slow every move."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from tui.adapter.abilities import Abilities
from tui.keys import key
from tui.state import PlayerState
from tui.text import (
    BLANK,
    Line,
    Span,
    centre,
    centre_block,
    centre_each,
    centred,
    clickable,
    fit,
    flow,
    grid,
    line,
    outlined,
    rounded,
    width_of,
    wrap,
)
from tui.widgets.rows import Rows
from words.message import msg

_WIDEST = 38


class Buttons(Rows, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "number(0)", msg("choose").template, key_display="1-9", tooltip=msg("choose").template),
        *(key(str(digit), f"number({digit - 1})") for digit in range(2, 10)),
        key("left,up", "step(-1)"),
        key("right,down", "step(1)"),
        key("space", "tick"),
        key("enter", "confirm", msg("confirm"), msg("confirm what is chosen")),
        key("enter", "press"),
    ]

    class Answered(Message):
        def __init__(self, prompt: Prompt, value: Value) -> None:
            super().__init__()
            self.prompt, self.value = prompt, value

    def __init__(self, state: PlayerState) -> None:
        super().__init__()
        self._state = state
        self.prompt = Prompt("", msg("choose"))
        self.asking = False
        self.highlighted: str | None = None
        self.touched = False  # Something has been chosen since Enter was last pressed.

    @property
    def options(self) -> tuple[Option, ...]:
        return self.prompt.options + self.prompt.extras

    @property
    def picked(self) -> list[str]:
        return self._state.presenter.draft.ticked

    def ask(self, prompt: Prompt | None) -> None:
        """With none it takes no room, and keeps the focus, which is costly to move."""
        self.asking = prompt is not None
        if prompt is None:
            return
        fresh, self.prompt = prompt.token != self.prompt.token, prompt
        ids = [option.id for option in self.options]
        if fresh:
            self.highlighted = prompt.default
            self.touched = False
        if self.highlighted not in ids:  # A secret is never chosen for you: a stray Enter must not cast a vote.
            self.highlighted = None if prompt.secret else ids[0]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.asking:
            return False
        if action == "tick":
            return self.prompt.kind == "choices"
        return action in ("press", "click") or len(self.options) > 1

    def on_key(self, event: events.Key) -> None:
        self._state.changed = True

    def action_number(self, at: int) -> None:
        if at >= len(self.options):
            self._state.complain(msg("There is no {key} to choose here.", key=at + 1))
            return
        self.highlighted, self.touched = self.options[at].id, True
        if self.prompt.kind == "choices":
            self.action_tick()

    def action_step(self, by: int) -> None:
        ids = [option.id for option in self.options]
        self.highlighted = ids[(ids.index(self.highlighted) + by) % len(ids) if self.highlighted else 0]
        self.touched = True

    def action_tick(self) -> None:
        ticked = [each for each in self.picked if each != self.highlighted]
        if self.highlighted and self.highlighted not in self.picked:
            ticked.append(self.highlighted)
        self._state.presenter.change_draft(self.prompt.token, ticked)

    def action_click(self, at: int) -> None:
        """A secret takes a second click, as it takes Enter."""
        again, self._state.changed = self.highlighted == self.options[at].id, True
        self.action_number(at)
        if self.prompt.kind == "choice" and (again or not self.prompt.secret):
            self.action_confirm()

    def action_confirm(self) -> None:
        self.touched = False
        if self.highlighted is None:
            self._state.complain(msg("Choose first: press its number, then Enter."))
        else:
            on_a_way_out = not self.picked and any(each.id == self.highlighted for each in self.prompt.extras)
            value = self.highlighted if self.prompt.kind == "choice" or on_a_way_out else [*self.picked]
            self.post_message(self.Answered(self.prompt, value))

    def action_press(self) -> None:
        """Enter on a lone button, which needs no key hint."""
        self.action_confirm()

    def show(self, look: Abilities, width: int, most: int, drawn_elsewhere: bool) -> None:
        """In the best variant that takes at most `most` rows."""
        if drawn_elsewhere:
            self.update([], width, look.dark)
            return
        labels = [self._label(at) for at in range(len(self.options))]
        hints = [self._state.say(option.hint) for option in self.options]
        variants = [] if self.prompt.auto else [self._boxes(labels, hints, width, look)]
        variants += [self._list(labels, hints, width)] if any(hints) else []
        variants += [centre_each(flow(((label,) for label in labels), width, gap=1), width)]
        if self.prompt.id == "home":
            variants[-1] = self._list(labels, [""] * len(labels), width)
        rows = next((each for each in variants if len(each) <= most), variants[-1])
        self.update(rows, width, look.dark, most)
        if len(rows) > most:
            y = next((y for y, row in enumerate(rows) if any(span.text.startswith("[") for span in row)), 0)
            self.call_after_refresh(self.scroll_to_region, Region(0, y, 1, 1), animate=False, immediate=True)

    def _label(self, at: int) -> Span:
        """A secret's highlight is only its brackets, which can't be read from across a sofa."""
        option, say, click = self.options[at], self._state.say, f"click({at})"
        if len(self.options) == 1 and self.prompt.kind == "choice":
            only = msg("Enter: {option}", option=option.label)
            return Span(f" {say(only)} ", "chosen", click)
        tick = ""
        if self.prompt.kind != "choice":
            tick = "✓ " if option.id in self.picked else "· "
        text = f"{at + 1 if at < 9 else '·'} {tick}{say(option.label)}"
        if option.id == self.highlighted and not (self._state.hidden and self.prompt.secret):
            return Span(f"[{text}]", "bold" if self.prompt.secret else "chosen", click)
        return Span(f" {text} ", "bold", click)

    def _boxes(self, labels: list[Span], hints: list[str], width: int, look: Abilities) -> list[Line]:
        least = max(width_of((label,)) for label in labels) + 2
        across = max(1, min(len(labels), (width + 1) // (max(least, 24 if max(map(len, hints)) > 25 else 0) + 1)))
        across = -(-len(labels) // -(-len(labels) // across))
        inner = min((width + 1) // across - 1, _WIDEST, max(least + 2, max(map(len, hints)) + 4)) - 2
        explained = [centred(hint, inner, "dim") if hint else [] for hint in hints]
        boxes = []
        for label, hint in zip(labels, explained, strict=True):
            rows = [centre((label,), inner), *hint, *[BLANK] * (max(map(len, explained)) - len(hint))]
            boxes.append(_button([fit(row, inner) for row in rows], label, look))
        return grid(boxes, across, width, gap=1 if across * (inner + 4) > width else 2)

    def _list(self, labels: list[Span], hints: list[str], width: int) -> list[Line]:
        column = min(width, max(width_of((label,)) for label in labels) + 1)
        entries = (
            wrap((Span(hint, "dim", label.click),), width, fit((label,), column))
            for label, hint in zip(labels, hints, strict=True)
        )
        return centre_block([row for entry in entries for row in entry], width)


def _button(rows: list[Line], label: Span, look: Abilities) -> list[Line]:
    inner = width_of(rows[0])
    if label.ink != "chosen" or look.plain:
        return clickable(outlined(rows, inner, "edge"), label.click)
    body = [
        tuple(Span(text, "chosen" if ink == "chosen" else "night on gold") for text, ink, _ in line(" ", row, " "))
        for row in rows
    ]
    return clickable(rounded(body, inner + 2, "gold"), label.click)
