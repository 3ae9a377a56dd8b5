"""The base of the widgets that show some words or a small drawing."""

from typing import Generic, TypeVar

from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from games.protocol.stage import CANNOT_SHOW, log_fault
from tui.view import View

T = TypeVar("T")


class Drawing(Widget, Generic[T]):
    """Like a `Static`, but its content may depend on its size, and it is repainted only if that has changed."""

    subject: T
    view: View

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Widget.auto_links, False)  # What can be clicked keeps its own style.
        self._content = Content()
        self._drawn_for = Size(0, 0)

    def draw(self, width: int, height: int) -> Content:
        """`height` means nothing to a widget whose height is `auto`."""
        raise NotImplementedError

    def show(self, subject: T, view: View) -> None:
        self.subject = subject
        self.view = view
        if not self._drawn_for.width:
            return
        old = self._content
        self._draw_for(self._drawn_for)
        if not old.is_same(self._content):
            self.refresh(layout=self.styles.is_auto_height and self._rows(old) != self._rows(self._content))

    def render(self) -> Content:
        if self.size != self._drawn_for:
            self._draw_for(self.size)
        return self._content

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._drawn_for.width:
            self._draw_for(Size(width, 0))
        return self._rows(self._content)

    def _rows(self, content: Content) -> int:
        return content.get_height({}, self._drawn_for.width) if content else 0

    def _draw_for(self, size: Size) -> None:
        self._drawn_for = size
        try:
            self._content = self.draw(*size) if size.width > 1 else Content()
        except Exception:
            log_fault(f"Drawing a {type(self).__name__}")
            self._content = self.view.text(CANNOT_SHOW.text)


class Words(Drawing[Content]):
    def draw(self, width: int, height: int) -> Content:
        return self.subject


def clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


def set_titles(widget: Widget, title: Content, subtitle: Content | None = None) -> None:
    """Textual repaints a widget whenever one of its titles is set, even to what it was."""
    if (widget.border_title or "") != title.markup:
        widget.border_title = title or None
    if subtitle is not None and (widget.border_subtitle or "") != subtitle.markup:
        widget.border_subtitle = subtitle or None
