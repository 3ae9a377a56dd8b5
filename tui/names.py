"""Players' emblems, and their names where room is short."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from textual.content import Content

_SHAPES = "▲●■◆▼★✚♥"
_OUTLINES = "△○□◇▽☆✛♡"


def colour(emblem: int) -> str:
    return f"$seat-{emblem % 8}"


def mark(emblem: int, turned_over: bool = False) -> Content:
    """Eight colours and eight shapes, paired differently the second time round, as on the page."""
    shapes = _OUTLINES if turned_over else _SHAPES
    return Content.styled(shapes[(emblem + 3 * (emblem // 8)) % 8], colour(emblem))


@lru_cache(maxsize=256)
def shortened(name: str, everyone: Sequence[str], width: int) -> str:
    """Its start. If another name starts in the same way, it ends with the part where they differ."""
    if cell_len(name) <= width:
        return name
    start = set_cell_size(name, width - 1)
    alike = [other for other in everyone if other != name and set_cell_size(other, width - 1) == start]
    if not alike:
        return start.rstrip() + "…"
    differs_at = max(_letters_in_common(name, other) for other in alike)
    differs_near_the_end = cell_len(name[differs_at:]) <= width // 2
    end = name if differs_near_the_end else name[: differs_at + 1]
    while cell_len(end) > width // 2:
        end = end[1:]
    return f"{set_cell_size(name, width - 1 - cell_len(end))}…{end}"


def _letters_in_common(one: str, other: str) -> int:
    differing = (at for at, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return next(differing, min(len(one), len(other)))
