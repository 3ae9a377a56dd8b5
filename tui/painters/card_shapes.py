"""The shapes of cards: a face, a back, and turning one over."""

from rich.cells import cell_len

from games.protocol.blocks import Face
from tui.painters.painter import PAPERS, PaintContext
from tui.text import BLANK, Line, Lines, Span, box, centre, fit, line, rounded

ON_ITS_EDGE = (0.2, 0.1)  # A turning card is seen from its edge at these seconds before it is face up.
SMALL_WIDTH = 13
_SHAPES = {"green": "●", "red": "✗"}
_PRINTED = {"": "night", "bold": "bold night", "dim": "slate"}


def face_up(rows: Lines, width: int, context: PaintContext, paper: str = "card") -> list[Line]:
    """Rows of at most `width` less four. Those of its inks that have no background of their own are printed on it."""
    if context.look.plain:
        return box("", rows, width, "")
    inks = _PRINTED if paper == "card" else dict.fromkeys(_PRINTED, "bold white")
    body = [
        tuple(
            span._replace(ink=f"{inks[str(span.ink)]} on {paper}") if span.ink in inks else span
            for span in fit(line("  ", row), width)
        )
        for row in rows
    ]
    return rounded(body, width, paper)


def back(width: int, height: int, context: PaintContext) -> list[Line]:
    pattern = Span("░" * (width - 4), "" if context.look.plain else "back")
    return face_up([(pattern,)] * (height - 2), width, context, "violet")


def turning(rows: Lines, width: int, turns_at: float, context: PaintContext, paper: str = "card") -> list[Line]:
    """It is `width` wide, whichever way up it is."""
    left, height, edge_width = round(turns_at - context.time, 2), len(rows) + 2, max(5, width // 3)
    if left <= 0:
        return face_up(rows, width, context, paper)
    if left > ON_ITS_EDGE[0]:
        return back(width, height, context)
    edge = (
        back(edge_width, height, context)
        if left > ON_ITS_EDGE[1]
        else face_up([()] * len(rows), edge_width, context, paper)
    )
    return [fit(centre(row, width), width) for row in edge]


def with_shape(face: Face, context: PaintContext) -> str:
    """Green and red also have a shape each, for those who can't tell them apart."""
    return f"{_SHAPES.get(face.colour, '')} {context.say(face.word).upper()}".strip()


def small_card(face: Face, turns_at: float, height: int, context: PaintContext) -> list[Line]:
    width = max(SMALL_WIDTH + 2 * (height - 1), cell_len(with_shape(face, context)) + 4)
    padding = [BLANK] * (height // 2)
    word = centre(line(with_shape(face, context)), width - 4)
    return turning([*padding, word, *padding], width, turns_at, context, PAPERS[face.colour])


def chip(face: Face | None, context: PaintContext) -> Span:
    """A card in one row. None is face down."""
    if face is None:
        return Span("░" * 11, "back")
    return Span(f" {with_shape(face, context):^9} ", f"bold white on {PAPERS[face.colour]}")
