"""The title bar and the key hints."""

from dataclasses import replace
from math import ceil

from textual.binding import Binding

from tui.keys import name_of, worded
from tui.state import PlayerState
from tui.text import Line, Span, line, shorten, spread, width_of
from tui.widgets.rows import Rows
from words.message import msg

_YOUR_MOVE = msg("your move")
_GAUGE_CELLS = 8
_URGENT_SECONDS = 5
# Hints in order of need, for when there is no room for all.
_KEPT_FIRST = ("new_line", "menu", "shortcut('y')", "shortcut('n')", "page", "zoom", "language", "choices")


class TitleBar(Rows):
    def show(self, state: PlayerState, elsewhere: bool, width: int, dark: bool) -> None:
        """`elsewhere` says that the player is not looking at the question."""
        frame, say = state.frame, state.say
        alert = Span(f" {say(_YOUR_MOVE)} " if frame.my_move and elsewhere else "", "chosen")
        right = line(alert, Span(f" {frame.table} " if frame.table else "", "bar-gold"), _clock(state, width))
        room, stage = width - width_of(right), say(frame.stage)
        title = f" {say(frame.title).upper() if frame.table else 'MISREMEMBER'}  "
        title = title if len(title) + len(stage) <= room else " "
        rest = shorten(stage, max(1, room - len(title)))
        gap = " " * (room - width_of(line(title, rest)))
        self.update([line(Span(title, "bar-bold"), Span(rest + gap, "bar"), right)], width, dark)


def _clock(state: PlayerState, width: int) -> Line:
    left = state.presenter.seconds_left
    if left is None or state.stage.reading:
        return ()
    minutes, seconds = divmod(ceil(left), 60)
    ink = "chosen" if left <= _URGENT_SECONDS and state.frame.my_move else "bar-bold"
    cells = _GAUGE_CELLS if width >= 60 else _GAUGE_CELLS // 2
    full = min(cells, ceil(cells * left / state.presenter.seconds_allowed))
    return Span(f" {'▰' * full}{'▱' * (cells - full)}", ink), Span(f" {minutes}:{seconds:02} ", ink)


class KeyHints(Rows):
    """Made from the bindings that work now. Textual's footer takes a widget for each key."""

    def show(self, state: PlayerState, width: int, dark: bool) -> None:
        bindings: dict[str, Binding] = {}
        for active in self.app.screen.active_bindings.values():
            binding = active.binding
            if binding.action.startswith("shortcut") and (control := state.shortcut(binding.key)):
                binding = replace(binding, description=control.hint.template, show=True)
            if binding.show:
                bindings.setdefault(binding.action, binding)
        options = len(getattr(self.app.focused, "options", ()))
        hints = {action: _hint(state, binding, options) for action, binding in bindings.items()}
        kept, room = set(), width + 1
        for action in sorted(hints, key=_rank):
            if width_of(hints[action]) <= room:
                kept.add(action)
                room -= width_of(hints[action])
        row = line(*(hint for action, hint in hints.items() if action in kept))
        row = (*row[:-1], row[-1]._replace(text=row[-1].text.rstrip())) if row else row
        frame = state.frame
        link = (frame.link or frame.invite) if state.tv else None
        corner = (Span(f" {link} ", "dim"),) if link else ()
        self.update([spread(row, corner, width) if width_of(line(row, corner)) <= width else row], width, dark)


def _rank(action: str) -> int:
    return next((at for at, start in enumerate(_KEPT_FIRST) if action.startswith(start)), len(_KEPT_FIRST))


def _hint(state: PlayerState, binding: Binding, options: int) -> Line:
    click = f"app.simulate_key({binding.key!r})"
    name, label = state.say(binding.key_display or name_of(binding.key)), state.say(worded(binding.description))
    name = name.replace("-9", f"-{min(9, options)}")
    return Span(f" {name}", "accent", click), Span(f" {label} ", "dim", click)
