"""Setting out who said what, and where it differs from the card."""

from rich.cells import cell_len

from games.protocol.panels import Piece
from tui.painters.painter import PaintContext
from tui.text import BLANK, Line, Span, blank_unless, centre_block, centre_each, fit, line, shorten, wrap
from words.message import Message


def quote(name: str, verb: Message, words: Line, context: PaintContext) -> list[Line]:
    lead = line(context.name(name, 10), Span(f" {context.say(verb)} ", "dim"))
    return centre_each(wrap(line(lead, words), context.card_width), context.width)


def _gap(piece: Piece) -> str:
    return " " if piece.card.endswith(" ") or piece.said.endswith(" ") else ""


def _aligned(pieces: tuple[Piece, ...], width: int) -> list[tuple[Line, Line]]:
    """The card above the repeat, word over word, with each change in brackets."""
    rows: list[tuple[Line, Line]] = []
    used = width
    for piece in pieces:
        gap = _gap(piece)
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
    for card, said in _aligned(pieces, width):
        changes = tuple(
            Span(text, ink if coloured else "") if ink else Span(" " * cell_len(text)) for text, ink, _ in said
        )
        rows.append(card if coloured else tuple(Span(span.text, "bold") for span in card))
        rows += [changes] if any(span.ink for span in said) else []
    return centre_block(rows, width + 1)


def marked(pieces: tuple[Piece, ...]) -> Line:
    spans: list[Span] = []
    for piece in pieces:
        if piece.same:
            spans.append(Span(piece.said))
        else:
            spans += Span(f"[{piece.said.strip() or '…'}]", "bad-chip"), Span(_gap(piece))
    return tuple(spans)


def remark(name: str, text: str, shown: bool, context: PaintContext) -> list[Line]:
    """What a player says about their card. It has its rows even before it is shown."""
    rows = wrap(line(context.name(name, 10), f": {text}"), context.card_width) if text else []
    return centre_each(blank_unless(shown, rows), context.width)
