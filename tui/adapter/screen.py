"""A screen that is drawn when its app says so."""

from typing import Protocol, cast

from textual import events
from textual.geometry import Size
from textual.screen import Screen


class _DrawsWhenWoken(Protocol):
    def wake(self) -> None: ...


class RemoteScreen(Screen[None], inherit_bindings=False):
    _undrawn = _laying_out = False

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
            cast(_DrawsWhenWoken, self.app).wake()
        else:
            await self._invoke_and_clear_callbacks()

    def lay_out(self) -> None:
        # When the screen beneath asks for a part of this one to be repainted, Textual forgets the widgets that changed.
        if self._repaint_required and not self._layout_required:
            self._compositor.update_widgets(self._dirty_widgets)
        self._laying_out = True
        self._on_timer_update()
        self._laying_out = False

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """Textual would lay a new screen out four times. Here it happens only in `lay_out`."""
        if self._laying_out:
            super()._refresh_layout(self.app.size)
        else:
            self._layout_required = True

    def _compositor_refresh(self) -> None:
        """Textual would draw after each layout, before the widgets have handled their new sizes. So wait for `draw`."""
        self._undrawn = True
        self._dirty_widgets.clear()

    def draw(self) -> None:
        if self.stale:
            self._undrawn = False
            super()._compositor_refresh()
            self._repaint_required = False  # Under a dialog, each refresh would ask for another, for ever.
