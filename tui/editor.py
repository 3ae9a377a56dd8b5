"""Text being typed. Textual's own editors cost more memory than all the rest of a player's app."""

import re

from rich.cells import cell_len, split_graphemes

from tui.text import Line, Span, breaks
from words.text import printable

MOST_CHARACTERS = 20_000


class Editor:
    def __init__(self, text: str = "", multiline: bool = False) -> None:
        self.text, self.cursor = text, len(text)
        self._multiline = multiline
        self._width = 76  # As last drawn, for moving up and down.

    def insert(self, text: str) -> bool:
        """False if it was too long to take."""
        text = text if text in "\u200c\u200d" else printable(text)
        text = text if self._multiline else text.replace("\n", " ")
        if len(self.text) + len(text) > MOST_CHARACTERS:
            return False
        self._replace(self.cursor, self.cursor, text)
        return True

    def press(self, key: str) -> None:
        match key:
            case "backspace" | "ctrl+h":
                self._replace(self._before(), self.cursor)
            case "delete":
                self._replace(self.cursor, self._after())
            case "ctrl+w" | "alt+backspace":
                self._replace(self._word_before(), self.cursor)
            case "ctrl+u":
                self._replace(self.text.rfind("\n", 0, self.cursor) + 1, self.cursor)
            case "left":
                self.cursor = self._before()
            case "right":
                self.cursor = self._after()
            case "ctrl+left":
                self.cursor = self._word_before()
            case "ctrl+right":
                found = re.compile(r"\s*\S*").match(self.text, self.cursor)
                self.cursor = found.end() if found else self.cursor
            case "home" | "ctrl+a":
                self.cursor = self.text.rfind("\n", 0, self.cursor) + 1
            case "end" | "ctrl+e":
                self.cursor = (self.text + "\n").index("\n", self.cursor)
            case "up" | "down":
                self._change_row(-1 if key == "up" else 1)

    def rows(self, width: int, most: int) -> list[Line]:
        """At most this many wrapped rows, the cursor's among them."""
        self._width = width - 1
        rows, current = self._layout()
        first = max(0, min(current - most + 1 + (most > 2), len(rows) - most))
        drawn: list[Line] = []
        for at, (start, end) in enumerate(rows[first : first + most], first):
            if at != current:
                drawn.append((Span(self.text[start:end].rstrip(" ")),))
                continue
            after = min(end, self._after())
            before = self.text[start : self.cursor]
            before = before[: len(before) - max(0, cell_len(before) - self._width)]  # Spaces hang past the edge.
            under = Span(self.text[self.cursor : after] or " ", "cursor")
            drawn.append((Span(before), under, Span(self.text[after:end].rstrip(" "))))
        return drawn

    def _layout(self) -> tuple[list[tuple[int, int]], int]:
        rows = breaks(self.text, self._width)
        return rows, max(at for at, (start, _) in enumerate(rows) if start <= self.cursor)

    def _change_row(self, step: int) -> None:
        rows, current = self._layout()
        if 0 <= current + step < len(rows):
            start, end = rows[current + step]
            wraps_on = current + step + 1 < len(rows) and rows[current + step + 1][0] == end
            self.cursor = min(start + self.cursor - rows[current][0], end - wraps_on)

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)

    def _before(self) -> int:
        start = max(0, self.cursor - 16)
        if self.text[self.cursor - 1 : self.cursor].isascii():
            return max(0, self.cursor - 1)
        start = max(start, self.text.rfind("\n", 0, self.cursor) + 1)
        return start + split_graphemes(self.text[start : self.cursor])[0][-1][0]

    def _after(self) -> int:
        ahead = self.text[self.cursor : self.cursor + 16].partition("\n")[0]
        return min(len(self.text), self.cursor + (split_graphemes(ahead)[0][0][1] if ahead else 1))

    def _word_before(self) -> int:
        head = self.text[: self.cursor].rstrip()
        return max(head.rfind(" "), head.rfind("\n")) + 1
