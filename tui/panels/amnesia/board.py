"""Amnesia's board: a triangle where there is room, lanes where there is not."""

from functools import lru_cache
from typing import NamedTuple

from games.amnesia.panels import SPACE_NAMES, Board, CardVerdict, PawnView
from tui.layout import Variants
from tui.panels.amnesia.verdict import moves_shown
from tui.panels.painter import PaintContext, paints
from tui.text import BLANK, Line, Span, centre, fit, flow, line, shorten, width_of
from words.language import Language
from words.message import NOTHING, Text, msg

_INKS = {
    "memory": "seat1",
    "long_shot": "seat0",
    "choice": "seat4",
    "bluff": "seat7",
    "steal": "seat5",
    "centre": "good",
}
_SHORT: dict[str, Text] = {
    "start": msg("GO"),
    "memory": msg("MEM"),
    "long_shot": msg("LONG"),
    "choice": msg("PICK"),
    "bluff": msg("BLUF"),
    "steal": msg("STEAL"),
    "centre": "◆",
}

# Each space's column and level: along the base, up to the top, down the left side, and into the centre.
_PLACES = (
    *((0, 4), (16, 4), (32, 4), (48, 4)),
    *((64, 4), (56, 3), (48, 2), (40, 1)),
    *((32, 0), (24, 1), (16, 2), (8, 3)),
    (32, 3),
)
_CELL = 15
_TEXT_ONLY, _YOU = msg("txt"), msg("you")


class _Pawn(NamedTuple):
    name: str
    ink: str
    space: int
    note: str
    away: bool

    @property
    def figure(self) -> str:
        return "▽" if self.space < 0 else "▲"


@paints(Board, priority=40)
def board(panel: Board, context: PaintContext) -> Variants:
    pawns = [_pawn(pawn, context) for pawn in panel.pawns]
    room = max(8, context.width // max(1, len(pawns)) - 6)
    strip = flow(
        (line(Span(pawn.figure + shorten(pawn.name, room), pawn.ink), f" {pawn.space}") for pawn in pawns),
        context.width,
    )
    variants = [_lanes(panel, pawns, context), strip, []]
    return [_triangle(panel, pawns, context), *variants] if context.large else variants


def _pawn(pawn: PawnView, context: PaintContext) -> _Pawn:
    space = pawn.space
    if verdict := context.frame.panel(CardVerdict):
        for move, steps in zip(verdict.moves, moves_shown(verdict, context.beat_of(verdict)), strict=True):
            if move.seat in pawn.seats:
                space = move.before + max(0, steps) * (1 if move.by > 0 else -1)
    members = [seat for seat in context.frame.seats if seat.name in pawn.seats]
    away = all(seat.away or seat.idle for seat in members)
    if away or all(seat.text_only and not seat.away for seat in members):
        note = members[0].note if away else _TEXT_ONLY
    else:
        note = _YOU if context.frame.you in pawn.seats else NOTHING
    return _Pawn("+".join(pawn.seats), context.ink(pawn.seats[0]), space, context.say(note), away)


def _label(pawn: _Pawn, width: int) -> Line:
    note = f" {pawn.note}" if pawn.note else ""
    name = Span(shorten(pawn.name, width - 1 - len(note)), pawn.ink)
    return fit((name, Span(note, "bad" if pawn.away else "dim")), width)


def _lanes(panel: Board, pawns: list[_Pawn], context: PaintContext) -> list[Line]:
    names, sizes, heading = _lane_plan(panel.spaces, context.width, context.language)
    return [heading, *(_lane(pawn, names, sizes) for pawn in pawns)]


@lru_cache(maxsize=64)
def _lane_plan(spaces: tuple[str, ...], width: int, language: Language) -> tuple[int, tuple[int, ...], Line]:
    """The room for names, the width of each space, and the row that labels them."""
    count = len(spaces)
    cell = 5 if width >= 13 + 5 * count else 3 if width >= 14 + 3 * count else 2
    names, sizes = min(20, width - cell * count - 3), (cell,) * count
    if cell == 5 and names < 14:  # START and the centre need less room than a labelled space.
        names, sizes = names + 4, (3, *sizes[1:-1], 3)
    labels = (
        Span(language.say(_SHORT.get(kind, ""))[: size if cell == 5 else 1].center(size), _INKS.get(kind, "dim"))
        for kind, size in zip(spaces, sizes, strict=True)
    )
    return names, sizes, line(" " * names, *labels)


@lru_cache(maxsize=512)
def _lane(pawn: _Pawn, names: int, sizes: tuple[int, ...]) -> Line:
    here = max(0, min(pawn.space, len(sizes) - 1))
    left, _, right = pawn.figure.center(sizes[here]).partition(pawn.figure)
    trail = "─" * (sum(sizes[:here]) + len(left)) if here else left
    ahead = "".join("·".center(size) for size in sizes[here + 1 :])
    lane = line(Span(trail + pawn.figure + right, pawn.ink), Span(ahead, "dim"))
    return line(_label(pawn, names), lane, Span(f"{pawn.space:>3}", "bold"))


def _triangle(panel: Board, pawns: list[_Pawn], context: PaintContext) -> list[Line]:
    last = len(panel.spaces) - 1
    pieces: list[list[tuple[int, Line]]] = [[] for _ in range(15)]
    for space, kind in enumerate(panel.spaces):
        column, level = _PLACES[space]
        standing = [pawn for pawn in pawns if min(pawn.space, last) == space]
        for row, drawn in enumerate(_space(space, kind, standing, context)):
            pieces[3 * level + row].append((column, drawn))
    for space in range(min(last, 4)):
        pieces[13].append((_PLACES[space][0] + _CELL, (Span("›", "dim"),)))
    if last == 12:
        pieces[10].append((8 + _CELL + 1, (Span("──────›", "dim"),)))
    for row, pawn in enumerate(pawns):
        room = 24 if row < 6 else 12
        pieces[row].append((0, line(Span(f"{pawn.space:>2} ", "bold"), _label(pawn, room - 4 * (row < 6)))))
    rows = []
    for row_pieces in pieces:
        drawn_row: Line = BLANK
        for column, piece in sorted(row_pieces):
            drawn_row = line(fit(drawn_row, column), piece)
        rows.append(drawn_row)
    below = [line(Span(f"▽ {shorten(pawn.name, 10)}", pawn.ink), f" {pawn.space}") for pawn in pawns if pawn.space < 0]
    rows += [line("  ", row) for row in flow(sorted(below, key=lambda row: row[-1].text), 76)] or [BLANK]
    return [line(" " * ((context.width - 64 - _CELL) // 2), row) for row in rows]


def _space(number: int, kind: str, standing: list[_Pawn], context: PaintContext) -> list[Line]:
    ink, inner = _INKS.get(kind, "dim"), _CELL - 2
    name = "◆ " + context.say(msg("CENTRE")) if kind == "centre" else context.say(SPACE_NAMES.get(kind, NOTHING))
    title = f" {shorten(name, inner - 2)} " if name else ""
    room = inner // max(1, len(standing))
    figures = tuple(
        Span(f"▲{pawn.name}"[room < 2 :][: max(room - 1, min(room, 2))] + " " * (room > 2), pawn.ink)
        for pawn in standing
    )
    middle = fit(centre(figures, inner), inner) if width_of(figures) <= inner else fit(figures, inner)
    return [
        (Span(f"╭{title.center(inner, '─')}╮", ink),),
        line(Span("│", ink), middle, Span("│", ink)),
        (Span(f"╰{f' {number} '.center(inner, '─')}╯", ink),),
    ]
