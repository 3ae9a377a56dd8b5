"""What the app's screens share: a title bar, some panes, and the key hints."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from tui.adapter.screen import RemoteScreen
from tui.state import PlayerState
from tui.view import View
from tui.widgets.bars import KeyHints, TitleBar


class GameScreen(RemoteScreen, inherit_bindings=False):
    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self, state: PlayerState, name: str | None = None) -> None:
        super().__init__(name)
        self.state = state
        self._bar = TitleBar()
        self._hints = KeyHints()
        view = state.view()
        self._show_bars(view)
        self.classes = self.classes_for(view)

    def compose(self) -> ComposeResult:
        yield self._bar
        yield from self.compose_panes()
        yield self._hints

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # `show` keeps every screen's styles up to date, and restyling is slow.

    def compose_panes(self) -> ComposeResult:
        raise NotImplementedError

    def classes_for(self, view: View) -> frozenset[str]:
        """What the stylesheets choose a layout by. Changing one restyles every widget, so they seldom change."""
        return frozenset({f"-{view.window}", "-plain"} if view.look.plain else {f"-{view.window}"})

    async def show(self, view: View) -> None:
        classes = self.classes_for(view)
        if classes != self.classes:
            self.classes = classes
        await self.show_panes(view)
        self._show_bars(view)

    async def show_panes(self, view: View) -> None:
        """Bring the widgets up to date."""

    def show_clock(self) -> None:
        """For when nothing has changed but the time."""
        self._bar.show(self.state, self._bar.view)

    @property
    def hides_the_question(self) -> bool:
        return True

    @property
    def covers(self) -> Region:
        """The part of the screen beneath that can't be seen through this one."""
        return self.region

    def action_close(self) -> None:
        self.state.guard()  # A second Enter is not an answer to the game.
        if self.is_active:
            self.dismiss()

    def _show_bars(self, view: View) -> None:
        self._bar.elsewhere = self.hides_the_question
        self._bar.show(self.state, view)
        self._hints.show(self.state, view)
