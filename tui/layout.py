"""Sharing a stage's rows among its blocks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tui.text import BLANK, Line


@dataclass(frozen=True)
class Deferred:
    """Rows that are costly to draw, so only the variant that is chosen ever is."""

    height: int
    draw: Callable[[], Sequence[Line]]

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[Line]:
        return iter(self.draw())


Variants = Sequence[Sequence[Line] | Deferred]  # A block's ways to look, best first. An empty one lets it be left out.


def arrange(blocks: Sequence[tuple[int, Variants]], height: int) -> list[Line]:
    """Give each block its least variant, then better ones in order of priority. It may still be too tall."""
    chosen = [len(variants) - 1 for _, variants in blocks]
    by_priority = sorted(range(len(blocks)), key=lambda at: -blocks[at][0])

    def improve(at: int, best: int, gap: int) -> None:
        heights = [len(variants[choice]) for (_, variants), choice in zip(blocks, chosen, strict=True)]
        room = height - sum(rows + gap for other, rows in enumerate(heights) if rows and other != at)
        fitting = (choice for choice in range(max(0, best), chosen[at]) if len(blocks[at][1][choice]) <= room)
        chosen[at] = next(fitting, chosen[at])

    for at in by_priority:  # Every block gets one step up before any gets a second.
        improve(at, best=chosen[at] - 1, gap=0)
    for at in by_priority:
        improve(at, best=0, gap=1 if height > 14 else 0)
    shown = [variants[choice] for (_, variants), choice in zip(blocks, chosen, strict=True) if len(variants[choice])]
    gaps = height - sum(map(len, shown))
    rows: list[Line] = []
    for at, block in enumerate(shown):
        rows += [BLANK, *block] if 0 < at <= gaps else block
    return rows
