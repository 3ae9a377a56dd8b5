"""A pane of blocks: the board, the stage, or the private hand."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.containers import VerticalScroll

from games.protocol.blocks import Block
from games.protocol.stage import CANNOT_SHOW, log_fault
from tui.blocks.cards import OwnPlayingCard, secret_title
from tui.blocks.kinds import BlockWidget, widgets_for
from tui.view import View
from tui.widgets.drawing import set_title
from tui.widgets.pictures import Pictures
from words.message import NOTHING


class BlockPane(VerticalScroll, can_focus=False, inherit_bindings=False):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._widgets: list[BlockWidget] = []
        self._spare: list[BlockWidget] = []  # Those from the last time that can still be used, in order.
        self.was_scrolled_by_hand = False

    async def show(self, blocks: Sequence[Block], view: View) -> None:
        """A widget stays for as long as its kind is wanted in its place, since mounting one is slow."""
        self._spare = self._widgets
        self._widgets = []
        for block in blocks:
            try:
                await self._show_block(block, view)
            except Exception:
                log_fault(f"Drawing a {type(block).__name__}")
                await self._show_block(CANNOT_SHOW, view)
        if unwanted := [child for child in self.children if child not in self._widgets]:
            await self.remove_children(unwanted)
        self.display = bool(self._widgets) or self.id == "stage"

    async def _show_block(self, block: Block, view: View) -> None:
        for kind in widgets_for(block, view):
            at = next((at for at, widget in enumerate(self._spare) if type(widget) is kind), None)
            widget = kind() if at is None else self._spare[at]
            _show(widget, block, view)
            if at is None:
                await self.mount(widget, before=self._spare[0] if self._spare else None)
            else:
                self._spare = self._spare[at + 1 :]
            self._widgets.append(widget)

    def bring_into_sight(self, newest: bool) -> None:
        """The top, or else the last block that has appeared."""
        if self.was_scrolled_by_hand:
            return
        shown = [widget for widget in self._widgets if widget.visible and not widget.styles.has_rule("dock")]
        if newest and shown and self.max_scroll_y:
            last_row = shown[-1].virtual_region.split_horizontal(-1)[1]
            self.scroll_to_region(last_row, spacing=self.dock_gutter, animate=False, immediate=True)
        elif self.scroll_y:
            self.scroll_home(animate=False, immediate=True)

    def on_mouse_scroll_up(self) -> None:
        self.was_scrolled_by_hand = True

    def on_mouse_scroll_down(self) -> None:
        self.was_scrolled_by_hand = True

    async def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.has_class("-secret"):
            await self.run_action("app.simulate_key('ctrl+t')")


def turn_page(pane: VerticalScroll, pages: int) -> None:
    """Past the end is the beginning again."""
    is_at_the_end = pages > 0 and pane.scroll_y >= pane.max_scroll_y
    rows = max(1, pane.scrollable_content_region.shrink(pane.dock_gutter).height - 1)
    pane.scroll_to(y=0 if is_at_the_end else pane.scroll_y + pages * rows, animate=False, immediate=True)


def _show(widget: BlockWidget, block: Any, view: View) -> None:
    is_private = block.region == "private" and not isinstance(widget, Pictures)  # The stage's title marks those.
    widget.set_class(is_private, "-secret")
    if is_private:
        title = NOTHING if isinstance(widget, OwnPlayingCard) else getattr(block, "title", NOTHING)
        set_title(widget, secret_title(title, view))
    widget.visible = view.time >= block.at  # It has its place before then, so that nothing jumps when it appears.
    widget.show(block, view)
