"""The painter of a podium."""

from collections.abc import Iterable

from games.protocol.blocks import Podium
from games.protocol.panels import Award, Placing
from tui.layout import Variants
from tui.painters.painter import PaintContext, emblem
from tui.text import BLANK, Line, Span, blank_unless, box, centre, centred, fit, flow, grid, line, prose, shorten, wrap
from words.message import listing, msg

_METALS = ("gold", "silver", "bronze")


def podium(block: Podium, context: PaintContext) -> Variants:
    def with_the_headline(rows: list[Line]) -> list[Line]:
        return blank_unless(context.time >= block.headline_at, rows)

    headline = context.say(block.headline)
    small = with_the_headline(centred(headline, context.width, "accent"))
    large = with_the_headline(context.big(headline, "accent")) or small
    steps = [*_steps(block, context), *with_the_headline(_scores(block.others, context))]
    everyone = with_the_headline(_scores(block.placings, context))
    honours = blank_unless(context.time >= block.awards_at, _honours(block, context))
    return [
        [*large, BLANK, *steps, BLANK, *honours],
        [*small, *steps, *honours],
        [*large, *everyone, *honours],
        [*small, *everyone, *honours],
    ]


def _scores(placings: Iterable[Placing], context: PaintContext) -> list[Line]:
    return context.flowed(line(context.name(each.name, 12), Span(f" {each.score}", "bold")) for each in placings)


def _steps(block: Podium, context: PaintContext) -> list[Line]:
    """The winners are in the middle."""
    width, rows_a_place = min(20, context.width // 3), 2 if context.large else 1
    steps = []
    for place, sharing in enumerate(block.steps):
        marks = (emblem(number) for number in dict.fromkeys(each.emblem or 0 for each in sharing))
        names = shorten(context.say(listing((each.name for each in sharing), "commas")), width - 3)
        texts = [str(sharing[0].score), *[""] * (rows_a_place * (3 - place) - 1)]
        step = [(Span(text.center(width), f"bold night on {_METALS[place]}"),) for text in texts]
        rows = [centre(line(*marks, " ", Span(names, "bold")), width), *step]
        shown = blank_unless(context.time >= block.step_at(place), rows)
        steps.append([fit(row, width) for row in (*[BLANK] * (rows_a_place * place), *shown)])
    return grid([*steps[1:2], *steps[:1], *steps[2:]], len(_METALS), context.width, gap=0)


def _honours(block: Podium, context: PaintContext) -> list[Line]:
    width, say = context.card_width, context.say
    rows = [row for award in block.awards for row in _award(award, context)]
    if block.best_bluff:
        told = [row for text in block.best_bluff for row in prose(say(text), width - 4)]
        rows += box(say(msg("The best bluff")), told, width)
    if block.wins:
        wins = (line(context.name(each.seat), f" {each.wins}") for each in block.wins)
        rows += flow([(Span(say(block.wins_title), "dim"),), *wins], width)
    footnote = centred(say(block.footnote), context.width, "dim") if block.footnote else []
    return [*context.centred(rows, width), *footnote]


def _award(award: Award, context: PaintContext) -> list[Line]:
    title, ink = context.say(award.title), "bad" if award.booby else "good"
    words = line(Span(context.say(listing(award.seats)), "bold"), f", {context.say(award.why)}")
    if context.narrow:
        return wrap(line(Span(context.lead(title), ink), words), context.card_width)
    return wrap(words, context.card_width, (Span(f"{title:<13} ", ink),))
