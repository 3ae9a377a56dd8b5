"""Lines of styled text. Nothing here parses markup, so whatever a player types stays text.

The caches serve the whole process, because everyone at a table is shown much the same lines.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style

_WORD = re.compile(r"\n|[^ \n]+ *| +")


class Span(NamedTuple):
    text: str
    ink: str | Style = ""  # In the words of `styles/themes.py`. Only a real picture's cells have a style of their own.
    click: str | None = None  # The action that a click on it runs.


Line = tuple[Span, ...]
Lines = Sequence[Line]
BLANK: Line = ()


def line(*parts: Span | str | Line) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part))
        elif isinstance(part, Span):
            spans.append(part)
        else:
            spans += part
    return tuple(spans)


def width_of(spans: Line) -> int:
    return sum(map(_width, spans))


@lru_cache(maxsize=2048)
def _width(span: Span) -> int:
    return len(span.text) if span.text.isascii() else cell_len(span.text)


@lru_cache(maxsize=1024)
def fit(spans: Line, width: int) -> Line:
    """Padded, or cut short with an ellipsis, to exactly this width."""
    spare = width - width_of(spans)
    if spare >= 0:
        return (*spans, Span(" " * spare)) if spare else spans
    kept: list[Span] = []
    for span in spans:
        room = width - 1 - width_of(tuple(kept))
        if cell_len(span.text) > room:
            return (*kept, span._replace(text=set_cell_size(span.text, room) + "…")) if width > 0 else ()
        kept.append(span)
    return tuple(kept)


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def centre(spans: Line, width: int) -> Line:
    return line(" " * max(0, (width - width_of(spans)) // 2), spans)


def centre_each(rows: Iterable[Line], width: int) -> list[Line]:
    return [centre(row, width) for row in rows]


def centre_block(rows: Lines, width: int, block_width: int | None = None) -> list[Line]:
    """With one margin for all the rows, which goes by the widest unless `block_width` is given."""
    block_width = block_width or max(map(width_of, rows), default=0)
    margin = Span(" " * max(0, (width - block_width) // 2))
    return [(margin, *row) for row in rows]


def joined(items: Iterable[Span | Line], gap: str) -> Line:
    return line(*(part for item in items for part in (gap, item)))[1:]


def spread(left: Line, right: Line, width: int) -> Line:
    return line(fit(left, width - width_of(right)), right)


def _breaks(text: str, width: int) -> list[tuple[int, int]]:
    """Where each wrapped row starts and ends. Spaces may hang past the edge; a newline ends its row."""
    rows: list[tuple[int, int]] = []
    start = used = 0
    for found in _WORD.finditer(text):
        word = found.group()
        if word == "\n":
            rows.append((start, found.start()))
            start, used = found.end(), 0
            continue
        size = cell_len(word.rstrip(" "))
        if used and used + size > width and size <= width:
            rows.append((start, found.start()))
            start, used = found.start(), 0
        if size > width:  # A long word, or a language without spaces, fills each row.
            *full, _ = chop_cells(text[start : found.end()].rstrip(" "), max(2, width))
            for piece in full:
                rows.append((start, start + len(piece)))
                start += len(piece)
            used = cell_len(text[start : found.end()])
        else:
            used += cell_len(word)
    return [*rows, (start, len(text))]


def wrap(spans: Line, width: int, lead: Line = BLANK) -> list[Line]:
    """Wrapped rows. `lead` begins the first, and the rest are indented to match."""
    return list(_wrapped(spans, width, lead))


@lru_cache(maxsize=1024)
def _wrapped(spans: Line, width: int, lead: Line) -> Lines:
    indent = width_of(lead)
    text = "".join(span.text for span in spans)
    rows: list[Line] = []
    for start, end in _breaks(text, max(2, width - indent)):
        end, at, row = start + len(text[start:end].rstrip(" ")), 0, []
        for span in spans:
            if piece := span.text[max(0, start - at) : max(0, end - at)]:
                row.append(Span(piece, span.ink, span.click))
            at += len(span.text)
        rows.append(line(" " * indent if rows else lead, tuple(row)))
    return rows


def prose(text: str, width: int, ink: str = "", lead: Line = BLANK) -> list[Line]:
    return wrap((Span(text, ink),), width, lead)


def centred(text: str, width: int, ink: str = "") -> list[Line]:
    return centre_each(prose(text, width, ink), width)


def flow(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """Items side by side, going on to a new row rather than being split."""
    return list(_flowed(tuple(items), width, gap))


@lru_cache(maxsize=128)
def _flowed(items: tuple[Line, ...], width: int, gap: int) -> Lines:
    rows: list[Line] = []
    used = 0
    for item in items:
        used += gap + width_of(item)
        if rows and used <= width:
            rows[-1] += (Span(" " * gap), *item)
        else:
            rows.append(item)
            used = width_of(item)
    return rows


def box(title: str, rows: Lines, width: int, ink: str = "edge", click: str | None = None) -> list[Line]:
    title = f" {shorten(title, width - 5)} " if title else ""
    top = (
        Span("╭", ink),
        Span(title, "bold" if ink == "edge" else ink, click),
        Span("─" * (width - 2 - cell_len(title)) + "╮", ink),
    )
    body = [line(Span("│ ", ink), fit(row, width - 4), Span(" │", ink)) for row in rows]
    return [top, *body, (Span(f"╰{'─' * (width - 2)}╯", ink),)]


def outlined(rows: Lines, inner: int, ink: str = "") -> list[Line]:
    side = Span("│", ink)
    return [
        (Span(f"╭{'─' * inner}╮", ink),),
        *(line(side, row, side) for row in rows),
        (Span(f"╰{'─' * inner}╯", ink),),
    ]


def rounded(rows: Lines, width: int, paper: str) -> list[Line]:
    """For rows that are `width` wide, with `paper` as their background: half a row more of it above and below."""
    return [(Span(f"▗{'▄' * (width - 2)}▖", paper),), *rows, (Span(f"▝{'▀' * (width - 2)}▘", paper),)]


def clickable(rows: Lines, click: str | None) -> list[Line]:
    return [tuple(Span(text, ink, click) for text, ink, _ in row) for row in rows]


def beside(left: Lines, right: Lines, left_width: int) -> list[Line]:
    return [
        line(fit(left[row] if row < len(left) else BLANK, left_width), right[row] if row < len(right) else BLANK)
        for row in range(max(len(left), len(right)))
    ]


def grid(blocks: Sequence[Lines], across: int, width: int, gap: int = 1) -> list[Line]:
    """Blocks of one height, so many to a band, and each band centred."""
    bands = (blocks[start : start + across] for start in range(0, len(blocks), across))
    return [centre(joined(rows, " " * gap), width) for band in bands for rows in zip(*band, strict=True)]


def blank_unless(shown: bool, rows: Lines) -> list[Line]:
    """As many blank rows keep their place, so that nothing jumps when they appear."""
    return list(rows) if shown else [BLANK] * len(rows)
