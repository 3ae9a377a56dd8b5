"""A widget for what is drawn rather than laid out."""

import sys
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from tui.adapter.widgets import PlainScrollView
from tui.styles.themes import style
from tui.text import BLANK, Line, Span, fit, line, width_of

_EDGES = tuple(" │╮╯▖▘")


class Rows(PlainScrollView, can_focus=False, inherit_bindings=False, inherit_css=False):
    """Rows of spans, centred as a block. Nothing parses markup, so players' text stays text."""

    _rows: Sequence[Line] = ()
    _width, _dark, _most = 0, True, 0

    def update(self, rows: Sequence[Line], width: int, dark: bool, most: int = sys.maxsize) -> None:
        """More than `most` rows scroll."""
        if (rows, width, dark, most) != (self._rows, self._width, self._dark, self._most):
            self._rows, self._width, self._dark, self._most = rows, width, dark, most
            self.redraw(len(rows), min(len(rows), most) if self.styles.is_auto_height else None)

    @property
    def height(self) -> int:
        return len(self._rows)

    def turn_page(self, pages: int) -> None:
        """Past the end is the beginning again."""
        at_end = pages > 0 and self.scroll_y >= self.max_scroll_y
        y = 0 if at_end else self.scroll_y + pages * max(1, self.size.height - 1)
        self.scroll_to(y=y, animate=False, immediate=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border or padding, so Textual need not go over each row to add them."""
        top, (width, height), rows = self.scroll_offset.y, self.outer_size, self._rows
        margin, strips = max(0, width - self._width) // 2, []
        for y in crop.line_range:
            if y == 0 and top:
                more = "▲"
            elif y == height - 1 and top + height < len(rows):
                more = "▼"
            else:
                more = ""
            row = rows[top + y] if top + y < len(rows) else BLANK
            strips.append(_strip(row, margin, width, more, self._dark).crop(crop.x, crop.right))
        return strips

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style of its depends on the focus."""

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.get_content_offset_capture(self) + self.scroll_offset
        edge = max(0, self.size.width - self._width) // 2
        for span in self._rows[y] if 0 <= y < len(self._rows) and x >= edge else ():
            edge += cell_len(span.text)
            if x < edge:
                if span.click:
                    await self.app.run_action(span.click, self)
                return


@lru_cache(maxsize=512)
def _strip(row: Line, margin: int, width: int, more: str, dark: bool) -> Strip:
    """Players who are shown the same row share the work."""
    if more and row and row[-1].text.endswith(_EDGES) and margin + width_of(row) == width:
        row = (*row[:-1], row[-1]._replace(text=row[-1].text[:-1]))  # An ellipsis would say that words are missing.
    spans = line(fit(line(" " * margin, row), width - len(more)), Span(more, "accent"))
    return Strip(
        [Segment(text, style(ink, dark) if isinstance(ink, str) else ink) for text, ink, _ in spans if text], width
    )
