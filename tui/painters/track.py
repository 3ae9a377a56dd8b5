"""The painter of a track: a triangle where there is room, and a straight row where there is not."""

from functools import lru_cache
from math import ceil

from games.protocol.blocks import Space, Track
from tui.layout import Variants
from tui.painters.painter import PAPERS, PaintContext
from tui.text import BLANK, Line, Lines, Span, centre, fit, grid, joined, line, shorten

_HEADINGS: dict[str | None, str] = {
    None: "dim on tile",
    "grey": "bold white on slate",
    "gold": "chosen",
    **{colour: f"bold white on {paper}" for colour, paper in PAPERS.items()},
}
# Each space's column and level, by the number of spaces: along the base, up to the top, down the left, and inwards.
_PLACES = {
    13: (
        (0, 4),
        (16, 4),
        (32, 4),
        (48, 4),
        (64, 4),
        (56, 3),
        (48, 2),
        (40, 1),
        (32, 0),
        (24, 1),
        (16, 2),
        (8, 3),
        (32, 3),
    ),
    9: ((0, 3), (21, 3), (43, 3), (64, 3), (54, 2), (43, 1), (32, 0), (21, 1), (32, 2)),
}
_TILE, _TRIANGLE = 14, 78


def track(block: Track, context: PaintContext) -> Variants:
    standing: dict[int, list[Span]] = {}  # The pawns on each space. All that are behind the start are on -1.
    for names in block.pawns:
        number = max(-1, min(context.score(names[0]), len(block.spaces) - 1))
        standing.setdefault(number, []).append(context.emblem(names[0]))
    straight = _straight(block, standing, context)
    if context.large and len(block.spaces) in _PLACES:
        return [_triangle(block, standing, context), straight, []]
    return [straight, []]


@lru_cache(maxsize=128)
def _tile(heading: str, space: Space, pawns: tuple[Span, ...], width: int, height: int, plain: bool) -> Lines:
    paper = "" if plain else " on tile"
    gap = " " if 2 * len(pawns) - 1 <= width else ""
    rows = [pawns[start : start + width] for start in range(0, len(pawns), width)]
    drawn = (fit(centre(joined(row, gap), width), width) for row in [*rows, *[BLANK] * height][:height])
    body = [tuple(Span(text, f"{ink or 'plain'}{paper}") for text, ink, _ in row) for row in drawn]
    return [(Span(heading.center(width), _HEADINGS[space.colour]),), *body]


def _straight(block: Track, standing: dict[int, list[Span]], context: PaintContext) -> list[Line]:
    width = max(1, min(7, context.width // len(block.spaces) - 1))
    # Anybody behind the start stands on it, and their score says how far back they are.
    standing = standing | {0: [*standing.get(-1, []), *standing.get(0, [])]}
    height = ceil(max(map(len, standing.values())) / width)
    tiles = []
    for number, space in enumerate(block.spaces):
        name = context.say(space.short_name) or str(number)
        heading = name if len(name) <= width else name[0]
        tiles.append(_tile(heading, space, tuple(standing.get(number, ())), width, height, context.look.plain))
    return grid(tiles, (context.width + 1) // (width + 1), context.width)


def _triangle(block: Track, standing: dict[int, list[Span]], context: PaintContext) -> list[Line]:
    places = _PLACES[len(block.spaces)]
    rows = [BLANK] * (3 * places[0][1] + 2)
    for number in sorted(range(len(places)), key=places.__getitem__):
        space, (column, level) = block.spaces[number], places[number]
        name = context.say(space.name)
        is_an_end = number in (0, len(places) - 1)
        heading = shorten(name if is_an_end else f"{number} {name}".strip(), _TILE)
        tile = _tile(heading, space, tuple(standing.get(number, ())), _TILE, 1, context.look.plain)
        for y, row in enumerate(tile, 3 * level):
            rows[y] = line(fit(rows[y], column), row)
    behind = line(Span("← ", "dim"), *standing[-1]) if -1 in standing else BLANK
    return context.centred([*rows, behind], _TRIANGLE)
