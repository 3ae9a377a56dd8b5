"""Big letters, three rows high, for titles and for the sofa at the back."""

from tui.text import Line, Span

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
    "?": "##. ..# .#. ... .#.",
    "'": "# # . . .",
    ",": ". . . # #",
    ".": ". . . . #",
    ":": ". # . # .",
    ";": ". # . # #",
    " ": ".. .. .. .. ..",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def big(text: str, width: int, *inks: str) -> list[Line]:
    """Centred, with the inks taken in turn. Nothing, if it is too wide or has a letter that is not here."""
    if not set(text.upper()) <= _GLYPHS.keys():
        return []
    glyphs = [_GLYPHS[char].split() for char in text.upper()]
    spare = width - sum(len(glyph[0]) + 1 for glyph in glyphs)
    if spare < 0:
        return []
    return [
        (
            Span(" " * (spare // 2 + 1)),
            *(Span(_row(glyph, row) + " ", inks[at % len(inks)]) for at, glyph in enumerate(glyphs)),
        )
        for row in (0, 2, 4)
    ]


def _row(glyph: list[str], row: int) -> str:
    above = glyph[row - 1] if row else "." * len(glyph[0])
    return "".join(_HALVES[top + bottom] for top, bottom in zip(above, glyph[row], strict=True))
