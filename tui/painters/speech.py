"""The painters of a speech, of calls, and of a note."""

from games.protocol.blocks import Call, Calls, Note, Speech
from tui.layout import Variants
from tui.painters.painter import INKS, PaintContext
from tui.painters.words import quote
from tui.text import BLANK, Line, Span, box, centred, line, prose, wrap
from words.message import msg

_WIDEST_STORY = 88


def speech(block: Speech, context: PaintContext) -> Variants:
    title = " · ".join(map(context.say, filter(None, (block.title, block.topic))))
    ink = context.ink(block.name) or "edge"
    if block.long:
        return _long_speech(block, title, ink, context)
    inner = context.card_width - 4
    if block.text:
        words = centred(f"“{block.text}”", inner, "bold")
        least = quote(block.name, msg("says"), line(block.text), context)
    else:
        words = centred(context.say(block.instead or msg("thinking…")), inner, "dim")
        least = centred(title, context.width)
    boxed = (context.centred(box(title, rows, context.card_width, ink)) for rows in ([BLANK, *words, BLANK], words))
    return [*boxed, least]


def _long_speech(block: Speech, title: str, ink: str, context: PaintContext) -> Variants:
    if block.text is None or (context.has_verdict and not context.large):
        return []

    def told(width: int) -> list[Line]:
        rows = prose(block.text or "", width)
        for reply in block.replies:
            asks = context.say(msg("asks: {text}", text=reply.question))
            rows += wrap(line(context.name(reply.name), Span(f" {asks}", "dim")), width)
            rows += wrap(line(context.name(block.name), f": {reply.answer or '…'}"), width)
        return rows

    width = min(context.width, _WIDEST_STORY)
    boxed = context.centred(box(title, told(width - 4), width, ink))
    return [boxed, [] if context.has_verdict else [(Span(title, "bold"),), *told(context.width - 1)]]


def calls(block: Calls, context: PaintContext) -> Variants:
    """A small screen shows only those that change something, and at a verdict it may show none."""
    everyone = context.flowed((_call(call, context) for call in block.calls), gap=3)
    loud = context.flowed(_call(call, context) for call in block.calls if call.tone != "plain")
    return [everyone, [] if context.has_verdict else loud]


def _call(call: Call, context: PaintContext) -> Line:
    return line(context.emblem(call.name), " ", Span(context.say(call.text), INKS[call.tone]))


def note(block: Note, context: PaintContext) -> Variants:
    text = context.say(block.text)
    if block.kind == "notice":
        return [centred(text, context.width, "accent")]
    if block.kind == "aside":
        return [centred(text, context.width, "dim"), []]
    boxed = box(context.say(msg("Practice")), prose(text, context.card_width - 4), context.card_width, "good")
    return [context.centred(boxed), prose(text, context.width, "good"), []]
