"""A link as a QR code."""

from functools import lru_cache

_MARGIN = 2  # In modules. The standard asks for four, but phones manage with two, and a terminal has few rows.
_BLOCKS = {  # By whether the upper module and the lower module are dark.
    (False, False): "█",
    (True, False): "▄",
    (False, True): "▀",
    (True, True): " ",
}


@lru_cache(maxsize=64)
def modules(link: str) -> tuple[tuple[bool, ...], ...]:
    """The code's rows of modules (its small squares), margin included. True is dark."""
    import segno  # Imported here because most commands never need it.

    code = segno.make_qr(link, error="L")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_MARGIN))


def half_blocks(link: str) -> list[str]:
    """Two rows of modules to a line. The blocks are the light ones, so draw them white on black."""
    rows = list(modules(link))
    if len(rows) % 2 == 1:
        light_row = (False,) * len(rows[0])
        rows.append(light_row)
    lines = []
    for upper_row, lower_row in zip(rows[0::2], rows[1::2], strict=True):
        lines.append("".join(_BLOCKS[pair] for pair in zip(upper_row, lower_row, strict=True)))
    return lines
