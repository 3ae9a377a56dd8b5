"""Picture cards, as large as the room allows. They are half blocks, which a terminal may cover with real pictures."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from decks import art
from games.protocol.panels import PictureView
from tui.adapter.colours import as_hex
from tui.adapter.graphics import Place, TerminalPicture
from tui.art import pixels
from tui.art.sprites import centred, in_a_flow, lines
from tui.view import View
from tui.widgets.drawing import Canvas, clickable

T = TypeVar("T")

_PAPERS = {"white": (255, 255, 255), "blue": (175, 215, 255)}  # Both are in the 256-colour palette.
_FEWEST_ROWS = (5, 4)  # For a picture that is clear, and for one that can just be made out.


class Picture(NamedTuple):
    card: PictureView
    file: str | None
    caption: str
    style: str = "bold"
    action: str | None = None  # What a click on it runs.


class _Grid(NamedTuple):
    rows: int  # Of each picture.
    across: int
    caption_rows: int


def file_of(card: PictureView, view: View) -> str | None:
    if card.asset:
        return view.picture_file(card.asset)
    name = art.drawing_name(card.emoji) if card.emoji else None
    return f"{art.drawings()}/{name}" if name else None


class Pictures(Canvas, Generic[T]):
    MOST_ROWS = 24
    IN_PAGES = True  # Otherwise it shows all the pictures, or none.
    WHOLE = False  # Otherwise a photo is cropped to fill its card.

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Sequence[Picture], str | None, object] = ((), None, None)
        self._cards: list[tuple[Region, Picture]] = []
        self._art: list[tuple[Offset, TerminalPicture]] = []

    def pictures(self, subject: T, view: View) -> Sequence[Picture]:
        raise NotImplementedError

    def show(self, subject: T, view: View) -> None:
        self.view = view
        shown = self.pictures(subject, view), view.pointing, view.look.colours
        if shown != self._shown:
            self._shown = shown
            self.repaint()

    @property
    def across(self) -> int:
        """How many are in a band."""
        return max(1, sum(region.y == self._cards[0][0].y for region, _ in self._cards))

    def places(self) -> Iterator[Place]:
        """Where each picture is on the screen, unless a part of it is scrolled away."""
        in_sight = self.screen.find_widget(self).visible_region if self.size else Region()
        for offset, picture in self._art:
            place = Place(picture, *(self.content_region.offset + offset))
            if in_sight.contains_region(place.region):
                yield place

    async def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset_capture(self)
        for region, picture in self._cards:
            if region.contains_point(at) and picture.action:
                await self.run_action(picture.action)

    def paint(self, size: Size) -> list[Strip]:
        """If they don't all fit, it draws the page that is pointed at, above the others' captions."""
        width, height = size
        self._cards, self._art = [], []
        pictures, pointing, _ = self._shown
        pointed = next((at for at, each in enumerate(pictures) if each.card.id == pointing), 0)
        counts = range(len(pictures), 0, -1)
        for fewest_rows, count in product(_FEWEST_ROWS, counts if self.IN_PAGES else counts[:1]):
            first = pointed // count * count
            page = pictures[first : first + count]
            footer = self._captions([*pictures[first + count :], *pictures[:first]], width)
            grid = _largest_grid(page, width, height - len(footer), self.MOST_ROWS)
            if grid.rows >= fewest_rows:
                return self._in_a_grid(page, grid, width, height - len(footer)) + footer
        return self._captions(pictures, width)

    def _captions(self, pictures: Sequence[Picture], width: int) -> list[Strip]:
        captions = (clickable(Content.styled(each.caption, each.style), each.action) for each in pictures)
        return self.strips_of(in_a_flow(captions, width), width) if pictures else []

    def _in_a_grid(self, pictures: Sequence[Picture], grid: _Grid, width: int, height: int) -> list[Strip]:
        bands = [pictures[start : start + grid.across] for start in range(0, len(pictures), grid.across)]
        band_height = grid.rows + grid.caption_rows
        spare = height - len(bands) * band_height
        gap = 1 if spare >= len(bands) - 1 else 0
        strips = [self.blank(width)] * ((spare - gap * (len(bands) - 1)) // 2)
        longest_caption = max(Content(each.caption).cell_length for each in pictures)
        cell = min(width // grid.across, max(3 * grid.rows + 2, longest_caption + 1))
        for band in bands:
            left = (width - cell * len(band)) // 2
            corners = (Offset(left + at * cell, len(strips)) for at in range(len(band)))
            cards = [self._card(each, corner, cell, grid) for each, corner in zip(band, corners, strict=True)]
            rows = (Strip.join([self.blank(left), *row]) for row in zip(*cards, strict=True))
            strips += [row.extend_cell_length(width, self.visual_style.rich_style) for row in rows]
            strips += [self.blank(width)] * gap
        return (strips + [self.blank(width)] * height)[:height]

    def _card(self, picture: Picture, corner: Offset, cell: int, grid: _Grid) -> list[Strip]:
        self._cards.append((Region(*corner, cell, grid.rows + grid.caption_rows), picture))
        columns = min(3 * grid.rows, max(2 * grid.rows, cell - 2))
        margin = (cell - columns) // 2
        drawn = self._picture(picture, corner + Offset(margin, 0), columns, grid.rows)
        caption = self.strips_of(Content.styled(picture.caption, picture.style), cell - 1)
        caption = [*caption, *[self.blank(cell)] * grid.caption_rows]
        rows = [*(Strip.join([self.blank(margin), row]) for row in drawn), *caption[: grid.caption_rows]]
        return [row.extend_cell_length(cell, self.visual_style.rich_style) for row in rows]

    def _picture(self, picture: Picture, corner: Offset, columns: int, rows: int) -> list[Strip]:
        card = picture.card
        paper = _PAPERS[card.side]
        if picture.file is None:  # A card of words.
            words = self.view.text(card.label).wrap(columns - 2)[:rows]
            padded = [*[Content()] * ((rows - len(words)) // 2), *words, *[Content()] * rows][:rows]
            face = lines(centred(row, columns) for row in padded)
            return self.strips_of(face.stylize(f"bold $ink on {as_hex(paper)}"), columns)
        wanted = TerminalPicture(picture.file, paper, columns, rows, self.WHOLE)
        if not self.view.look.colours:
            return [Strip([Segment(row, self.visual_style.rich_style)]) for row in pixels.in_shades(wanted, card.emoji)]
        self._art.append((corner, wanted))
        return pixels.half_blocks(wanted, card.emoji)


def _largest_grid(pictures: Sequence[Picture], width: int, height: int, most_rows: int) -> _Grid:
    """Every caption is whole. Of grids with pictures of one size, it gives that with the fullest bands."""
    grids = [_Grid(0, 1, 0)]
    for bands in range(1, len(pictures) + 1):
        across = -(-len(pictures) // bands)
        room = width // across - 1
        if room >= 2 * _FEWEST_ROWS[-1]:
            caption_rows = max(len(Content(each.caption).wrap(room)) for each in pictures)
            grids.append(_Grid(min(most_rows, room // 2, height // bands - caption_rows), across, caption_rows))
    return max(grids)
