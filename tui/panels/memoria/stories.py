"""Memoria Bluff's private hand, stories, votes and reveal."""

from functools import lru_cache

from games.memoria.panels import OwnCards, Scores, Story, StoryVerdict, Vote, Votes
from games.protocol.frames import Frame, SeatView
from tui.layout import Variants
from tui.panels.painter import ONLY_YOU, PaintContext, paints
from tui.panels.table import move_rows, stamp
from tui.text import BLANK, Line, Span, box, fit, flow, line, prose, shorten, unless_shown, wrap
from words.language import Language
from words.message import Message, msg

_CARDS = {"memory": (msg("MEMORIA"), "good-chip"), "bluff": (msg("BLUFF"), "bad-chip")}
_FACE_DOWN = Span("▒▒▒▒▒▒▒▒▒", "secret")


def _face_up(card: str, context: PaintContext) -> Span:
    name, ink = _CARDS[card]
    return Span(f" {context.say(name):^7} ", ink)


def _played(panel: OwnCards, frame: Frame) -> tuple[Message, str | None]:
    """What this seat has put face down for the story in hand."""
    story = frame.panel(Story)
    if frame.panel(StoryVerdict):
        return msg("Your hand"), None
    return (
        (msg("Your vote"), panel.vote) if story and story.speaker != frame.you else (msg("Your hand"), panel.committed)
    )


@paints(OwnCards, priority=55, secret=lambda panel, frame: _played(panel, frame)[1] is not None)
def hand(panel: OwnCards, context: PaintContext) -> Variants:
    title, played = _played(panel, context.frame)
    asked = context.frame.prompt
    if played is None and not (asked and asked.id == "commit"):
        return []
    # No colour here: green or red could be read from across the room.
    cards = [
        Span(f"[{label}]", "bold") if card == played else Span(f" {label} ", "dim" if played else "")
        for card, label in (("memory", context.say(msg("MEMORIA, true"))), ("bluff", context.say(msg("BLUFF, false"))))
    ]
    framed = context.private(title, [line(cards[0], "  ", cards[1])])[0]
    if played is None or asked is None:
        return [framed, []]
    # Whoever is telling, answering or giving a reason must not lose sight of what they played.
    chosen = Span(context.say(msg("hidden")), "dim", "h") if context.hidden else cards[played == "bluff"]
    return [framed, [line(Span(f"{context.say(ONLY_YOU)}: ", "secret", "h"), chosen)]]


@paints(Story, priority=90)
def story(panel: Story, context: PaintContext) -> Variants:
    if panel.text is None:
        return []
    told = prose(panel.text, context.width - 4)
    for exchange in panel.questions:
        asks = context.say(msg("asks: {text}", text=exchange.question))
        told += wrap(line(context.name(exchange.seat), Span(f" {asks}", "dim")), context.width - 4)
        told += wrap(line(context.name(panel.speaker), f": {exchange.answer or '…'}"), context.width - 4)
    title = context.say(msg("{name}'s story", name=panel.speaker))
    variants = [box(title, told, context.width, context.ink(panel.speaker) or "dim"), [(Span(title, "bold"),), *told]]
    return [variants[0], []] if context.frame.panel(StoryVerdict) else variants


def _vote(vote: Vote, context: PaintContext, face_up: bool) -> Line:
    card = _FACE_DOWN if vote.voted else Span(context.say(msg("[not yet]")), "dim")
    card = _face_up(vote.vote, context) if vote.vote and face_up else card
    return line(card, " ", Span(shorten(vote.seat, 8 if context.narrow else 12), context.ink(vote.seat)))


@paints(Votes, priority=70)
def votes(panel: Votes, context: PaintContext) -> Variants:
    rows = flow(
        (fit(_vote(vote, context, True), 18 if context.narrow else 23) for vote in panel.votes), context.width, 1
    )
    return [rows] if any(vote.vote for vote in panel.votes) else [rows, []]


def _flips(panel: StoryVerdict) -> int:
    return 0 if panel.votes_shown else len(panel.votes)


def _verdict_beats(panel: StoryVerdict) -> list[float]:
    flips = [0.9 + min(2.0, len(vote.reason) / 25) for vote in panel.votes[: _flips(panel)]]
    return [0.9, *flips, 1.2, *[0.5] * len(panel.moves)]


def _moves_shown(panel: StoryVerdict, context: PaintContext) -> int:
    return context.beat_of(panel) - _flips(panel) - 1


@paints(StoryVerdict, priority=100, beats=_verdict_beats)
def verdict(panel: StoryVerdict, context: PaintContext) -> Variants:
    beat, width = context.beat_of(panel), context.width
    turned = beat > _flips(panel)
    flipped = [(vote, panel.votes_shown or beat > at) for at, vote in enumerate(panel.votes)]
    cards = flow(
        (fit(_vote(vote, context, up), 18 if context.narrow else 23) for vote, up in flipped if not vote.reason),
        width,
        1,
    )
    explained: list[Line] = []
    for vote, up in flipped:
        if vote.reason:
            rows = wrap(line(_vote(vote, context, up), f": {vote.reason}"), width)
            explained += rows if up else [_vote(vote, context, False), *unless_shown(False, rows[1:])]
    whose = context.say(msg("{name}'s card", name=panel.speaker))
    own = line(_face_up(panel.truth, context) if turned else _FACE_DOWN, " ", Span(whose, "bold"))
    behind = wrap(line(own, f": {panel.reason}" if panel.reason else ""), width)
    behind = behind if turned else [own, *unless_shown(False, behind[1:])]
    large, small = (unless_shown(turned, rows) for rows in stamp(panel, context))
    moves = move_rows(panel.moves, _moves_shown(panel, context), context)
    table = [*explained, *cards, *behind]
    return [[*table, BLANK, *large, BLANK, *moves], [*table, *large, *moves], [*table, *small, *moves]]


@paints(Scores, priority=45)
def scores(panel: Scores, context: PaintContext) -> Variants:
    verdict = context.frame.panel(StoryVerdict)
    unannounced = (
        {move.seat: move.before for move in verdict.moves[max(0, _moves_shown(verdict, context)) :]} if verdict else {}
    )
    seats = (
        _score(
            seat,
            unannounced.get(seat.name, seat.score),
            seat.name == panel.speaker,
            context.ink(seat.name),
            context.narrow,
            context.language,
        )
        for seat in context.frame.seats
    )
    return [flow(seats, context.width, gap=2 if context.narrow else 4), []]


@lru_cache(maxsize=256)
def _score(seat: SeatView, score: int, speaking: bool, ink: str, narrow: bool, language: Language) -> Line:
    return line(
        Span("◆" if speaking else "▲", ink),
        Span(f" {shorten(seat.name, 8 if narrow else 14)} ", ink),
        Span(str(score), "bold"),
        Span(f" {language.say(seat.note)}".rstrip(), "dim"),
    )
