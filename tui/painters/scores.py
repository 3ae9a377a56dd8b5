"""The players' scores, and the painters of a verdict's stamp and moves."""

from functools import lru_cache

from games.protocol.blocks import Moves, Score, Stamp
from games.protocol.frames import SeatView
from tui.layout import Variants
from tui.painters.painter import INKS, PaintContext, emblem
from tui.text import BLANK, Line, Span, blank_unless, centred, fit, line, shorten, spread, width_of, wrap
from words.language import Language
from words.message import msg


def seats(context: PaintContext) -> Variants:
    frame, variants = context.frame, []
    for longest_name, gap in ((16, 4), (6, 2)):
        chips = (
            _chip(seat, context.score(seat.name), seat.name == frame.you, longest_name, context.language)
            for seat in frame.seats
        )
        variants.append(context.flowed(chips, gap))
    return [*variants, []]


@lru_cache(maxsize=512)
def _chip(seat: SeatView, score: int, yours: bool, longest_name: int, language: Language) -> Line:
    notes = [msg("you"), seat.note] if yours else [seat.note]
    mark = emblem(seat.emblem)
    return (
        Span(f"{mark.text} {shorten(seat.name, longest_name)}", mark.ink),
        Span("".join(f" {language.say(note)}" for note in notes if note), "dim"),
        Span(f" {score}", "bold"),
    )


def stamp(block: Stamp, context: PaintContext) -> Variants:
    headline = centred(context.say(block.headline).upper(), context.width, INKS[block.tone])
    return [[*context.big(context.say(block.word), INKS[block.tone]), *headline], headline]


def moves(block: Moves, context: PaintContext) -> Variants:
    names = [context.name(score.name, 8 if context.narrow else 16) for score in block.scores]
    column = max((width_of((name,)) for name in names), default=0) + (1 if context.narrow else 2)
    rows: list[Line] = []
    for score, name in zip(block.scores, names, strict=True):
        rows += blank_unless(context.time >= score.at, _move(score, fit((name,), column), context))
    return [context.centred(rows, context.card_width)]


def _move(score: Score, name: Line, context: PaintContext) -> list[Line]:
    """The reason is on the left, and the numbers on the right."""
    width = context.card_width
    landing = f"  {context.say(score.landing)}" if score.landing else ""
    numbers = line(Span(f"  {score.before} → {score.after}", "bold"), Span(landing, "accent"))
    *rows, last = wrap((Span(context.say(score.why), INKS[score.tone]),), width, name)
    if width_of(line(last, numbers)) <= width:
        return [*rows, spread(last, numbers, width)]
    return [*rows, last, spread(BLANK, numbers, width)]
