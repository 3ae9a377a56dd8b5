"""A terminal's screen as an image. It needs the DejaVu Sans Mono font."""

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 10
DARK, LIGHT = ("#e4e4e4", "#16161e"), ("#1a1a1a", "#ffffff")
_HALVES = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}
_NAMED = {"brown": "#b8860b", "blue": "#2a4fc0", "green": "#1a9a3a", "red": "#d03030", "cyan": "#00a0a0"}


def picture(screen: pyte.Screen, theme: tuple[str, str] = DARK) -> Image.Image:
    """Draw a pyte screen."""
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 17) for weight in ("", "-Bold")]
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, theme[1])
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink, paper = colour(cell.fg, theme[0]), colour(cell.bg, theme[1])
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
            if cell.data in _HALVES:
                top, bottom = (y + part * CELL_HEIGHT for part in _HALVES[cell.data])
                draw.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), ink)
            else:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
    return image


def sheet(images: list[Image.Image], across: int) -> Image.Image:
    """Images of one size, in a grid."""
    width, height = images[0].width + 8, images[0].height + 8
    whole = Image.new("RGB", (width * across - 8, height * -(-len(images) // across) - 8), "#555566")
    for at, image in enumerate(images):
        whole.paste(image, (at % across * width, at // across * height))
    return whole


def colour(name: str, default: str) -> str:
    name = name.removeprefix("bright")
    if name == "default":
        return default
    return f"#{name}" if set(name) <= set("0123456789abcdef") else _NAMED.get(name, name)
