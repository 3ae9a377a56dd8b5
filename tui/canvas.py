"""The one kind of widget that the app has: rows of spans, redrawn only where they change."""

from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.damage import Pen
from tui.desk import Desk
from tui.look import Look, style
from tui.text import BLANK, Block, Line, fit


class Canvas(Widget):
    """Textual lays it out and paints it whole, at the start and on a resize. In between, `changes` does."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._drawn: list[Line] = []
        self._rows: list[Line] = []
        self._place = Region()

    def draw(self, width: int, height: int) -> Block:
        raise NotImplementedError

    @property
    def unpainted(self) -> bool:
        return self.region != self._place

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.unpainted:
            self._place, self._drawn = self.region, []
            self._redraw()
        strips = (_strip(row, self._place.width, self.desk.look) for row in self._rows[crop.y : crop.bottom])
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def changes(self, pen: Pen) -> str:
        """What to send the terminal to bring this widget up to date."""
        if not self._place or self.unpainted:
            return ""
        before = self._rows
        self._redraw()
        return pen.patch(before, self._rows, self._place.x, self._place.y, self.desk.look)

    def forget(self) -> None:
        """Have Textual paint it whole."""
        self._place = Region()
        self.refresh()

    def key_at(self, x: int, y: int) -> str | None:
        if not self._place.contains(x, y) or self.unpainted:
            return None
        edge = self._place.x
        for span in self._rows[y - self._place.y]:
            edge += cell_len(span.text)
            if x < edge:
                return span.click
        return None

    def _redraw(self) -> None:
        width, height = self._place.size
        drawn = [*self.draw(width, height), *[BLANK] * height][:height]
        self._rows = [
            self._rows[at] if self._drawn and row == self._drawn[at] else fit(row, width)
            for at, row in enumerate(drawn)
        ]
        self._drawn = drawn


@lru_cache(maxsize=128)
def _strip(row: Line, width: int, look: Look) -> Strip:
    """A strip keeps its own escape codes, so players who are shown the same row share the work."""
    return Strip([Segment(look.text(text), style(ink, look.colours)) for text, ink, _ in row], width)
