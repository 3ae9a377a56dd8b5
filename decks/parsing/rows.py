"""A file as rows of cells, each with its place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from words.message import Message, msg

LINE = msg("Line {number}")
AT_A_PLACE = msg("{place}: {remark}")


class Place(NamedTuple):
    """Every card has one and few are ever shown, so the costlier message is made only when it is wanted."""

    wording: Message
    number: int = 0

    @property
    def message(self) -> Message:
        return self.wording.filled(number=str(self.number))  # As text, so that it is not grouped as 1,234.

    def says(self, remark: Message) -> Message:
        return AT_A_PLACE.filled(place=self.message, remark=remark)


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    place: Place
    cells: Sequence[str]
    category: str = ""  # From a heading above it, or from the name of its sheet or list.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""

    def is_apart_from(self, above: "Row") -> bool:
        """Whether there is an empty line between them."""
        return self.place.number > above.place.number + 1


class Table(NamedTuple):
    rows: list[Row]
    keys: Sequence[str] = ()  # The columns' names, in a file such as JSON, where they are not in a row.
    markup: str | None = None  # If that has been decided already.


def lines_of(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)]
