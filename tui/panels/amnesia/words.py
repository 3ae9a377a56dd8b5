"""Setting out who said what, and where it differs from the card."""

from rich.cells import cell_len

from games.amnesia.panels import Call, Piece
from tui.panels.painter import PaintContext
from tui.text import BLANK, Line, Span, centre, fit, line, shorten, width_of, wrap
from words.message import Message, msg

_CALLS = {
    "pass": (msg("passes"), "dim"),
    "challenge": (msg("CHALLENGES!"), "bad"),
    "steal": (msg("STEALS!"), "accent"),
    None: (msg("deciding…"), "dim"),
}


def quote(name: str, verb: Message, words: Line, context: PaintContext) -> list[Line]:
    lead = line(context.name(name, 10), Span(f" {context.say(verb)} ", "dim"))
    return [centre(row, context.width) for row in wrap(line(lead, words), context.card_width)]


def called(calls: tuple[Call, ...], context: PaintContext) -> list[Line]:
    made = ((each.seat, *_CALLS[each.call]) for each in calls)
    return [line(context.name(seat), " ", Span(context.say(call), ink)) for seat, call, ink in made]


def aligned(pieces: tuple[Piece, ...], width: int) -> list[tuple[Line, Line]]:
    """The card above the repeat, word over word, with each change in brackets."""
    rows: list[tuple[Line, Line]] = []
    used = width
    for piece in pieces:
        gap = " " * (piece.card.endswith(" ") or piece.said.endswith(" "))
        card, said = shorten(piece.card.strip(), width - 3), shorten(piece.said.strip(), width - 3)
        above, below = Span(card, "bold"), Span(said)
        if not piece.same:
            above, below = Span(f" {card} " if card else "", "good-chip"), Span(f"[{said or '…'}]", "bad-chip")
        size = max(cell_len(above.text), cell_len(below.text))
        if used + size > width:
            rows.append((BLANK, BLANK))
            used = 0
        rows[-1] = line(rows[-1][0], fit((above,), size), gap), line(rows[-1][1], fit((below,), size), gap)
        used += size + len(gap)
    return rows


def compared(pieces: tuple[Piece, ...], width: int, coloured: bool = True) -> list[Line]:
    """The card's words, with each change under the word that it replaced. They wrap together."""
    rows: list[Line] = []
    for card, said in aligned(pieces, width):
        changes = tuple(
            Span(text, ink if coloured else "") if ink else Span(" " * cell_len(text)) for text, ink, _ in said
        )
        rows.append(card if coloured else tuple(Span(span.text, "bold") for span in card))
        rows += [changes] if any(span.ink for span in said) else []
    margin = " " * max(0, (width + 1 - max(map(width_of, rows))) // 2)
    return [line(margin, row) for row in rows]


def marked(pieces: tuple[Piece, ...]) -> Line:
    return tuple(
        span
        for piece in pieces
        for span in (
            (Span(piece.said),)
            if piece.same
            else (
                Span(f"[{piece.said.strip() or '…'}]", "bad-chip"),
                Span(" " * (piece.said + piece.card).endswith(" ")),
            )
        )
    )
