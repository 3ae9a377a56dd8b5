"""A style as one terminal's colour codes. However few colours it has, text keeps its contrast."""

from functools import cache, lru_cache
from math import dist

from rich.color import Color
from rich.style import Style

from tui.adapter.abilities import TRUE_COLOUR

Colour = tuple[int, int, int]
Codes = tuple[str, str, str]  # In SGR: the attributes, the foreground and the background.

PLAIN: Codes = ("", "39", "49")
LEAST_CONTRAST = 4.5
# xterm's sixteen. Other terminals' are close enough to choose by.
BASIC: tuple[Colour, ...] = (
    *((0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0), (0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)),
    *((127, 127, 127), (255, 0, 0), (0, 255, 0), (255, 255, 0), (92, 92, 255), (255, 0, 255), (0, 255, 255)),
    (255, 255, 255),
)
_VIVID = 60  # A colour whose channels differ by more than this has a hue worth keeping.


@lru_cache(maxsize=4096)
def codes(style: Style | None, is_text: bool, depth: int, ground: Colour) -> Codes:
    """`ground` is the theme's background. With no colours, any other background is shown as reverse video."""
    style = style or Style.null()
    ink, paper = (each.get_truecolor() if each else ground for each in (style.color, style.bgcolor))
    if style.reverse:
        ink, paper = paper, ink
    attributes = [code for code, on in (("1", style.bold), ("4", style.underline)) if on]
    if not depth:
        return ";".join([*attributes, *(["7"] if paper != ground else [])]), "39", "49"
    if depth == TRUE_COLOUR:
        return ";".join(attributes), "38;2;{};{};{}".format(*ink), "48;2;{};{};{}".format(*paper)
    palette = _palette(depth)
    front, back = _nearest(ink, depth), _nearest(paper, depth)
    if depth == 16 and paper == ground:
        back = 0 if _luminance(ground) < 0.5 else 15
    if is_text and depth == 16 and contrast(palette[front], palette[back]) < LEAST_CONTRAST:
        legible = (number for number, each in palette.items() if contrast(each, palette[back]) >= LEAST_CONTRAST)
        front = min(legible, key=lambda number: dist(palette[number], _saturated(ink)))
    if front < 8 and "1" in attributes:  # Bold brightens these, and black would become grey.
        attributes.remove("1")
    foreground, background = Color.from_ansi(front).get_ansi_codes(), Color.from_ansi(back).get_ansi_codes(False)
    return ";".join(attributes), ";".join(foreground), ";".join(background)


def as_hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=512)
def _luminance(colour: Colour) -> float:
    red, green, blue = (v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@cache
def _palette(depth: int) -> dict[int, Colour]:
    """With 256 colours, the first sixteen are left out, because terminal themes change them."""
    return dict(enumerate(BASIC)) if depth == 16 else {n: Color.from_ansi(n).get_truecolor() for n in range(16, 256)}


@lru_cache(maxsize=4096)
def _nearest(colour: Colour, depth: int) -> int:
    palette = _palette(depth)
    wanted = _saturated(colour) if depth == 16 else colour
    return min(palette, key=lambda number: dist(palette[number], wanted))


def _saturated(colour: Colour) -> tuple[float, ...]:
    """The colour at full saturation. Without this, the nearest of the 16 colours to any pastel would be grey."""
    low, high = min(colour), max(colour)
    return tuple((each - low) * high / (high - low) for each in colour) if high - low > _VIVID else colour
