"""Panels that any game may show, and the pieces that games' painters share."""

from functools import lru_cache

from games.protocol.frames import SeatView
from games.protocol.panels import Chat, Coach, Ending, GuessTally, Move, Verdict
from tui.layout import Variants
from tui.panels.painter import PaintContext, emblem, paints, scores_so_far
from tui.text import (
    BLANK,
    Line,
    Span,
    blank_unless,
    box,
    centre,
    centred,
    fit,
    flow,
    grid,
    line,
    prose,
    shorten,
    spread,
    width_of,
    wrap,
)
from words.language import Language
from words.message import listing, msg, plural

_PODIUM = 3


@paints(Chat, priority=0)
def chat(panel: Chat, context: PaintContext) -> Variants:
    """It has a widget of its own."""
    return []


def seats(context: PaintContext) -> Variants:
    frame, scores, variants = context.frame, scores_so_far(context), []
    for longest, gap in ((16, 4), (6, 2)):
        chips = (
            _chip(seat, scores[seat.name], seat.name == frame.you, longest, context.language) for seat in frame.seats
        )
        variants.append(context.flowed(chips, gap))
    return [*variants, []]


@lru_cache(maxsize=512)
def _chip(seat: SeatView, score: int, yours: bool, longest: int, language: Language) -> Line:
    notes = "".join(f" {language.say(each)}" for each in (yours and msg("you"), seat.note) if each)
    mark = emblem(seat.emblem)
    return Span(f"{mark.text} {shorten(seat.name, longest)}", mark.ink), Span(notes, "dim"), Span(f" {score}", "bold")


@paints(Coach, priority=70)
def coach(panel: Coach, context: PaintContext) -> Variants:
    text = context.say(panel.text)
    boxed = box(context.say(msg("Practice")), prose(text, context.card_width - 4), context.card_width, "good")
    return [context.centred(boxed), prose(text, context.width, "good"), []]


@paints(GuessTally, priority=20)
def guesses(panel: GuessTally, context: PaintContext) -> Variants:
    told = [msg("You are watching."), *panel.sentences(), *([msg("Your guess is in.")] if panel.pending else [])]
    return [context.note(told), []]


def stamp(panel: Verdict, context: PaintContext) -> tuple[list[Line], list[Line]]:
    """The verdict in big letters, and on one line."""
    word, ink = panel.stamp
    small = centred(context.say(panel.headline).upper(), context.width, ink)
    return [*context.big(context.say(word), ink), *small], small


def move_rows(
    moves: tuple[Move, ...], shown: int, context: PaintContext, landings: dict[str, str] | None = None
) -> list[Line]:
    """Each move with its sum in words. Those after the first `shown` are blank for now."""
    names, width = [context.name(move.seat, 8 if context.narrow else 16) for move in moves], context.card_width
    column = max((width_of((name,)) for name in names), default=0) + (1 if context.narrow else 2)
    rows: list[Line] = []
    for at, (move, name) in enumerate(zip(moves, names, strict=True)):
        lead = fit((name,), column)
        why = Span(context.say(move.why), "good" if move.by > 0 else "bad" if move.by < 0 else "dim")
        landing = (landings or {}).get(move.seat)
        result = line(
            Span(f"  {move.before} → {move.after}", "bold"), Span(f"  {landing}" if landing else "", "accent")
        )
        *drawn, last = wrap((why,), width, lead)
        if width_of(line(last, result)) <= width:
            drawn.append(spread(last, result, width))
        else:
            drawn += [last, spread(BLANK, result, width)]
        rows += blank_unless(at < shown, drawn)
    return context.centred(rows, width)


def _ending_beats(panel: Ending) -> list[float]:
    return [*[0.5] * _PODIUM, *[0.6] * len(panel.awards), *[1.0] * len(panel.replay)]


@paints(Ending, priority=95, beats=_ending_beats)
def ending(panel: Ending, context: PaintContext) -> Variants:
    beat, width, say = context.beat_of(panel) - _PODIUM + 1, context.card_width, context.say
    small = blank_unless(beat >= 0, centred(say(panel.headline), context.width, "accent"))
    large = blank_unless(beat >= 0, context.big(say(panel.headline), "accent")) or small
    awards: list[Line] = []
    for at, award in enumerate(panel.awards):
        title, ink = say(award.title), "bad" if award.booby else "good"
        words = line(Span(say(listing(award.seats)), "bold"), f", {say(award.why)}")
        if context.narrow:
            rows = wrap(line(Span(context.lead(title), ink), words), width)
        else:
            rows = wrap(words, width, (Span(f"{title:<13} ", ink),))
        awards += blank_unless(beat > at, rows)
    replay = [
        row
        for at, text in enumerate(panel.replay)
        for row in blank_unless(beat > len(panel.awards) + at, prose(say(text), width - 4))
    ]
    replay = box(say(msg("The best bluff")), replay, width) if replay else []
    wins = (line(context.name(entry.seat), f" {entry.wins}") for entry in panel.night)
    games = plural("Wins in {count} game:", "Wins in {count} games:", panel.games)
    night = blank_unless(beat >= 0, flow([(Span(say(games), "dim"),), *wins], width))
    body = context.centred([*awards, *replay, *night], width)
    if panel.not_counted:
        body += blank_unless(beat >= 0, centred(say(panel.not_counted), context.width, "dim"))
    scores = [line(context.name(each.name, 12), Span(f" {each.score}", "bold")) for each in panel.placings]
    on_the_podium = sum(map(len, panel.podium))
    everyone, rest = (blank_unless(beat >= 0, context.flowed(some)) for some in (scores, scores[on_the_podium:]))
    podium = [*_podium(panel, context), *rest]
    return [
        [*large, BLANK, *podium, BLANK, *body],
        [*small, *podium, *body],
        [*large, *everyone, *body],
        [*small, *everyone, *body],
    ]


def _podium(panel: Ending, context: PaintContext) -> list[Line]:
    """The third comes up first."""
    width, tall, steps = min(20, context.width // 3), 2 if context.large else 1, []
    for place, sharing in enumerate(panel.podium):
        marks = (emblem(number) for number in dict.fromkeys(each.emblem or 0 for each in sharing))
        names = shorten(context.say(listing((each.name for each in sharing), "commas")), width - 3)
        ink = f"bold night on {('gold', 'silver', 'bronze')[place]}"
        block = [
            (Span(("" if row else str(sharing[0].score)).center(width), ink),) for row in range(tall * (3 - place))
        ]
        rows = [centre(line(*marks, " ", Span(names, "bold")), width), *block]
        shown = blank_unless(context.beat_of(panel) >= _PODIUM - 1 - place, rows)
        steps.append([fit(row, width) for row in (*[BLANK] * (tall * place), *shown)])
    return grid([*steps[1:2], *steps[:1], *steps[2:]], _PODIUM, context.width, gap=0)
