"""A screen that is drawn when its app says so."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Region
from textual.screen import Screen

if TYPE_CHECKING:
    from tui.adapter.app import RemoteApp


class RemoteScreen(Screen[None], inherit_bindings=False):
    _undrawn = False

    @property
    def changed(self) -> bool:
        wanted = self._layout_required or self._scroll_required or self._repaint_required or self._dirty_widgets
        return bool(wanted) and self.is_current

    @property
    def stale(self) -> bool:
        return self.changed or (self._undrawn and self.is_current)

    async def _on_idle(self, event: events.Idle) -> None:
        """Textual would wait for a 60 Hz timer, which adds up to 16 ms to every key."""
        event.prevent_default()
        if self.stale:
            cast("RemoteApp", self.app).wake()
        else:
            await self._invoke_and_clear_callbacks()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They have only just been applied, and doing it again doubles a start's cost.

    def lay_out(self) -> None:
        self._on_timer_update()

    def _compositor_refresh(self) -> None:
        """Textual draws after each of a change's several layouts. Once, after the last, is enough."""
        self._undrawn = True
        self._dirty_widgets.clear()

    def draw(self) -> None:
        if self.stale:
            dirty = self._compositor._dirty_regions
            # The display compares whole rows, since half of one may cut a wide character in two.
            self._compositor._dirty_regions = {Region(0, each.y, self.outer_size.width, each.height) for each in dirty}
            self._undrawn = False
            super()._compositor_refresh()
            self._repaint_required = False  # Under a dialog it asks for itself again, for ever.
