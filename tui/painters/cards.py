"""The painters of a card, a flash card and a comparison."""

from games.protocol.blocks import Attempt, Card, Comparison, Face, FlashCard
from tui.layout import Variants
from tui.painters import card_shapes
from tui.painters.painter import PaintContext
from tui.painters.words import compared, marked, quote, remark
from tui.text import BLANK, Line, Span, blank_unless, centre, centred, line, shorten
from words.message import Text, msg


def card(block: Card, context: PaintContext) -> Variants:
    if block.colour and block.region == "private":
        return _own_playing_card(block, context)
    if block.colour:
        return _playing_card(block, Face(block.text, block.colour), context)
    inner, text = context.card_width - 4, context.say(block.text)
    words, source = centred(text, inner, "bold"), _footnote(block.footnote, context)
    if block.region == "private":
        variants = [context.private(block.title, [*words, *source])[0], *context.private(block.title, words)]
        if context.frame.status == "lobby":  # The settings and the invitation matter more.
            variants += [*context.private(block.title, [line(shorten(text.splitlines()[-1], inner))]), []]
        return variants
    title = centred(context.say(block.title), inner, "dim")
    roomy, least = [*title, BLANK, *words, BLANK, *source], [*title, *words, *source]
    return [
        context.centred(card_shapes.turning(rows, context.card_width, block.turns_at, context))
        for rows in (roomy, least)
    ]


def _own_playing_card(block: Card, context: PaintContext) -> Variants:
    """It has no colour, since green or red could be read from across the room."""
    label = Span(context.lead(context.private_label(block.title)), "secret", f"screen.hide({not context.hidden})")
    word = (
        Span(context.say(msg("hidden")), "dim")
        if context.hidden
        else Span(f"[{context.say(block.text).upper()}]", "bold")
    )
    row = centre(line(label, word), context.width)
    # Whoever is telling, answering or giving a reason must not lose sight of what they played.
    return [[row]] if context.frame.prompt else [[row], []]


def _playing_card(block: Card, face: Face, context: PaintContext) -> Variants:
    turned = context.time >= block.turns_at
    title = Span(context.say(block.title), "bold")
    said = remark(block.name or "", block.remark, turned, context)
    large = context.centred(card_shapes.small_card(face, block.turns_at, 3, context))
    in_a_row = line(card_shapes.chip(face if turned else None, context), " ", title)
    return [[centre((title,), context.width), *large, *said], [centre(in_a_row, context.width), *said]]


def flash_card(block: FlashCard, context: PaintContext) -> Variants:
    inner, time = context.card_width - 4, context.time
    chunks = [centred(chunk.text, inner, "bold") for chunk in block.chunks]
    if context.large and all(large := [context.big(chunk.text, "bold", width=inner) for chunk in block.chunks]):
        chunks = large
    words = centred(context.say(block.lead_in), inner, "dim")
    for chunk, rows in zip(block.chunks, chunks, strict=True):
        if time >= chunk.at:
            words = rows if time < chunk.until else []
    words = words + [BLANK] * (max(map(len, chunks)) - len(words))
    progress = " ".join("●" if time >= chunk.at else "○" for chunk in block.chunks)
    dots = centre((Span(progress[:inner], "dim"),), inner)
    ink = "accent" if block.name == context.frame.you else context.ink(block.name)
    heading = centred(context.say(block.title), context.width, ink)
    variants = [BLANK, *words, BLANK, dots], [*words, dots]
    return [[*heading, *context.centred(card_shapes.face_up(rows, context.card_width, context))] for rows in variants]


def comparison(block: Comparison, context: PaintContext) -> Variants:
    if block.region == "private":
        return _private_comparison(block, context)
    width, turned = context.card_width, context.time >= block.turns_at
    words = compared(block.attempts[0].pieces, width - 5) if block.attempts else centred(block.text, width - 4, "bold")
    source = _footnote(block.footnote, context)
    on_a_card = context.centred(card_shapes.turning([*words, *source], width, block.turns_at, context))
    bare = blank_unless(turned, context.centred([*words, *source], width - 4))
    everyone = [row for attempt in block.attempts for row in _attempt(attempt, turned, context)]
    # The card shows the first attempt already, so a small screen quotes only the others.
    others = [row for attempt in block.attempts[1:] for row in _attempt(attempt, turned, context)]
    if others:  # Straight after their words, the card's marks would seem to be theirs too.
        others += quote(block.attempts[0].name, msg("said"), BLANK, context)
    return [[*everyone, *on_a_card], [*others, *on_a_card], [*others, *bare]]


def _attempt(attempt: Attempt, turned: bool, context: PaintContext) -> list[Line]:
    """Until the card is turned, nothing hints at a change."""
    with_marks = quote(attempt.name, msg("said"), marked(attempt.pieces), context)
    plain = quote(attempt.name, msg("said"), line(attempt.text), context)
    return with_marks if turned else [*plain, *[BLANK] * (len(with_marks) - len(plain))]


def _private_comparison(block: Comparison, context: PaintContext) -> Variants:
    """It has no red or green, which could be read from across the room."""
    inner = context.card_width - 4
    rows = centred(block.text, inner, "bold")
    if block.attempts and block.attempts[0].matches:
        rows += centred("✓ " + context.say(msg("The same words.")), inner)
    elif block.attempts:
        rows = compared(block.attempts[0].pieces, inner - 1, coloured=False)
    with_source = context.private(block.title, [*rows, *_footnote(block.footnote, context)])
    return [with_source[0], *context.private(block.title, rows)]


def _footnote(text: Text, context: PaintContext) -> list[Line]:
    return centred(f"— {context.say(text)}", context.card_width - 4, "dim") if text else []
