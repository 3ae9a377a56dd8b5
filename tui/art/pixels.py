"""A picture in half blocks, two pixels to a cell. A table sees the same pictures, so all share the caches."""

from functools import lru_cache
from itertools import groupby
from pathlib import Path

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from decks import art
from tui.adapter.colours import Colour
from tui.adapter.graphics import TerminalPicture

_DRAWN_BY_THE_PIXEL = 24  # Up to this size an emoji is better from its small bitmap, sharpened.
_SHADES = " .:+*#@"


@lru_cache(maxsize=96)
def half_blocks(picture: TerminalPicture, emoji: str | None) -> list[Strip]:
    pixels = _pixels(picture, emoji)
    strips = []
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        runs = groupby(zip(top, bottom, strict=True))
        strips.append(Strip([_run(*colours, len(list(run))) for colours, run in runs], picture.columns))
    return strips


@lru_cache(maxsize=48)
def in_shades(picture: TerminalPicture, emoji: str | None) -> list[str]:
    """For a terminal with no colours."""
    pixels = _pixels(picture, emoji)
    rows = (zip(top, bottom, strict=True) for top, bottom in zip(pixels[::2], pixels[1::2], strict=True))
    return ["".join(_shade(cell, picture.paper) for cell in row) for row in rows]


def _pixels(picture: TerminalPicture, emoji: str | None) -> list[list[Colour]]:
    columns, side = picture.columns, 2 * picture.rows
    border = 1 if side >= 16 else 0  # A smaller picture needs every pixel.
    size = side - 2 * border
    if emoji and side <= min(columns, _DRAWN_BY_THE_PIXEL) and (square := art.pixels(emoji, size, picture.paper)):
        margin = [picture.paper] * (columns - size)
        edge = [[picture.paper] * columns] * border
        return [*edge, *(margin[::2] + row + margin[1::2] for row in square), *edge]
    image = art.drawn(Path(picture.file), (columns, side), picture.paper, picture.whole)
    rgb = image.quantize(16 if emoji else 48).convert("RGB").tobytes()  # Runs of one colour are cheap to send.
    dots = list(zip(rgb[0::3], rgb[1::3], rgb[2::3], strict=True))
    return [dots[start : start + columns] for start in range(0, len(dots), columns)]


def _run(upper: Colour, lower: Colour, length: int) -> Segment:
    return Segment((" " if upper == lower else "▀") * length, _style(upper, lower))


@lru_cache(maxsize=2048)
def _style(upper: Colour, lower: Colour) -> Style:
    return Style.from_color(Color.from_rgb(*upper), Color.from_rgb(*lower))


def _shade(cell: tuple[Colour, Colour], paper: Colour) -> str:
    inked = sum(0.25 + (765 - sum(pixel)) / 765 for pixel in cell if pixel != paper) / 2.5
    return _SHADES[min(len(_SHADES) - 1, round(inked * len(_SHADES)))]
