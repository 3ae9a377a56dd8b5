"""The die, the readings, a turn, and the verifier's private card."""

from rich.cells import cell_len

from games.amnesia.panels import Deal, NoNotes, OpenCard, Phrase, Roll, TurnView, Verifier
from tui.layout import Variants
from tui.lettering import big
from tui.panels.amnesia.words import aligned, called, lead_in, quote
from tui.panels.painter import PaintContext, paints
from tui.text import BLANK, Line, Span, beside, box, centre, centred, fit, flow, line, prose, shorten
from words.message import msg

_PIPS = {
    None: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


@paints(Deal, priority=50)
def deal(panel: Deal, context: PaintContext) -> Variants:
    mine = next((roll for roll in panel.rolls if roll.seat == context.frame.you), None)
    rolls = [_roll(roll, context) for roll in panel.rolls]
    face = mine.face if mine else next((roll.face for roll in reversed(panel.rolls) if roll.face), None)
    die = box("", [(Span(row, "accent"),) for row in _PIPS[face]], 9, "bold")
    column = min(32, context.width - 12)
    listed = [BLANK, *rolls] if len(rolls) <= 4 else flow([fit(roll, column) for roll in rolls], context.width - 12)
    return [beside(die, listed, 11 if context.narrow else 12), flow(rolls, context.width), []]


def _roll(roll: Roll, context: PaintContext) -> Line:
    name = Span(shorten(roll.seat, 10), context.ink(roll.seat))
    if roll.category is None:
        return line(name, Span(" …", "dim"))
    say = context.say
    how = (
        msg("picks")
        if roll.face is None
        else str(roll.face)
        if context.narrow
        else msg("rolls {face}:", face=roll.face)
    )
    level = ", " + say(msg("hard")) if roll.level == 2 else ""
    return line(name, Span(f" {say(how)} ", "dim"), Span(say(roll.category), "bold"), Span(level, "bad"))


@paints(Phrase, priority=100)
def phrase(panel: Phrase, context: PaintContext) -> Variants:
    beat, inner = context.beat_of(panel), context.width - 4
    yours = panel.seat == context.frame.you
    mine = msg("YOUR Long Shot") if panel.long_shot else msg("YOUR phrase")
    title = context.say(panel.title(mine if yours else None))
    chunks = [centred(chunk, inner, "bold") for chunk in panel.chunks]
    for_the_sofa = context.large and context.frame.you is None and not context.look.ascii
    if for_the_sofa and all(large := [big(chunk, inner, "bold") for chunk in panel.chunks]):
        chunks = large
    if beat == 0:
        lead = msg("This one is yours…") if yours else msg("Listen…")
        words = centred(context.say(lead), inner, "accent" if yours else "dim")
    else:
        words = chunks[beat - 1] if beat <= len(chunks) else []
    words = words + [BLANK] * (max(map(len, chunks)) - len(words))
    dots = centre((Span(" ".join("●" if at < beat else "○" for at in range(len(chunks)))[:inner], "dim"),), inner)
    ink = "accent" if yours else context.ink(panel.seat) or "dim"
    return [box(title, rows, context.width, ink) for rows in ([BLANK, *words, BLANK, dots], [*words, dots])]


@paints(NoNotes, priority=60)
def no_notes(panel: NoNotes, context: PaintContext) -> Variants:
    return [centred(" ".join(map(context.say, panel.sentences())), context.width, "dim")]


@paints(OpenCard, priority=90)
def open_card(panel: OpenCard, context: PaintContext) -> Variants:
    title = context.say(msg("{name}'s card", name=panel.seat))
    return [box(title, prose(panel.text, context.width - 4, "bold"), context.width, "accent")]


@paints(TurnView, priority=80)
def turn(panel: TurnView, context: PaintContext) -> Variants:
    say = context.say
    whose = msg("{name}'s LONG SHOT") if panel.long_shot else msg("{name}'s turn · {category}")
    title = say(whose.filled(name=panel.speaker, category=panel.category))
    inner = context.width - 4
    if panel.said:
        words = centred(f"“{panel.said}”", inner, "bold")
    else:
        given = msg("nothing at all") if panel.blank else msg("said aloud")
        words = centred(say(given if panel.given else msg("remembering…")), inner, "dim")
    stolen = []
    if panel.thief and panel.stolen:
        stolen = quote(lead_in(panel.thief, msg("thinks"), context), (Span(f"“{panel.stolen}”", "bold"),), context)
    holder = line(context.name(panel.holder), Span(" " + say(msg("holds the card")), "dim"))
    calls = flow([holder, *called(panel.calls, context)], context.width, gap=3)
    loud = flow(
        called(tuple(call for call in panel.calls if call.call in ("challenge", "steal")), context), context.width
    )
    ink = context.ink(panel.speaker) or "dim"
    quoted = (
        quote(lead_in(panel.speaker, msg("says"), context), line(panel.said), context) if panel.said else [line(title)]
    )
    return [
        [*box(title, [BLANK, *words, BLANK], context.width, ink), *calls, *stolen],
        [*box(title, words, context.width, ink), *calls, *stolen],
        [*quoted, *(stolen or loud)],
    ]


@paints(Verifier, priority=90, secret=lambda panel, frame: True)
def verifier(panel: Verifier, context: PaintContext) -> Variants:
    """It has no red or green, which could be read from across the room."""
    width, asked = context.width - 4, context.frame.prompt
    pieces = panel.stolen if asked and asked.id == "judge_steal" else panel.said
    rows = prose(panel.text, width, "bold")
    if not all(piece.same for piece in pieces):
        rows = []
        for card, said in aligned(pieces, width - 1):
            changes = tuple(Span(span.text if span.ink else " " * cell_len(span.text)) for span in said)
            rows.append(tuple(Span(span.text, "bold") for span in card))
            rows += [changes] if any(span.ink for span in said) else []
    elif pieces:
        rows.append(line("✓ ", context.say(msg("The same words."))))
    source = prose(f"— {panel.reference}", width, "dim") if panel.reference else []
    title = msg("{name}'s card", name=panel.seat)
    return [context.private(title, [*rows, *source])[0], *context.private(title, rows)]
