"""The board: a road round a triangle in a large window, and a straight line with stops in any other."""

from itertools import pairwise

from rich.cells import cell_len
from textual.content import Content

from games.protocol.blocks import Space, Track
from tui.art.sprites import Sprite, centred, lines, side_by_side
from tui.widgets.drawing import Drawing

_BEHIND = -1  # Every pawn behind the start is on this.
_TILES = {None: "$dim on $surface", "gold": "bold $ink on $gold"}
_TEXT_COLOURS = {"green": 2, "red": 7, "blue": 1, "violet": 5, "teal": 4, "orange": 0}  # As the seats that have them.
_TILE_WIDTH, _TILE_HEIGHT = 8, 3
# Each space's place, by the number of spaces, in twelfths of the width and the height. They go along the base, up to
# the top, down the left, and into the centre.
_TRIANGLES = {
    13: "0,12 3,12 6,12 9,12 12,12 10.5,9 9,6 7.5,3 6,0 4.5,3 3,6 1.5,9 6,8.5",
    9: "0,12 4,12 8,12 12,12 10,8 8,4 6,0 4,4 5,8",
}
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class Board(Drawing[Track]):
    def facts(self) -> object:
        view = self.view
        scores = [view.score(names[0]) for names in self.subject.pawns]
        return self.subject, scores, view.frame.seats, view.frame.you, view.window, view.language

    def standing_on(self, number: int) -> list[tuple[str, ...]]:
        """The viewer's own pawn is first, so that it is never one of those that are only counted."""
        last = len(self.subject.spaces) - 1
        here = [names for names in self.subject.pawns if max(_BEHIND, min(self.view.score(names[0]), last)) == number]
        return sorted(here, key=lambda names: self.view.frame.you not in names)

    def pawns(self, number: int, width: int) -> Content:
        """Behind the start they are turned over. Any that don't fit are counted."""
        view = self.view
        here = self.standing_on(number)
        marks = [view.mark(names[0], turned_over=number == _BEHIND) for names in here]
        if len(marks) > width:
            shown = max(1, width - 2)
            marks = [*marks[:shown], Content.styled(f"+{len(marks) - shown}"[: width - shown], "bold")]
        return Content(" " if 2 * len(marks) <= width else "").join(marks)

    def furthest_behind(self) -> str:
        lowest = min((self.view.score(names[0]) for names in self.subject.pawns), default=0)
        return str(lowest) if lowest < 0 else ""


