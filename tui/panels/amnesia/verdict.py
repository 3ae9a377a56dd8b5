"""The reveal: a beat of suspense, the card, the stamp, and each pawn's move."""

from games.amnesia.panels import SPACE_NAMES, Board, CardVerdict
from tui.layout import Variants
from tui.panels.amnesia.words import aligned, called, lead_in, marked, quote
from tui.panels.painter import PaintContext, paints
from tui.panels.table import move_rows, stamp
from tui.text import BLANK, Line, Span, flow, line, prose, unless_shown
from words.message import NOTHING, msg

_CARD_BEAT, _STAMP_BEAT, _MOVES_BEAT = 1, 2, 3


def _verdict_beats(panel: CardVerdict) -> list[float]:
    return [1.3, 1.1, 0.7, *(0.25 for move in panel.moves for _ in range(abs(move.by) + 1))]


def moves_shown(panel: CardVerdict, beat: int) -> list[int]:
    """How many spaces each pawn has hopped by this beat: -1 until its move is announced."""
    hopped, at = [], _MOVES_BEAT
    for move in panel.moves:
        hopped.append(max(-1, min(abs(move.by), beat - at)))
        at += abs(move.by) + 1
    return hopped


@paints(CardVerdict, priority=100, beats=_verdict_beats)
def verdict(panel: CardVerdict, context: PaintContext) -> Variants:
    beat = context.beat_of(panel)
    cards = _cards(panel, context, beat >= _CARD_BEAT)
    credit = context.say(msg("written by {name}", name=panel.author)) if panel.author else panel.reference
    lead = line(" " * (0 if context.narrow else 18))
    source = unless_shown(beat >= _CARD_BEAT, prose(f"— {credit}", context.width, "dim", lead)) if credit else []
    large, small = (unless_shown(beat >= _STAMP_BEAT, rows) for rows in stamp(panel, context))
    shown = sum(steps >= 0 for steps in moves_shown(panel, beat))
    moves = move_rows(panel.moves, shown, context, _landings(panel, context))
    for overruling in panel.overruled:
        moves = unless_shown(beat >= _STAMP_BEAT, prose(context.say(overruling), context.width, "accent")) + moves
    calls = flow(called(panel.calls, context), context.width, gap=3)
    return [
        [*cards, *source, *calls, BLANK, *large, BLANK, *moves],
        [*cards, *source, *large, *moves],
        [*cards, *source, *small, *moves],
        [*cards, *(source if panel.author else []), *small, *moves],
    ]


def _cards(panel: CardVerdict, context: PaintContext, turned: bool) -> list[Line]:
    """The card against the repeat and the steal. Until it is turned, nothing hints at a change."""
    card, speaker = lead_in(msg("The card"), NOTHING, context), lead_in(panel.speaker, msg("said"), context)
    if panel.said and not context.narrow:
        pairs = aligned(panel.said, context.width - 19)
        rows = [row for above, below in pairs for row in (line(card, above), line(speaker, below))]
    else:
        rows = quote(card, (Span(panel.card, "bold"),), context)
        rows += quote(speaker, marked(panel.said), context) if panel.said else []
    if panel.thief and panel.stolen:
        rows += quote(lead_in(panel.thief, msg("tried"), context), marked(panel.stolen), context)
    if turned:
        return rows
    covered = [line(card, Span("▒" * min(context.width - 19, 40), "secret"))]
    if panel.said:
        covered += quote(speaker, line(" ".join("".join(piece.said for piece in panel.said).split())), context)
    return (covered + [BLANK] * len(rows))[: len(rows)]


def _landings(panel: CardVerdict, context: PaintContext) -> dict[str, str]:
    board = context.frame.panel(Board)
    landed = {move.seat: board.space_at(move.after) for move in panel.moves if board and move.by and move.after > 0}
    names = SPACE_NAMES | {"centre": msg("THE CENTRE!")}
    return {seat: context.say(names.get(space, NOTHING)) for seat, space in landed.items()}
