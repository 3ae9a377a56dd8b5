"""Sparing Textual's widgets work that changes nothing. With 64 players in a process it adds up."""

from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult


def restyle(widget: Widget, **rules: object) -> None:
    """Setting a style lays the screen out again, even to the value that it had."""
    last: dict[str, object] = vars(widget).setdefault("_restyled", {})
    for name, value in rules.items():
        if name not in last or last[name] != value:
            last[name] = value
            setattr(widget.styles, name, value)


class PlainTextArea(TextArea, inherit_bindings=False):
    """The stock one works its colours out from the stylesheet, and draws its border, again for every key."""

    _coloured = _editing = False

    def edit(self, edit: Edit) -> EditResult:
        self._editing = True
        result = super().edit(edit)
        self._editing = False
        return result

    def _set_dirty(self, *regions: Region) -> None:
        super()._set_dirty(*(regions or ([self.size.region] if self._editing else [])))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._coloured = False

    def render_lines(self, crop: Region) -> list[Strip]:
        coloured, self._coloured = self._coloured, True
        return ScrollView.render_lines(self, crop) if coloured else super().render_lines(crop)
