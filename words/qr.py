"""A link as a QR code."""

from functools import lru_cache

_QUIET = 2  # Modules of margin. Phones read this as well as the standard's four, and a terminal has few rows.


@lru_cache(maxsize=64)
def modules(link: str) -> tuple[tuple[bool, ...], ...]:
    """Rows of them, margin included. True is dark."""
    import segno  # Many a command never needs it.

    code = segno.make_qr(link, error="L")
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_QUIET))


def half_blocks(link: str) -> list[str]:
    """Two rows of modules to a line. The blocks are the light ones, so draw them white on black."""
    rows = [*modules(link), (False,) * len(modules(link))]
    pairs = zip(rows[0::2], rows[1::2], strict=False)
    return ["".join("█▄▀ "[upper + 2 * lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs]
