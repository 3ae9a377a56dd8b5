"""The middle of the screen: the frame's panels above, and whose move it is below."""

from games.protocol.frames import Prompt
from games.protocol.panels import Chat
from tui import panels
from tui.canvas import Canvas
from tui.desk import Desk
from tui.form_view import POINTER, draw_form
from tui.help_page import help_page
from tui.layout import arrange
from tui.panels import PaintContext
from tui.panels.table import chat_rows
from tui.text import BLANK, Block, Line, Span, centred, line, prose
from words.message import msg

SMALLEST = (40, 16)
CHAT_ALONGSIDE_FROM = 120
WIDEST = 100


def paint_context(desk: Desk, width: int, height: int) -> PaintContext:
    form, show, setting = desk.form, desk.show, desk.setting
    pointing = setting.key if setting else None
    picked: tuple[str, ...] = ()
    if form and form.prompt.kind == "choices":
        pointing, picked = form.options[form.highlighted or 0].id, tuple(form.picked)
    return PaintContext(
        desk.frame,
        desk.session.language,
        desk.session.thumbnail,
        width,
        height,
        desk.look,
        desk.hidden,
        show.panel,
        show.beat,
        desk.page,
        picked,
        pointing,
    )


def _waits_too(prompt: Prompt | None) -> bool:
    """Whether somebody with this prompt still needs to be told whose move it is."""
    return prompt is None or prompt.early or (prompt.id == "ready" and prompt.auto is None)


class Stage(Canvas):
    _arranged: tuple[tuple[PaintContext, int, bool], list[Line]] | None = None

    def draw(self, width: int, height: int) -> Block:
        columns, rows = self.desk.terminal.size
        if columns < SMALLEST[0] or rows < SMALLEST[1]:
            plea = msg("Please make this window bigger: at least {width} by {height}.")
            return centred(self.desk.say(plea.filled(width=SMALLEST[0], height=SMALLEST[1])), width)
        inner = min(WIDEST, width - 2) if width >= 60 else width
        across = columns if self.desk.frame.status == "home" else width  # At home the chat's column is empty.
        margin = Span(" " * min(width - inner, (across - inner) // 2))
        top = [BLANK] if height >= 20 else []
        return [*top, *((margin, *row) for row in self._content(inner, height - len(top)))]

    def _content(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        if desk.helping and not desk.show.reading:
            return self._paged(help_page(desk, width), height)
        foot = self._foot(width, height)[-height:]
        room = height - len(foot)
        key = (paint_context(desk, width, height), room, desk.chatting)
        if self._arranged is None or self._arranged[0] != key:  # Typing redraws only the foot.
            self._arranged = key, self._above(*key)
        crowded_out = desk.dialog and not desk.show.reading and len(self._arranged[1]) > room
        above = [] if crowded_out else self._paged(self._arranged[1], room)
        spare = [BLANK] * (room - len(above))
        if desk.frame.status == "home":
            return [*spare[: len(spare) // 3], *above, *spare[:1], *foot]
        return [*above, *spare, *foot]

    def _above(self, context: PaintContext, height: int, chatting: bool) -> list[Line]:
        variants = panels.paint(context)
        chat = context.frame.panel(Chat)
        if chat is None or self.desk.terminal.size[0] >= CHAT_ALONGSIDE_FROM:
            return arrange(variants, height)
        since = 0 if chatting else self.desk.old_news
        talk = chat_rows(chat, context, context.width, 8 if chatting else 3, since)
        kept_for_talk = min(len(talk), height // 2 if chatting else 1)
        rows = arrange(variants, height - kept_for_talk)
        room = height - len(rows)
        shown = min(len(talk), room if chatting else max(min(room, kept_for_talk), room - 2))
        if shown <= 0:
            return rows
        if shown < len(talk):
            talk = chat_rows(chat, context, context.width, shown, since)
        gap = room - len(talk)
        return [*rows, *[BLANK] * (gap - 1 if gap > 1 else gap), *talk]

    def _paged(self, rows: list[Line], height: int) -> list[Line]:
        if len(rows) <= height or height < 2:
            return rows[:height]
        pages = -(-len(rows) // (height - 1))
        page = self.desk.page % pages
        start = min(page * (height - 1), len(rows) - height + 1)
        where = msg("page {page} of {pages}: space turns it", page=page + 1, pages=pages)
        more = Span(f"▼ {self.desk.say(where)}", "accent", "pagedown")
        return [*rows[start : start + height - 1], (more,)]

    def _foot(self, width: int, height: int) -> list[Line]:
        desk, frame, form = self.desk, self.desk.frame, self.desk.focused
        say, language = desk.say, desk.session.language
        rows = prose(say(frame.notice), width, "bad", line(Span("! ", "bad"))) if frame.notice else []
        if desk.complaint and desk.complaint != frame.notice:
            rows += prose(say(desk.complaint), width, "bad", line(Span("✗ ", "bad")))
        if desk.show.reading and (form is None or desk.dialog):
            return [*rows, (Span("  " + say(msg("Remember every word.")), "dim"),)]
        if desk.show.panel and form is desk.form:
            return [*rows, (Span("  " + say(msg("Any key skips ahead.")), "dim", "space"),)]
        if form is None or (form is desk.form and _waits_too(frame.prompt)):
            rows += self._waiting_line(width)
        if form is None:
            return rows
        if desk.dialog or frame.status == "home":
            return rows + draw_form(form, width, height - len(rows), "listed", language)
        if form is desk.form and panels.draws_options(frame):
            return rows + draw_form(form, width, height, "elsewhere", language)
        explained = height > 18 and any(option.hint for option in form.options)
        return rows + draw_form(form, width, height // 2, "listed" if explained else "inline", language, desk.hidden)

    def _waiting_line(self, width: int) -> list[Line]:
        frame, say = self.desk.frame, self.desk.say
        if frame.control("rematch"):
            return prose(say(msg("Press r to play again, or g to change game.")), width, "bold", POINTER)
        if frame.status == "paused":
            return prose(say(msg("Press p to carry on.")), width, "bold", POINTER) if frame.control("resume") else []
        return prose(say(frame.headline), width, lead=line(Span("… ", "accent")))


class ChatColumn(Canvas):
    _drawn_for: tuple[object, list[Line]] | None = None

    def draw(self, width: int, height: int) -> Block:
        frame = self.desk.frame
        chat = frame.panel(Chat)
        if chat is None:
            return []
        key = (chat, [(seat.name, seat.team) for seat in frame.seats], width, height)
        if self._drawn_for is None or self._drawn_for[0] != key:
            talk = chat_rows(chat, paint_context(self.desk, width, height), width - 3, height - 1)
            rows = [(Span(self.desk.say(msg("Chat")), "bold", "tab"),), *[BLANK] * (height - 1 - len(talk)), *talk]
            self._drawn_for = key, [line(Span("│ ", "dim"), row) for row in rows]
        return self._drawn_for[1]