class StraightBoard(Board):
    def draw(self, width: int, height: int) -> Content:
        behind = 2 if self.view.small else 3
        stops: list[Sprite] = [
            [centred(self.furthest_behind(), behind).stylize("$bad"), centred(self.pawns(_BEHIND, behind), behind)]
        ]
        names = self._names(width - behind)
        spare = max(0, min(4, (width - behind - sum(map(self._stop_width, names))) // len(names)))
        stops += (self._stop(number, name, self._stop_width(name) + spare) for number, name in enumerate(names))
        return side_by_side(stops, width, gap=0)

    def _names(self, width: int) -> list[str]:
        """The longest are shortened first, until they fit."""
        spaces = self.subject.spaces
        names = [self.view.say(space.name) or str(number) for number, space in enumerate(spaces)]
        short = [self.view.say(space.short_name) or str(number) for number, space in enumerate(spaces)]
        names[-1] = short[-1]
        for longest_name in sorted(set(names), key=lambda name: (-len(name), name)):
            if sum(map(self._stop_width, names)) > width:
                names = [short[number] if name == longest_name else name for number, name in enumerate(names)]
        while sum(map(self._stop_width, names)) > width and (longest := max(map(len, names))) > 2:
            names = [name[: longest - 1] for name in names]
        return names

    def _stop_width(self, name: str) -> int:
        return max(2 if self.view.small else 3, cell_len(name) + 1)

    def _stop(self, number: int, name: str, width: int) -> Sprite:
        style = _text_style(self.subject.spaces[number])
        pawns = self.pawns(number, width) or Content.styled("•", style)
        before = (width - pawns.cell_length) // 2
        after = width - pawns.cell_length - before
        is_last = number == len(self.subject.spaces) - 1
        road = Content.assemble(
            (("━" if number else " ") * before, "$road"), pawns, ((" " if is_last else "━") * after, "$road")
        )
        return [centred(name, width).stylize(style), road]


class TriangleBoard(Board):
    @staticmethod
    def can_draw(track: Track) -> bool:
        return len(track.spaces) in _TRIANGLES

    def draw(self, width: int, height: int) -> Content:
        across = width - _TILE_WIDTH
        down = min(height - _TILE_HEIGHT - 1, across * 2 // 3)
        places = (map(float, place.split(",")) for place in _TRIANGLES[len(self.subject.spaces)].split())
        corners = [(round(x * across / 12), round(y * down / 12)) for x, y in places]
        rows = _road(corners, width, down + _TILE_HEIGHT)
        # From the right, so that a wide character in one tile does not move the next.
        for number, (x, y) in sorted(enumerate(corners), key=lambda each: -each[1][0]):
            for at, part in enumerate(self._tile(number), y):
                rows[at] = rows[at][:x] + part + rows[at][x + _TILE_WIDTH :]
        behind = Content.assemble(self.pawns(_BEHIND, _TILE_WIDTH), " ", (self.furthest_behind(), "$bad"))
        return lines([*rows, behind.truncate(width, pad=True)])

    def _tile(self, number: int) -> Sprite:
        space = self.subject.spaces[number]
        style = _TILES.get(space.colour, f"bold $chalk on ${space.colour}")
        name = self.view.text(space.name).wrap(_TILE_WIDTH)
        if len(name) > 2:
            name = [self.view.text(space.short_name)]
        heading = name if len(name) == 2 else [Content(str(number)), *name]
        pawns = centred(self._large_pawns(number), _TILE_WIDTH).stylize_before("on $surface")
        return [*(centred(row, _TILE_WIDTH).stylize(style) for row in heading), pawns]

    def _large_pawns(self, number: int) -> Content:
        """One or two are blocks of their own colours, with as much of their names as fits."""
        view = self.view
        here = [names[0] for names in self.standing_on(number)]
        if not 1 <= len(here) <= 2:
            return self.pawns(number, _TILE_WIDTH)
        width = _TILE_WIDTH // len(here)
        labels = [view.name(name, width).plain if len(here) == 1 else view.mark(name).plain for name in here]
        blocks = zip(labels, map(view.colour, here), strict=True)
        return Content().join(
            centred(label, width).stylize(f"bold $background on {colour}") for label, colour in blocks
        )


def _text_style(space: Space) -> str:
    if space.colour in _TEXT_COLOURS:
        return f"bold $seat-{_TEXT_COLOURS[space.colour]}"
    return {"gold": "bold $accent", "grey": "bold"}.get(space.colour or "", "$dim")


def _road(corners: list[tuple[int, int]], width: int, height: int) -> list[Content]:
    """From the middle of each tile to the next, two pixels thick. A cell has two pixels."""
    pixels: set[tuple[int, int]] = set()
    middles = [(x + _TILE_WIDTH // 2, 2 * y + _TILE_HEIGHT) for x, y in corners]
    for (x1, y1), (x2, y2) in pairwise(middles):
        steps = max(abs(x2 - x1), abs(y2 - y1), 1)
        for step in range(steps + 1):
            x, y = x1 + round((x2 - x1) * step / steps), y1 + round((y2 - y1) * step / steps)
            pixels |= {(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)}
    rows = (
        "".join(_HALF_BLOCKS[(x, 2 * y) in pixels, (x, 2 * y + 1) in pixels] for x in range(width))
        for y in range(height)
    )
    return [Content.styled(row, "$road") for row in rows]
