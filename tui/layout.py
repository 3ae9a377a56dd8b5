"""Sharing a stage's rows among its panels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tui.text import BLANK, Line


@dataclass(frozen=True)
class Deferred:
    """Rows that are costly to draw, so only the form that is chosen ever is."""

    height: int
    draw: Callable[[], Sequence[Line]]

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[Line]:
        return iter(self.draw())


Forms = Sequence[Sequence[Line] | Deferred]  # A panel's ways to look, best first. An empty one lets it be left out.


def arrange(panels: Sequence[tuple[int, Forms]], height: int) -> list[Line]:
    """Give each panel its least form, then better ones in order of priority. It may still be too tall."""
    chosen = [forms[-1] for _, forms in panels]
    by_priority = sorted(range(len(panels)), key=lambda at: -panels[at][0])

    def offer(at: int, forms: Forms, gap: int) -> None:
        others = sum(len(form) + gap for other, form in enumerate(chosen) if other != at and len(form))
        chosen[at] = next((form for form in forms if others + len(form) + gap <= height), chosen[at])

    for at in by_priority:  # Let every panel appear before any grows.
        if not len(chosen[at]):
            offer(at, panels[at][1][-2:], gap=0)
    for at in by_priority:
        forms = panels[at][1]
        better = forms[: next(place for place, form in enumerate(forms) if form is chosen[at])]
        offer(at, better, gap=1 if height > 14 else 0)
    blocks = [form for form in chosen if len(form)]
    spare = height - sum(map(len, blocks))
    rows: list[Line] = [BLANK] * (spare > len(blocks))
    for at, block in enumerate(blocks):
        rows += [BLANK] * (0 < at <= spare) + list(block)
    return rows
