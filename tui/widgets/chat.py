"""The chat and the table's news."""

from collections.abc import Sequence

from games.protocol.panels import Chat, ChatLine, NewsLine
from tui.painters.lobby import qr_rows
from tui.painters.painter import PaintContext
from tui.text import BLANK, Line, Span, centre_each, fit, line, width_of, wrap
from tui.widgets.rows import Rows
from words.message import msg


class ChatPane(Rows):
    def show_all(
        self, entries: Sequence[ChatLine | NewsLine], context: PaintContext, width: int, height: int, edge: Line
    ) -> None:
        """It follows the newest line, unless it has been scrolled back."""
        following = self.scroll_y >= self.max_scroll_y
        rows = [row for said in _lines(entries, context) for row in wrap(said, width)]
        rows = [line(edge, row) for row in (*[BLANK] * (height - len(rows)), *rows)]
        self.update(rows, width + width_of(edge), context.look.dark)
        if following:
            self.scroll_end(animate=False, immediate=True)
        if following and height != self.size.height:
            self.call_after_refresh(self.scroll_end, animate=False, immediate=True)

    def show_news(self, entries: Sequence[ChatLine | NewsLine], context: PaintContext, width: int, height: int) -> None:
        """As many of the newest lines as fit whole, or else the beginning of the last. A TV has its QR code above."""
        in_play = context.tv and context.frame.status != "lobby"
        code = centre_each(qr_rows(context), width) if in_play else []
        code = code if len(code) + 3 <= height else []
        rows: list[Line] = []
        most = min(height - len(code), 6 if code else 3)
        for said in reversed(_lines(entries, context) if most > 0 else []):
            wrapped = wrap(said, width)
            if len(rows) + len(wrapped) > most:
                rows = rows or [*wrapped[: most - 1], fit(line(wrapped[most - 1], " ", wrapped[most]), width)]
                break
            rows = wrapped + rows
        self.update([*code, *[BLANK] * (height - len(code) - len(rows)), *rows], width, context.look.dark)
        self.scroll_y = self.scroll_target_y = 0


def _lines(entries: Sequence[ChatLine | NewsLine], context: PaintContext) -> list[Line]:
    chat, say = context.frame.panel(Chat), context.say
    said = [
        line(context.name(each.seat), Span(": ", "dim"), each.text)
        if isinstance(each, ChatLine)
        else (Span(say(each.text), "dim"),)
        for each in entries
    ]
    held = Span(say(msg("held until the verdict:")) + " ", "secret")
    return said + [line(held, text) for text in (chat.held if chat else ())]
