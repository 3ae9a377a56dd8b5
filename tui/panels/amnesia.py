"""Amnesia's die, readings, turns, private card and verdict."""

from rich.cells import cell_len

from games.amnesia.panels import SPACE_NAMES, Board, Call, CardVerdict, Deal, Phrase, Piece, Roll, Turn, Verifier
from tui.layout import Forms
from tui.lettering import big
from tui.panels.painter import Sight, paints
from tui.panels.table import move_rows, stamp
from tui.text import (
    BLANK,
    Line,
    Span,
    beside,
    box,
    centre,
    centred,
    fit,
    flow,
    line,
    prose,
    shorten,
    unless_shown,
    wrap,
)

_PIPS = {
    None: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_CALLS = {"pass": ("passes", "dim"), "challenge": ("CHALLENGES!", "bad"), "steal": ("STEALS!", "accent")}
_CARD_BEAT, _STAMP_BEAT, _MOVES_BEAT = 1, 2, 3


@paints(Deal, priority=50)
def deal(panel: Deal, sight: Sight) -> Forms:
    mine = next((roll for roll in panel.rolls if roll.seat == sight.frame.you), None)
    rolls = [_roll(roll, sight) for roll in panel.rolls]
    face = mine.face if mine else next((roll.face for roll in reversed(panel.rolls) if roll.face), None)
    die = box("", [(Span(row, "accent"),) for row in _PIPS[face]], 9, "bold")
    listed = [BLANK, *rolls] if len(rolls) <= 4 else flow([fit(roll, 32) for roll in rolls], sight.width - 12)
    return [beside(die, listed, 11 if sight.narrow else 12), flow(rolls, sight.width), []]


def _roll(roll: Roll, sight: Sight) -> Line:
    name = Span(shorten(roll.seat, 10), sight.ink(roll.seat))
    if roll.category is None:
        return line(name, Span(" …", "dim"))
    how = f" {roll.face} " if sight.narrow and roll.face else f" rolls {roll.face}: " if roll.face else " picks "
    return line(name, Span(how, "dim"), Span(roll.category, "bold"), Span(", hard" * (roll.level == 2), "bad"))


@paints(Phrase, priority=100)
def phrase(panel: Phrase, sight: Sight) -> Forms:
    beat, inner = sight.beat_of(panel), sight.width - 4
    yours = panel.seat == sight.frame.you
    whose = "YOUR" if yours else f"{panel.seat}'s"
    title = f"{whose} {'Long Shot' if panel.long_shot else 'phrase'}{', once more' * (panel.time > 1)}"
    chunks = [centred(chunk, inner, "bold") for chunk in panel.chunks]
    for_the_sofa = sight.large and sight.frame.you is None and not sight.look.ascii
    if for_the_sofa and all(large := [big(chunk, inner, "bold") for chunk in panel.chunks]):
        chunks = large
    if beat == 0:
        words = centred("This one is yours…" if yours else "Listen…", inner, "accent" if yours else "dim")
    else:
        words = chunks[beat - 1] if beat <= len(chunks) else []
    words = words + [BLANK] * (max(map(len, chunks)) - len(words))
    dots = centre((Span(" ".join("●" if at < beat else "○" for at in range(len(chunks)))[:inner], "dim"),), inner)
    ink = "accent" if yours else sight.ink(panel.seat) or "dim"
    return [box(title, rows, sight.width, ink) for rows in ([BLANK, *words, BLANK, dots], [*words, dots])]


def _lead(name: str, verb: str, sight: Sight) -> Line:
    label = line(Span(shorten(name, 10), sight.ink(name)), Span(f" {verb}", "dim"))
    return line(label, " ") if sight.narrow else fit(label, 18)


def _said(lead: Line, words: Line, sight: Sight) -> list[Line]:
    return wrap(line(lead, words), sight.width) if sight.narrow else wrap(words, sight.width, lead)


def _calls(calls: tuple[Call, ...], sight: Sight) -> list[Line]:
    made = (
        line(sight.name(each.seat), " ", Span(*_CALLS.get(each.call or "", ("is deciding…", "dim")))) for each in calls
    )
    return flow(made, sight.width, gap=3)


@paints(Turn, priority=80)
def turn(panel: Turn, sight: Sight) -> Forms:
    title = line(
        Span(f"{panel.speaker}'s {'LONG SHOT' if panel.long_shot else 'turn'}", "bold"),
        Span(f" · {panel.category}" * (not panel.long_shot), "dim"),
        Span(f" · {panel.verifier or 'the server'} holds the card", "dim"),
    )
    rows: list[Line] = []
    if panel.given:
        words = Span(f"“{panel.said}”", "bold") if panel.said else Span("it aloud", "dim")
        rows += _said(_lead(panel.speaker, "says", sight), (words,), sight)
    calls = _calls(panel.calls, sight)
    stolen = []
    if panel.thief and panel.stolen:
        stolen = _said(_lead(panel.thief, "thinks", sight), (Span(f"“{panel.stolen}”", "bold"),), sight)
    loud = _calls(tuple(call for call in panel.calls if call.call in ("challenge", "steal")), sight)
    return [[*wrap(title, sight.width), *rows, *calls, *stolen], [*rows, *(stolen or loud)] or [title]]


def _aligned(pieces: tuple[Piece, ...], width: int, ink: str = "") -> list[tuple[Line, Line]]:
    """The card above the repeat, word over word, with each change in brackets."""
    rows: list[tuple[Line, Line]] = []
    used = width
    for piece in pieces:
        gap = " " * (piece.card.endswith(" ") or piece.said.endswith(" "))
        card, said = shorten(piece.card.strip(), width - 3), shorten(piece.said.strip(), width - 3)
        above, below = Span(card, ink), Span(said)
        if not piece.same:
            above, below = Span(f" {card} " if card else "", "good-chip"), Span(f"[{said or '…'}]", "bad-chip")
        size = max(cell_len(above.text), cell_len(below.text))
        if used + size > width:
            rows.append((BLANK, BLANK))
            used = 0
        rows[-1] = line(rows[-1][0], fit((above,), size), gap), line(rows[-1][1], fit((below,), size), gap)
        used += size + len(gap)
    return rows


def _marked(pieces: tuple[Piece, ...]) -> Line:
    return tuple(
        span
        for piece in pieces
        for span in (
            (Span(piece.said),)
            if piece.same
            else (
                Span(f"[{piece.said.strip() or '…'}]", "bad-chip"),
                Span(" " * (piece.said + piece.card).endswith(" ")),
            )
        )
    )


@paints(Verifier, priority=90, secret=lambda panel: True)
def verifier(panel: Verifier, sight: Sight) -> Forms:
    width, pieces = sight.width - 4, panel.stolen if _judging_steal(sight) else panel.said
    rows = prose(panel.text, width, "bold")
    if not all(piece.same for piece in pieces):
        rows = []
        for card, said in _aligned(pieces, width - 1, "bold"):
            changes = tuple(span if span.ink else Span(" " * cell_len(span.text)) for span in said)
            rows += [card, changes] if any(span.ink for span in changes) else [card]
    elif pieces:
        rows.append((Span("✓ The same words.", "good"),))
    source = prose(f"— {panel.reference}", width, "dim") if panel.reference else []
    title = f"{panel.seat}'s card"
    return [sight.private(title, [*rows, *source])[0], *sight.private(title, rows)]


def _judging_steal(sight: Sight) -> bool:
    return sight.frame.prompt is not None and sight.frame.prompt.id == "judge_steal"


def _verdict_beats(panel: CardVerdict) -> list[float]:
    return [1.3, 1.1, 0.7, *(0.25 for move in panel.moves for _ in range(abs(move.by) + 1))]


def moves_shown(panel: CardVerdict, beat: int) -> list[int]:
    """How many spaces each pawn has hopped by this beat: -1 until its move is announced."""
    hopped, at = [], _MOVES_BEAT
    for move in panel.moves:
        hopped.append(max(-1, min(abs(move.by), beat - at)))
        at += abs(move.by) + 1
    return hopped


@paints(CardVerdict, priority=100, beats=_verdict_beats)
def verdict(panel: CardVerdict, sight: Sight) -> Forms:
    beat = sight.beat_of(panel)
    cards = _cards(panel, sight, beat >= _CARD_BEAT)
    credit = f"written by {panel.author}" if panel.author else panel.reference
    lead = line(" " * (0 if sight.narrow else 18))
    source = unless_shown(beat >= _CARD_BEAT, prose(f"— {credit}", sight.width, "dim", lead)) if credit else []
    word, ink = ("EXACT!", "good") if panel.exact else ("MISSED!" if panel.long_shot else "BLUFF!", "bad")
    large, small = (
        unless_shown(beat >= _STAMP_BEAT, rows) for rows in stamp("BLANK!" if panel.blank else word, panel, ink, sight)
    )
    shown = sum(steps >= 0 for steps in moves_shown(panel, beat))
    moves = move_rows(panel.moves, shown, sight, _landings(panel, sight))
    calls = _calls(panel.calls, sight)
    return [
        [*cards, *source, *calls, BLANK, *large, BLANK, *moves],
        [*cards, *source, *large, *moves],
        [*cards, *source, *small, *moves],
        [*cards, *(source if panel.author else []), *small, *moves],
    ]


def _cards(panel: CardVerdict, sight: Sight, turned: bool) -> list[Line]:
    """The card against the repeat and the steal. Until it is turned, nothing hints at a change."""
    card, speaker = _lead("The card", "", sight), _lead(panel.speaker, "said", sight)
    if panel.said and not sight.narrow:
        pairs = _aligned(panel.said, sight.width - 19, "bold")
        rows = [row for above, below in pairs for row in (line(card, above), line(speaker, below))]
    else:
        rows = _said(card, (Span(panel.card, "bold"),), sight)
        rows += _said(speaker, _marked(panel.said), sight) if panel.said else []
    if panel.thief and panel.stolen:
        rows += _said(_lead(panel.thief, "stole", sight), _marked(panel.stolen), sight)
    if turned:
        return rows
    covered = [line(card, Span("▒" * min(sight.width - 19, 40), "secret"))]
    if panel.said:
        covered += _said(speaker, line(" ".join("".join(piece.said for piece in panel.said).split())), sight)
    return (covered + [BLANK] * len(rows))[: len(rows)]


def _landings(panel: CardVerdict, sight: Sight) -> dict[str, str]:
    board = sight.frame.panel(Board)
    spaces = board.spaces if board else ()
    landed = {move.seat: spaces[min(move.after, len(spaces) - 1)] for move in panel.moves if move.by and move.after > 0}
    return {seat: "HOME!" if space == "centre" else SPACE_NAMES.get(space, "") for seat, space in landed.items()}
