"""The fewest bytes that turn one row on a terminal into another."""

import re
import unicodedata
from functools import lru_cache
from itertools import compress, groupby, repeat
from operator import ne

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment

from tui.adapter.abilities import Abilities
from tui.adapter.colours import PLAIN, Codes, Colour, codes

Row = tuple[Segment, ...]
Cell = tuple[str, Codes]  # A wide character is followed by a cell with no text.

_WORTH_A_JUMP = 8  # Moving the cursor costs about this many bytes.
_WORTH_ERASING = 12
_ONE_CELL_EACH = re.compile("[ -\u00ac\u2500-\u25fc]*")
_NO_TEXT = re.compile("[ \u2500-\u259f]*")
_ASCII_SUBSTITUTES = (
    "╭+ ╮+ ╰+ ╯+ ┏# ┓# ┗# ┛# ━= ┃# ─- │| ▲^ ▼v ▶> ◆* ●o ■# ★@ ✚+ ♥& ○. ·. …. ✓+ ✗x ‹< ›> →> ←< ▰# ▱. "
    "△^ ▽v ◇* □# ☆@ ✛+ ♡& •. ▐| ▗, ▖, ▝' ▘' ▊| ▎| ▉| ▋| ▍| ▏| "
    '▀\' ▄, █# ▌| ▒: ░: ▁. ▂. ▃. ▅# ▆# ▇# “" ”" ‘\' ’\' –- —- „" «" »" ¿? ¡! ßs œo ŒO'
)
_ASCII = {ord(pair[0]): pair[1] for pair in _ASCII_SUBSTITUTES.split()}


@lru_cache(maxsize=512)
def patch(was: Row, now: Row, y: int, pen: Codes, abilities: Abilities, ground: Colour) -> tuple[str, Codes]:
    """Returns the text that turns row `was` into `now`, and the pen (the terminal's current style) after it.

    It is cached, because after a move most rows change in the same way for everyone at the table.
    """
    out: list[str] = []
    cells = _cells(now, abilities, ground)
    for start, end in _changed_runs(_cells(was, abilities, ground), cells):
        out.append(f"\x1b[{y + 1};{start + 1}H")
        x = start
        for (text, wanted), alike in groupby(cells[start:end]):
            count = len(list(alike))
            if wanted != pen and not (text == " " and _same_blank(wanted, pen)):
                out.append(_change_pen(pen, wanted))
                pen = wanted
            if text == " " and count >= _WORTH_ERASING and not pen[0] and abilities.erases_in_colour:
                out.append(f"\x1b[{count}X" + (f"\x1b[{count}C" if x + count < end else ""))
            elif len(text) > 1:
                # Terminals disagree on a composed character's width. So blank its cells first, and then step past them.
                size = cell_len(text)
                out += (f"{' ' * size}\x1b[{at + 1}G{text}\x1b[{at + size + 1}G" for at in range(x, x + count))
            else:
                out.append(text * count)
            x += count
    return "".join(out), pen


@lru_cache(maxsize=256)
def _cells(row: Row, abilities: Abilities, ground: Colour) -> list[Cell]:
    cells: list[Cell] = []
    for text, style, _ in row:
        pen = codes(style, not _NO_TEXT.fullmatch(text), abilities.colours, ground)
        if abilities.ascii and not text.isascii():
            text = "".join(map(_plain_character, text.translate(_ASCII)))
        if _ONE_CELL_EACH.fullmatch(text):
            cells += zip(text, repeat(pen))
            continue
        for start, end, size in split_graphemes(text)[0]:
            if size:
                cells += [(text[start:end], pen), *repeat(("", pen), size - 1)]
    return cells


def _plain_character(char: str) -> str:
    base = unicodedata.normalize("NFKD", char)[0]
    return base.ljust(cell_len(char)) if base.isascii() else "?" * cell_len(char)


def _changed_runs(old: list[Cell], new: list[Cell]) -> list[list[int]]:
    if not old:
        return [[0, len(new)]]
    runs: list[list[int]] = []
    for x in compress(range(len(new)), map(ne, old, new)):
        was, now = old[x], new[x]
        if was[0] == now[0] == " " and _same_blank(was[1], now[1]):
            continue
        end = x + 1
        if len(now[0]) > 1 or len(was[0]) > 1:  # A terminal may draw a composed character over the next cell too.
            end += 1
        if runs and x - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1][1] = end
        else:
            start = x if now[0] else x - 1  # A cell with no text is the second half of a wide character.
            runs.append([start, end])
    return runs


@lru_cache(maxsize=256)
def _same_blank(one: Codes, other: Codes) -> bool:
    """Whether a space looks the same in both styles. The foreground colour and bold (1) make no difference."""
    return one[2] == other[2] and one[0].strip("1;") == other[0].strip("1;")


@lru_cache(maxsize=1024)
def _change_pen(pen: Codes, wanted: Codes) -> str:
    parts = []
    if pen[0] == "1" and wanted[0] != "1" and wanted[1:] != PLAIN[1:]:  # This saves sending both colours again.
        parts = ["22"]
        pen = "", pen[1], pen[2]
    elif pen[0] and pen[0] != wanted[0]:  # On a terminal too old for colours, only a reset turns an attribute off.
        parts = ["0"]
        pen = PLAIN
    parts += [code for code, current in zip(wanted, pen, strict=True) if code != current]
    return f"\x1b[{';'.join(parts)}m"
