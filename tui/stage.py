"""The middle of the screen: the frame's panels above, and whose move it is below."""

from games.panels import Chat
from tui import panels
from tui.canvas import Canvas
from tui.desk import Desk
from tui.form_view import draw_form
from tui.help_page import help_page
from tui.layout import arrange
from tui.panels import Sight
from tui.panels.table import chat_rows
from tui.text import BLANK, Block, Line, Span, centred, line, prose

SMALLEST = (40, 16)
CHAT_ALONGSIDE_FROM = 120
WIDEST = 116


def sight_of(desk: Desk, width: int, height: int) -> Sight:
    form, settings = desk.form, [control.key for control in desk.frame.controls if control.key]
    pointing = settings[desk.setting % len(settings)] if settings and desk.frame.status == "lobby" else None
    picked: tuple[str, ...] = ()
    if form and form.prompt.kind == "choices":
        pointing, picked = form.options[form.highlighted or 0].id, tuple(form.picked)
    return Sight(desk.frame, width, height, desk.look, desk.hidden, desk.show.panel, desk.show.beat, picked, pointing)


class Stage(Canvas):
    _arranged: tuple[tuple[Sight, int, bool], list[Line]] | None = None

    def draw(self, width: int, height: int) -> Block:
        columns, rows = self.desk.terminal.size
        if columns < SMALLEST[0] or rows < SMALLEST[1]:
            return centred(f"Please make this window bigger: at least {SMALLEST[0]} by {SMALLEST[1]}.", width)
        inner = min(WIDEST, width - 2 * (width >= 60))
        margin = Span(" " * ((width - inner) // 2))
        return [(margin, *row) for row in self._content(inner, height)]

    def _content(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        if desk.helping and not desk.show.reading:
            return self._paged(help_page(desk, width), height)
        foot = self._foot(width, height)[-height:]
        key = (sight_of(desk, width, height), height - len(foot), desk.chatting)
        if self._arranged is None or self._arranged[0] != key:  # Typing redraws only the foot.
            self._arranged = key, self._above(*key)
        above = self._paged(self._arranged[1], key[1])
        spare = [BLANK] * (key[1] - len(above))
        if desk.frame.status == "home":
            return [*spare[: len(spare) // 3], *above, *spare[:1], *foot]
        return [*above, *spare, *foot]

    def _above(self, sight: Sight, height: int, chatting: bool) -> list[Line]:
        forms = panels.paint(sight)
        chat = sight.frame.panel(Chat)
        if chat is None or self.desk.terminal.size[0] >= CHAT_ALONGSIDE_FROM:
            return arrange(forms, height)
        least = min(height // 2, 6) if chatting else int(sight.height > 16 and bool(chat.lines))
        rows = arrange(forms, height - least)
        room = height - len(rows)
        most = min(room, 8) if chatting else min(max(least, room - 2), 3)
        talk = chat_rows(chat, sight, sight.width, most) if most > 0 else []
        gap = room - len(talk)
        return [*rows, *[BLANK] * (gap - (gap > 1)), *talk]

    def _paged(self, rows: list[Line], height: int) -> list[Line]:
        if len(rows) <= height or height < 2:
            return rows[:height]
        pages = -(-len(rows) // (height - 1))
        page = self.desk.page % pages
        start = min(page * (height - 1), len(rows) - height + 1)
        more = Span(f"▼ page {page + 1} of {pages}: space turns it", "accent", "pagedown")
        return [*rows[start : start + height - 1], (more,)]

    def _foot(self, width: int, height: int) -> list[Line]:
        desk, frame, form = self.desk, self.desk.frame, self.desk.focused
        rows = prose(frame.notice, width, "bad", line(Span("! ", "bad"))) if frame.notice else []
        if desk.complaint and desk.complaint != frame.notice:
            rows += prose(desk.complaint, width, "bad", line(Span("✗ ", "bad")))
        if desk.show.reading and form is None:
            return [*rows, (Span("  Remember every word.", "dim"),)]
        if desk.show.panel and form is desk.form:
            return [*rows, (Span("  Any key skips ahead.", "dim", "space"),)]
        if form is None or (form is desk.form and frame.prompt is None):
            rows += (
                prose(self._waiting_line(), width, "", line(Span("… ", "accent"))) if frame.status != "paused" else []
            )
        if form is None:
            return rows
        at_home = frame.status == "home"
        listed = desk.dialog is not None or at_home or (height > 20 and any(option.hint for option in form.options))
        most = height - len(rows) - 1 if desk.dialog or at_home else height // 2 - 1
        return rows + draw_form(form, width, most, listed, desk.hidden)

    def _waiting_line(self) -> str:
        frame = self.desk.frame
        return "Press r to play again, or g to change game." if frame.control("rematch") else frame.headline


class ChatColumn(Canvas):
    _drawn_for: tuple[object, list[Line]] | None = None

    def draw(self, width: int, height: int) -> Block:
        frame = self.desk.frame
        chat = frame.panel(Chat)
        if chat is None:
            return []
        key = (chat, [(seat.name, seat.team) for seat in frame.seats], width, height)
        if self._drawn_for is None or self._drawn_for[0] != key:
            talk = chat_rows(chat, sight_of(self.desk, width, height), width - 3, height - 1)
            rows = [(Span("Chat", "bold", "tab"),), *[BLANK] * (height - 1 - len(talk)), *talk]
            self._drawn_for = key, [line(Span("│ ", "dim"), row) for row in rows]
        return self._drawn_for[1]
