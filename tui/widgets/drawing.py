"""The bases of the widgets that draw themselves, by Textual's Line API."""

from typing import Generic, TypeVar

from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widget import Widget

from games.protocol.stage import CANNOT_SHOW, log_fault
from tui.view import View

T = TypeVar("T")

# Everyone at a table is shown much the same things, so the whole process shares their rows.
_rendered: LRUCache[object, list[Strip]] = LRUCache(256)


class Canvas(Widget):
    """It has its rows until `repaint` is called, or its size or style changes."""

    view: View

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Widget.auto_links, False)  # What can be clicked has its own style.
        self._strips: list[Strip] = []
        self._strips_size: Size | None = None

    def paint(self, size: Size) -> list[Strip]:
        raise NotImplementedError

    def repaint(self, layout: bool = False) -> None:
        self._strips_size = None
        self.refresh(layout=layout)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips_size = None

    def render_line(self, y: int) -> Strip:
        return self._rows()[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border or padding to add, Textual need not go over each row."""
        if any(self.styles.gutter):
            return super().render_lines(crop)
        return [strip.crop(crop.x, crop.right) for strip in self._rows()[crop.y : crop.bottom]]

    def blank(self, width: int) -> Strip:
        return Strip.blank(width, self.visual_style.rich_style)

    def strips_of(self, content: Content, width: int, height: int | None = None) -> list[Strip]:
        styles, style = self.styles, self.visual_style
        key = (
            content.plain,
            *content.spans,
            width,
            height,
            style,
            styles.text_align,
            styles.content_align,
            self.app.theme,
        )
        if key not in _rendered:
            _rendered[key] = Visual.to_strips(self, content, width, height, style, pad=True)
        return _rendered[key]

    def _rows(self) -> list[Strip]:
        size = self.size
        if size != self._strips_size:
            self._strips_size = size
            try:
                strips = self.paint(size)
            except Exception:
                log_fault(f"Drawing a {type(self).__name__}")
                strips = self.strips_of(self.view.text(CANNOT_SHOW.text), size.width)
            self._strips = [*strips, *[self.blank(size.width)] * size.height][: size.height]
        return self._strips


class Drawing(Canvas, Generic[T]):
    """Like a `Static`, but its content may depend on its size, and it is repainted only if that has changed."""

    subject: T

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self._content = Content()
        self._drawn_for = Size(0, 0)
        self._facts: object = None
        self._was_shown = False

    def draw(self, width: int, height: int) -> Content:
        """`height` means nothing to a widget whose height is `auto`."""
        raise NotImplementedError

    def facts(self) -> object:
        """A widget that is slow to draw, and seldom changes, may give all that it depends on."""
        return None

    def show(self, subject: T, view: View) -> None:
        self.subject = subject
        self.view = view
        self._was_shown = True
        old_facts, self._facts = self._facts, self.facts()
        if not self._drawn_for.width or (self._facts is not None and self._facts == old_facts):
            return
        old = self._content
        self._draw_for(self._drawn_for)
        if not old.is_same(self._content):
            self.repaint(layout=self.styles.is_auto_height and self._height_of(old) != self._height_of(self._content))

    def paint(self, size: Size) -> list[Strip]:
        is_drawn = size.width == self._drawn_for.width and (self.styles.is_auto_height or size == self._drawn_for)
        if not is_drawn:
            self._draw_for(size)
        return self.strips_of(self._content, *size)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._drawn_for.width:
            self._draw_for(Size(width, 0))
        return self._height_of(self._content)

    def _height_of(self, content: Content) -> int:
        return content.get_height({}, self._drawn_for.width) if content else 0

    def _draw_for(self, size: Size) -> None:
        self._drawn_for = size
        can_be_drawn = self._was_shown and size.width > 1  # A new screen may be laid out before it is shown.
        try:
            self._content = self.draw(*size) if can_be_drawn else Content()
        except Exception:
            log_fault(f"Drawing a {type(self).__name__}")
            self._content = self.view.text(CANNOT_SHOW.text)


class Words(Drawing[Content]):
    def draw(self, width: int, height: int) -> Content:
        return self.subject


def clickable(content: Content, action: str | None) -> Content:
    return content.stylize(Style.from_meta({"@click": action})) if action else content


def set_own_class(widget: Widget, wanted: bool, name: str) -> None:
    """For a class that changes nothing inside the widget. `set_class` would restyle all of its children too."""
    if wanted != widget.has_class(name):
        widget.set_class(wanted, name, update=False)
        widget.app.stylesheet.update_nodes([widget], animate=True)


def set_title(widget: Widget, title: Content) -> None:
    """Textual repaints a widget whenever its title is set, even to what it was."""
    if (widget.border_title or "") != title.markup:
        widget.border_title = title or None


def set_subtitle(widget: Widget, subtitle: Content) -> None:
    if (widget.border_subtitle or "") != subtitle.markup:
        widget.border_subtitle = subtitle or None
