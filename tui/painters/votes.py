"""The painter of votes."""

from games.protocol.blocks import Ballot, Votes
from tui.layout import Variants
from tui.painters import card_shapes
from tui.painters.card_shapes import SMALL_WIDTH
from tui.painters.painter import PaintContext
from tui.painters.words import remark
from tui.text import Line, Span, box, centre, fit, grid, line, width_of
from words.message import msg


def votes(block: Votes, context: PaintContext) -> Variants:
    """As cards with names beneath, or in rows. While all are face down they may be left out."""
    cards = [_as_a_card(ballot, context) for ballot in block.ballots]
    card_width = max((width_of(rows[0]) for rows in cards), default=SMALL_WIDTH)
    as_cards = grid(cards, (context.width + 1) // (card_width + 1), context.width)
    in_rows = context.flowed((_in_a_row(ballot, context) for ballot in block.ballots), gap=1)
    reasons = [
        row
        for ballot in block.ballots
        for row in remark(ballot.name, ballot.reason, context.time >= ballot.turns_at, context)
    ]
    variants = [[*as_cards, *reasons], [*in_rows, *reasons]]
    return variants if any(ballot.face for ballot in block.ballots) else [*variants, []]


def _as_a_card(ballot: Ballot, context: PaintContext) -> list[Line]:
    if ballot.face:
        rows = card_shapes.small_card(ballot.face, ballot.turns_at, 1, context)
    elif ballot.cast:
        rows = card_shapes.back(SMALL_WIDTH, 3, context)
    else:
        rows = box("", [(_not_yet(context),)], SMALL_WIDTH)
    width = width_of(rows[0])
    return [*rows, fit(centre((context.name(ballot.name, width - 3),), width), width)]


def _in_a_row(ballot: Ballot, context: PaintContext) -> Line:
    face = ballot.face if context.time >= ballot.turns_at else None
    chip = card_shapes.chip(face, context) if ballot.cast else _not_yet(context)
    return fit(line(chip, " ", context.name(ballot.name, SMALL_WIDTH - 3)), 19 if context.narrow else 25)


def _not_yet(context: PaintContext) -> Span:
    return Span(context.say(msg("[not yet]")), "dim")
