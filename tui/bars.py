"""The title bar and the key hints."""

from math import ceil

from tui.canvas import Canvas
from tui.desk import Desk
from tui.form import OPTION_KEYS
from tui.keys import shortcuts
from tui.text import Block, Line, Span, line, shorten, spread, width_of
from words.message import Message, Text, msg

_YOUR_MOVE = msg("your move")
_KEY_NAMES: dict[str, Text] = {"escape": msg("esc"), "tab": msg("tab"), "enter": msg("enter"), "ctrl+t": "^T"}


class TitleBar(Canvas):
    def draw(self, width: int, height: int) -> Block:
        desk, frame = self.desk, self.desk.frame
        elsewhere = desk.helping or desk.focused is not desk.form
        your_move = frame.prompt and not frame.prompt.early and not frame.prompt.auto and desk.form and elsewhere
        right = (Span(f" {desk.say(_YOUR_MOVE)} ", "bar-alert"),) if your_move else ()
        left = frame.seconds if desk.deadline is None else max(0.0, desk.deadline - desk.now)
        clock: Line = ()
        if left is not None and not desk.show.reading:
            hurried = desk.form and not desk.form.prompt.auto
            minutes, seconds = divmod(ceil(left), 60)
            clock = (Span(f" {minutes}:{seconds:02} ", "bar-alert" if hurried and left <= 5 else "bar-bold"),)
        room = width - width_of(line(right, clock))
        title = " MISREMEMBER " if frame.table is None or width >= 72 else " "
        parts = [desk.say(part) for part in (frame.title, frame.table, frame.stage) if part] if frame.table else []
        if len(" · ".join(parts)) + len(title) > room:
            parts = parts[1:]
        where = shorten(" " * (len(title) > 1) + " · ".join(parts), max(1, room - len(title)))
        return [line(Span(title, "bar-bold"), Span(where.ljust(room - len(title)), "bar"), right, clock)]


class KeyHints(Canvas):
    def draw(self, width: int, height: int) -> Block:
        desk = self.desk
        answering = [_hint(desk, key, label) for key, label in _answering_keys(desk, width < 60)]
        found = shortcuts(desk)
        others = [_hint(desk, each.keys[0], each.label) for each in found]
        wanted = [*answering, *(hint for hint, each in zip(others, found, strict=True) if each.vital), *others]
        kept: list[Line] = []
        for hint in wanted:
            if hint not in kept and sum(map(width_of, kept)) + width_of(hint) <= width + 1:
                kept.append(hint)
        hints = line(*(hint for hint in (*answering, *others) if hint in kept))
        hints = (*hints[:-1], hints[-1]._replace(text=hints[-1].text.rstrip()))
        token = (Span(f" rejoin {desk.frame.rejoin}", "dim"),) if desk.frame.rejoin and not desk.hidden else ()
        edge = width - (width >= 60)
        return [spread(hints, token, edge) if width_of(line(hints, token)) <= edge else hints]


def _hint(desk: Desk, key: str, label: Message) -> Line:
    return (Span(f" {desk.say(_KEY_NAMES.get(key, key))}", "accent", key), Span(f" {desk.say(label)} ", "dim", key))


def _answering_keys(desk: Desk, brief: bool) -> list[tuple[str, Message]]:
    form = desk.focused
    if desk.helping or form is None or (form is desk.form and desk.show.panel):
        return []
    if form.typing:
        return [("enter", msg("twice to send") if form.prompt.long else msg("send"))]
    count = len(form.options)
    if count == 1:
        return []
    keys, verb = f"1-{OPTION_KEYS[:count][-1]}", msg("pick") if form.prompt.kind == "choices" else msg("choose")
    return [(keys, verb), ("enter", msg("ok") if brief else msg("confirm"))]
