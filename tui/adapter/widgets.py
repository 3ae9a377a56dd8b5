"""Widgets that skip Textual's work where it changes nothing. With 64 players in a process it adds up."""

from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult


def restyle(widget: Widget, **rules: object) -> None:
    """Set only the styles that have changed. Textual lays the screen out again even if a value is the same."""
    last: dict[str, object] = vars(widget).setdefault("_restyled", {})
    for name, value in rules.items():
        if name not in last or last[name] != value:
            last[name] = value
            setattr(widget.styles, name, value)


class PlainScrollView(ScrollView, inherit_bindings=False, inherit_css=False):
    """It has no scroll bar. A stock one takes six messages to tell its screen of a change, and this takes none."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._height: int | None = None
        self.disable_messages(events.Resize, events.Show, events.Hide)

    @property
    def allow_vertical_scroll(self) -> bool:
        return True

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height or 0

    def redraw(self, length: int, height: int | None) -> None:
        """For a child of a screen that is about to be drawn. With no `height`, the stylesheet gives one."""
        screen = self.screen
        self.set_reactive(ScrollView.virtual_size, Size(0, length))
        if height != self._height:
            self._height = height
            self._layout_updates += 1
            screen._clear_arrangement_cache()
            screen._layout_required = True
        self._repaint_regions = {self.outer_size.region}
        screen._dirty_widgets.add(self)

    @property
    def size(self) -> Size:
        return self._size

    def _size_updated(self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True) -> bool:
        changed = size != self._size
        self._size = size
        self._container_size = size
        if self.scroll_y > self.max_scroll_y:
            self.scroll_y = self.scroll_target_y = self.max_scroll_y
        return changed


class PlainTextArea(TextArea, inherit_bindings=False):
    """The stock one works its colours out from the stylesheet, and draws its border, again for every key."""

    _coloured = _editing = False

    def edit(self, edit: Edit) -> EditResult:
        self._editing = True
        result = super().edit(edit)
        self._editing = False
        return result

    def _set_dirty(self, *regions: Region) -> None:
        if self._editing and not regions:  # An edit changes only the text, so the border need not be drawn again.
            regions = (self.size.region,)
        super()._set_dirty(*regions)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._coloured = False

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._coloured:
            return ScrollView.render_lines(self, crop)
        self._coloured = True
        return super().render_lines(crop)
