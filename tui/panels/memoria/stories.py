"""Memoria Bluff's private hand, stories, votes and reveal."""

from games.memoria.panels import OwnCards, Story, StoryVerdict, Vote, Votes
from games.protocol.frames import Frame
from tui.layout import Variants
from tui.panels import cards
from tui.panels.painter import FINISHED, PaintContext, paints
from tui.panels.table import move_rows, stamp
from tui.text import BLANK, Line, Span, blank_unless, box, centre, fit, grid, line, prose, wrap
from words.message import Message, msg

_CARDS = {"memory": ("●", msg("MEMORIA"), "green"), "bluff": ("✗", msg("BLUFF"), "red")}
_CARD_WIDTH = 13


def _name_of(card: str, context: PaintContext) -> str:
    return f"{_CARDS[card][0]} {context.say(_CARDS[card][1])}"


def _chip(card: str | None, context: PaintContext) -> Span:
    """A card in one row. None is face down."""
    if card is None:
        return Span("░" * 11, "back")
    return Span(f" {_name_of(card, context):^9} ", f"bold white on {_CARDS[card][2]}")


def _card(card: str, beat: int, height: int, context: PaintContext) -> list[Line]:
    width, padding = _CARD_WIDTH + 2 * (height - 1), [BLANK] * (height // 2)
    name = centre(line(_name_of(card, context)), width - 4)
    return cards.turning([*padding, name, *padding], width, beat, context, _CARDS[card][2])


def _played(panel: OwnCards, frame: Frame) -> tuple[Message, str | None]:
    """What this seat has put face down for the story in hand."""
    story = frame.panel(Story)
    if frame.panel(StoryVerdict):
        return msg("Your hand"), None
    if story and story.speaker != frame.you:
        return msg("Your vote"), panel.vote
    return msg("Your hand"), panel.committed


@paints(OwnCards, priority=55, secret=lambda panel, frame: _played(panel, frame)[1] is not None)
def hand(panel: OwnCards, context: PaintContext) -> Variants:
    title, played = _played(panel, context.frame)
    if played is None:
        return []
    # No colour here: green or red could be read from across the room.
    label = msg("MEMORIA, true") if played == "memory" else msg("BLUFF, false")
    chosen = Span(context.say(msg("hidden")), "dim") if context.hidden else Span(f"[{context.say(label)}]", "bold")
    lead = context.private_label(title)
    row = centre(line(Span(context.lead(lead), "secret", f"screen.hide({not context.hidden})"), chosen), context.width)
    # Whoever is telling, answering or giving a reason must not lose sight of what they played.
    return [[row]] if context.frame.prompt else [[row], []]


@paints(Story, priority=90)
def story(panel: Story, context: PaintContext) -> Variants:
    revealed = context.frame.panel(StoryVerdict) is not None
    if panel.text is None or (revealed and not context.large):
        return []
    title, ink = context.say(msg("{name}'s story", name=panel.speaker)), context.ink(panel.speaker) or "edge"

    def told(width: int) -> list[Line]:
        rows = prose(panel.text or "", width)
        for exchange in panel.questions:
            asks = context.say(msg("asks: {text}", text=exchange.question))
            rows += wrap(line(context.name(exchange.seat), Span(f" {asks}", "dim")), width)
            rows += wrap(line(context.name(panel.speaker), f": {exchange.answer or '…'}"), width)
        return rows

    width = min(context.width, 88)
    boxed = context.centred(box(title, told(width - 4), width, ink))
    return [boxed, [] if revealed else [(Span(title, "bold"),), *told(context.width - 1)]]


def _vote_rows(votes: list[tuple[Vote, bool]], context: PaintContext) -> list[list[Line]]:
    """As cards with names beneath, and as chips. Each vote comes with whether it is face up."""
    drawn, chips = [], []
    for vote, face_up in votes:
        name, shown = context.name(vote.seat, _CARD_WIDTH - 3), vote.vote if face_up else None
        waiting = Span(context.say(msg("[not yet]")), "dim")
        if vote.voted:
            card = _card(shown or "memory", FINISHED if shown else 0, 1, context)
        else:
            card = box("", [(waiting,)], _CARD_WIDTH)
        drawn.append([*card, fit(centre((name,), _CARD_WIDTH), _CARD_WIDTH)])
        chip = _chip(shown, context) if vote.voted else waiting
        chips.append(fit(line(chip, " ", name), 19 if context.narrow else 25))
    across = (context.width + 1) // (_CARD_WIDTH + 1)
    return [grid(drawn, across, context.width), context.flowed(chips, gap=1)]


@paints(Votes, priority=70)
def votes(panel: Votes, context: PaintContext) -> Variants:
    variants = _vote_rows([(vote, True) for vote in panel.votes], context)
    return variants if any(vote.vote for vote in panel.votes) else [*variants, []]


def _flips(panel: StoryVerdict) -> int:
    return 0 if panel.votes_shown else len(panel.votes)


def _verdict_beats(panel: StoryVerdict) -> list[float]:
    flips = [0.9 + min(2.0, len(vote.reason) / 25) for vote in panel.votes[: _flips(panel)]]
    return [0.9, *flips, *cards.TURNING, 1.0, *[0.5] * len(panel.moves)]


def _moves_made(panel: StoryVerdict, beat: int) -> list[int]:
    shown = beat - _flips(panel) - len(cards.TURNING) - 1
    return [move.by if at < shown else -1 for at, move in enumerate(panel.moves)]


@paints(StoryVerdict, priority=100, beats=_verdict_beats, moves_made=_moves_made)
def verdict(panel: StoryVerdict, context: PaintContext) -> Variants:
    beat, width = context.beat_of(panel), context.card_width
    turn = beat - _flips(panel)
    turned = turn > len(cards.TURNING)
    flipped = [(vote, panel.votes_shown or beat > at) for at, vote in enumerate(panel.votes)]
    as_cards, as_chips = _vote_rows(flipped, context)
    said = [(vote.seat, vote.reason, up) for vote, up in flipped] + [(panel.speaker, panel.reason, turned)]
    reasons = [
        centre(row, context.width)
        for name, reason, shown in said
        if reason
        for row in blank_unless(shown, wrap(line(context.name(name, 10), f": {reason}"), width))
    ]
    whose = Span(context.say(msg("{name}'s card", name=panel.speaker)), "bold")
    own = [centre(line(_chip(panel.truth if turned else None, context), " ", whose), context.width)]
    large, small = (blank_unless(turned, rows) for rows in stamp(panel, context))
    big_card = [centre((whose,), context.width), *context.centred(_card(panel.truth, turn, 3, context))]
    moves = move_rows(panel.moves, sum(made >= 0 for made in _moves_made(panel, beat)), context)
    return [
        [*as_cards, BLANK, *big_card, *large, *reasons, BLANK, *moves],
        [*as_cards, *big_card, *small, *reasons, *moves],
        [*as_chips, *big_card, *small, *reasons, *moves],
        [*as_chips, *own, *small, *reasons, *moves],
    ]
