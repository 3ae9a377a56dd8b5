"""A sprite is a few rows of one width, such as a playing card. A table may have fifteen, so they are not widgets."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from textual.content import Content

from games.protocol.blocks import Face
from tui import motion
from tui.view import View
from words.message import msg

Sprite = Sequence[Content]

CARD_WIDTH = 13
SHAPES = {"green": "●", "red": "✗"}  # For those who can't tell the two colours apart.
MEMORIA, BLUFF = Face(msg("Memoria"), "green"), Face(msg("Bluff"), "red")
_PIPS = {
    None: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def lines(rows: Iterable[Content | str]) -> Content:
    return Content("\n").join(rows)


def paragraphs(parts: Iterable[Content]) -> Content:
    """One under another, leaving out any that is empty."""
    return lines(filter(None, parts))


def centred(row: Content | str, width: int) -> Content:
    row = Content(row) if isinstance(row, str) else row
    return row.pad_left(max(0, width - row.cell_length) // 2).truncate(width, ellipsis=True, pad=True)


def blank_unless(shown: bool, content: Content, width: int) -> Content:
    """As many blank rows keep its place, so that nothing jumps when it appears."""
    return content if shown or not content else lines(" " for _ in content.wrap(width))


def side_by_side(sprites: Iterable[Sprite], width: int, gap: int = 2) -> Content:
    """Sprites of one height, going on to a new band when one is full."""
    bands: list[Sprite] = []
    for sprite in sprites:
        if bands and bands[-1][0].cell_length + gap + sprite[0].cell_length <= width:
            bands[-1] = [left.pad_right(gap) + right for left, right in zip(bands[-1], sprite, strict=True)]
        else:
            bands.append(sprite)
    return lines(row for band in bands for row in band)


def in_a_flow(items: Iterable[Content], width: int, gap: int = 2) -> Content:
    """Like words in a paragraph, but none is split at its spaces."""
    return side_by_side(([item] for item in items), width, gap)


def tile(rows: Sequence[str], width: int, ink: str, paper: str, view: View) -> Sprite:
    """Half a row more of its paper is above and below. With no colours it is an outline."""
    inner = width - 2
    if view.look.plain:
        body = [Content.assemble("│", centred(row, inner), "│") for row in rows]
        return [Content(f"╭{'─' * inner}╮"), *body, Content(f"╰{'─' * inner}╯")]
    body = [centred(row, width).stylize(f"bold {ink} on {paper}") for row in rows]
    top, bottom = ("▄" * width, "▀" * width) if len(rows) == 1 else (f"▗{'▄' * inner}▖", f"▝{'▀' * inner}▘")
    return [Content.styled(top, paper), *body, Content.styled(bottom, paper)]


def worded(face: Face, view: View) -> str:
    return f"{SHAPES.get(face.colour, '')} {view.say(face.word).upper()}".strip()


def card_width(rows: int) -> int:
    return CARD_WIDTH if rows == 1 else CARD_WIDTH + 2


def card_back(width: int, rows: int, view: View) -> Sprite:
    return tile(["░" * (width - 2)] * rows, width, "$pattern", "$violet", view)


def playing_card(face: Face, turns_at: float, rows: int, view: View) -> Sprite:
    """It has the same width whichever way up it is."""
    word = worded(face, view)
    width = max(card_width(rows), cell_len(word) + 2)
    match motion.frames_until(turns_at, view.time):
        case 2 if view.motion:
            sprite = card_back(width // 2, rows, view)
        case 1 if view.motion:
            sprite = tile([""] * rows, width // 3, "$chalk", f"${face.colour}", view)
        case _ if view.time < turns_at:
            sprite = card_back(width, rows, view)
        case _:
            sprite = tile(
                _printed(word, SHAPES.get(face.colour, " "), width, rows), width, "$chalk", f"${face.colour}", view
            )
    return [centred(row, width) for row in sprite]


def _printed(word: str, shape: str, width: int, rows: int) -> list[str]:
    """A tall card has its shape in two corners, as a real one has its suit."""
    if rows == 1:
        return [word]
    space = [""] * ((rows - 3) // 2)
    return [shape.ljust(width - 2), *space, word, *space, shape.rjust(width - 2)]


def chip(face: Face | None, view: View) -> Content:
    """A card in one row. None is face down."""
    if face is None:
        return Content.styled("░" * (CARD_WIDTH - 2), "$pattern on $violet")
    return Content.styled(f" {worded(face, view):^9} ", f"bold $chalk on ${face.colour}")


def die(face: int | None, view: View) -> Sprite:
    if face is None:
        return tile(_PIPS[face], 9, "$dim", "$surface", view)
    return tile(_PIPS[face], 9, "$ink", "$paper", view)
