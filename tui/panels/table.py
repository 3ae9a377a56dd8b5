"""Panels that any game may show, and the pieces that games' painters share."""

from games.protocol.panels import Chat, ChatLine, Coach, Ending, GuessTally, Move, NewsLine, Verdict
from tui.layout import Variants
from tui.lettering import big
from tui.panels.painter import PaintContext, paints
from tui.text import (
    BLANK,
    Line,
    Span,
    box,
    centred,
    fit,
    flow,
    line,
    prose,
    shorten,
    spread,
    unless_shown,
    width_of,
    wrap,
)
from words.message import listing, msg, plural


@paints(Chat, priority=0)
def chat(panel: Chat, context: PaintContext) -> Variants:
    """The stage draws the chat itself, next to where it is typed."""
    return []


def chat_rows(panel: Chat, context: PaintContext, width: int, most: int, since: int = 0) -> list[Line]:
    """As many of the newest lines as fit whole in `most` rows, or else the beginning of the last."""
    said = [_said(entry, context) for entry in panel.in_order()[-most:] if entry.id > since]
    said += [line(Span(context.say(msg("held until the verdict:")) + " ", "secret"), text) for text in panel.held]
    rows: list[Line] = []
    for entry in reversed(said):
        wrapped = wrap(entry, width)
        if len(rows) + len(wrapped) > most:
            return rows or [*wrapped[: most - 1], fit(line(wrapped[most - 1], " ", wrapped[most]), width)]
        rows = wrapped + rows
    return rows


def _said(entry: ChatLine | NewsLine, context: PaintContext) -> Line:
    if isinstance(entry, ChatLine):
        return line(context.name(entry.seat), Span(": ", "dim"), entry.text)
    return (Span(context.say(entry.text), "dim"),)


@paints(Coach, priority=70)
def coach(panel: Coach, context: PaintContext) -> Variants:
    text = context.say(panel.text)
    boxed = box(context.say(msg("Practice")), prose(text, context.width - 4), context.width, "good")
    return [boxed, prose(text, context.width, "good"), []]


@paints(GuessTally, priority=20)
def guesses(panel: GuessTally, context: PaintContext) -> Variants:
    told = [msg("You are watching."), *panel.sentences(), *([msg("Your guess is in.")] if panel.pending else [])]
    rows = prose(" ".join(map(context.say, told)), context.width, "dim")
    invite = line(Span(context.say(msg("Join in with")) + "  ", "dim"), Span(context.frame.invite or "", "accent"))
    return [[*rows, invite], rows, []] if context.frame.status != "lobby" and context.large else [rows, []]


def stamp(panel: Verdict, context: PaintContext) -> tuple[list[Line], list[Line]]:
    """The verdict in big letters, and on one line."""
    word, ink = panel.stamp
    small = centred(context.say(panel.headline).upper(), context.width, ink)
    return [*([] if context.look.ascii else big(context.say(word), context.width, ink)), *small], small


def move_rows(
    moves: tuple[Move, ...], shown: int, context: PaintContext, landings: dict[str, str] | None = None
) -> list[Line]:
    """Each move with its sum in words. Those after the first `shown` are blank for now."""
    column = min(8 if context.narrow else 16, max((width_of(line(move.seat)) for move in moves), default=0))
    rows: list[Line] = []
    for at, move in enumerate(moves):
        name = shorten(move.seat, column)
        lead = line(Span(name, context.ink(move.seat)), " " * (column + 2 - context.narrow - width_of(line(name))))
        why = Span(context.say(move.why), "good" if move.by > 0 else "bad" if move.by < 0 else "dim")
        landing = (landings or {}).get(move.seat)
        result = line(
            Span(f"  {move.before} → {move.after}", "bold"), Span(f"  {landing}" if landing else "", "accent")
        )
        if width_of(line(lead, why, result)) <= context.width:
            drawn = [spread(line(lead, why), result, min(context.width, max(66, width_of(line(lead, why, result)))))]
        else:
            *drawn, last = wrap((why,), context.width, lead)
            fits = width_of(line(last, result)) <= context.width
            drawn += [line(last, result)] if fits else [last, line(" " * (width_of(lead) - 2), result)]
        rows += unless_shown(at < shown, drawn)
    return rows


def _ending_beats(panel: Ending) -> list[float]:
    return [1.0, *[0.6] * len(panel.awards), *[1.0] * len(panel.replay)]


@paints(Ending, priority=95, beats=_ending_beats)
def ending(panel: Ending, context: PaintContext) -> Variants:
    beat, width, say = context.beat_of(panel), context.width, context.say
    small = centred(say(panel.headline), width, "accent")
    large = [] if context.look.ascii else big(say(panel.headline), width, "accent")
    awards: list[Line] = []
    for at, award in enumerate(panel.awards):
        title = Span(
            f"{say(award.title)}: " if context.narrow else f"{say(award.title):<13} ", "bad" if award.booby else "good"
        )
        words = line(Span(say(listing(award.seats)), "bold"), f", {say(award.why)}")
        awards += unless_shown(
            beat > at, wrap(line(title, words), width) if context.narrow else wrap(words, width, (title,))
        )
    replay = [
        row
        for at, text in enumerate(panel.replay)
        for row in unless_shown(beat > len(panel.awards) + at, prose(say(text), width - 4))
    ]
    replay = box(say(msg("The best bluff")), replay, width) if replay else []
    wins = (line(context.name(entry.seat), f" {entry.wins}") for entry in panel.night)
    games = plural("Wins in {count} game:", "Wins in {count} games:", panel.games)
    night = flow([(Span(say(games), "dim"),), *wins], width)
    if context.frame.album and not context.hidden and not context.narrow:
        night += flow([(Span(say(msg("The album")), "dim"),), (Span(context.frame.album, "accent"),)], width)
    body = [*awards, *replay, *night]
    airy = [*(large or small), BLANK, *awards, *([BLANK] if awards else []), *replay, *night]
    return [airy, [*(large or small), *body], [*small, *body]]
