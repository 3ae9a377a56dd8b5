"""Big letters, three rows high, for titles and for reading from across a room."""

from itertools import cycle
from unicodedata import normalize

from textual.content import Content

# Five rows of pixels for each letter, the rows apart by spaces.
_GLYPHS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "!": "# # # . #",
    "¡": "# . # # #",
    "-": ".. .. ## .. ..",
    "?": "##. ..# .#. ... .#.",
    "'": "# # . . .",
    ",": ". . . # #",
    ".": ". . . . #",
    ":": ". # . # .",
    ";": ". # . # #",
    " ": ".. .. .. .. ..",
}
# Each fits in the half row above its letter.
_ACCENTS = {"\u0301": "..#..", "\u0300": "#....", "\u0302": ".#...", "\u0303": ".##..", "\u0308": "#.#.."}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def big(text: str, width: int, *styles: str) -> Content:
    """With the styles taken in turn. It is empty if it is too wide, or has a letter that is not here."""
    glyphs = list(map(_glyph, text.upper()))
    if not all(glyphs) or sum(len(glyph[0]) + 1 for glyph in glyphs) > width:
        return Content()
    rows = (
        Content(" ").join(Content.styled(_row(glyph, row), style) for glyph, style in zip(glyphs, cycle(styles)))
        for row in (0, 2, 4)
    )
    return Content("\n").join(rows)


def _glyph(char: str) -> list[str]:
    """Six rows, or none."""
    parts = normalize("NFKD", char)
    letter, accent = parts[0], parts[1:]
    rows, above = _GLYPHS.get(letter, "").split(), _ACCENTS.get(accent, "" if accent else ".....")
    return [above[: len(rows[0])], *rows] if rows and above else []


def _row(glyph: list[str], row: int) -> str:
    return "".join(_HALVES[top + bottom] for top, bottom in zip(glyph[row], glyph[row + 1], strict=True))
