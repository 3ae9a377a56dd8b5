"""The app's one screen: a title bar, the stage, the chat where there is room, and the key hints."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui.bars import KeyHints, TitleBar
from tui.damage import Pen
from tui.desk import Desk
from tui.stage import CHAT_ALONGSIDE_FROM, ChatColumn, Stage


class PlayerScreen(Screen[None], inherit_bindings=False):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._terminal, self._pen = desk.terminal, Pen()
        self.canvases = (TitleBar(desk), Stage(desk), ChatColumn(desk), KeyHints(desk))
        self.start_afresh()

    def compose(self) -> ComposeResult:
        yield from self.canvases

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They have only just been applied.

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvases cover all of it."""
        return [Strip.blank(crop.width)] * crop.height

    def start_afresh(self) -> None:
        """Have Textual lay it out and paint it whole."""
        self.set_class(self._terminal.size[0] >= CHAT_ALONGSIDE_FROM, "-wide")
        for canvas in self.canvases:
            canvas.forget()

    def paint_changes(self) -> None:
        self._terminal.write("".join(canvas.changes(self._pen) for canvas in self.canvases).encode())

    def _compositor_refresh(self) -> None:
        """Textual would send the whole screen three times over as it starts, which on a slow link takes seconds."""
        if self._compositor.size == self._terminal.size and any(canvas.unpainted for canvas in self.canvases):
            self._terminal.write(self._pen.reset().encode())
            super()._compositor_refresh()
