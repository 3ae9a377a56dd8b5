"""The fewest bytes that turn the rows on a terminal into other rows."""

from functools import lru_cache
from itertools import repeat

from rich.cells import cell_len, split_graphemes

from tui.look import Codes, Look, codes
from tui.text import Block, Line

Cell = tuple[str, str]  # A wide character is followed by a cell with no text.

_PLAIN: Codes = ("", "39", "49")
_WORTH_A_JUMP = 8  # Moving the cursor costs about this many bytes.


class Pen:
    """A terminal's current colours. They are left as they are between patches, so a ticking clock costs no codes."""

    def __init__(self) -> None:
        self._codes = _PLAIN

    def patch(self, old: Block, new: Block, left: int, top: int, look: Look) -> str:
        out = []
        for row, (was, now) in enumerate(zip(old, new, strict=True), top):
            if was != now:
                text, self._codes = _patch_row(was, now, left, row, look, self._codes)
                out.append(text)
        return "".join(out)

    def reset(self) -> str:
        self._codes = _PLAIN
        return "\x1b[m"


@lru_cache(maxsize=512)
def _patch_row(was: Line, now: Line, left: int, row: int, look: Look, pen: Codes) -> tuple[str, Codes]:
    """Cached for the whole process: at a move, most rows change alike for everyone at the table."""
    out: list[str] = []
    cells = _cells(now, look)
    for start, end in _changed_runs(_cells(was, look), cells):
        out.append(f"\x1b[{row + 1};{left + start + 1}H")
        for column in range(start, end):
            text, ink = cells[column]
            wanted = codes(ink, look.colours)
            if wanted != pen and not (text == " " and _same_blank(wanted, pen)):
                out.append(_change_pen(pen, wanted))
                pen = wanted
            out.append(text)
            if len(text) > 1:  # Terminals disagree on the width of composed characters.
                out.append(f"\x1b[{left + column + cell_len(text) + 1}G")
    return "".join(out), pen


def _cells(spans: Line, look: Look) -> list[Cell]:
    cells: list[Cell] = []
    for text, ink, _ in spans:
        text = look.text(text)
        if text.isascii() or all(map(_is_simple, set(text))):
            cells += zip(text, repeat(ink))
            continue
        for start, end, size in split_graphemes(text)[0]:
            cells += [(text[start:end], ink), *repeat(("", ink), size - 1)] if size else []
    return cells


def _is_simple(char: str) -> bool:
    return char < "\u00ad" or "\u2500" <= char <= "\u25fc"


def _changed_runs(old: list[Cell], new: list[Cell]) -> list[list[int]]:
    runs: list[list[int]] = []
    for column, (was, now) in enumerate(zip(old, new, strict=False)):
        if was == now:
            continue
        if runs and column - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1][1] = column + 1
        else:
            runs.append([column - (not now[0]), column + 1])
    return runs


def _same_blank(one: Codes, other: Codes) -> bool:
    return one[2] == other[2] and "7" not in one[0] + other[0]


@lru_cache(maxsize=1024)
def _change_pen(pen: Codes, wanted: Codes) -> str:
    parts = []
    if pen[0] != wanted[0] or wanted == _PLAIN:
        parts, pen = ["0"], _PLAIN
    parts += [code for code, current in zip(wanted, pen, strict=True) if code != current]
    return f"\x1b[{';'.join(parts)}m"
