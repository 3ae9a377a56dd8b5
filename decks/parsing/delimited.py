"""CSV and TSV, with whichever separator the header uses."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from decks.parsing import lines, table
from decks.parsing.draft import Draft, quoted
from decks.parsing.places import LINE, Place
from decks.parsing.table import Row
from words.message import Message, msg

_QUOTING_ADVICE = {
    "\t": msg("If a phrase holds a tab, put double quotes around it."),
    ";": msg("If a phrase holds a semicolon, put double quotes around it."),
    ",": msg("If a phrase holds a comma, put double quotes around it."),
    "|": msg("If a phrase holds a bar, put double quotes around it."),
}
_SEPARATORS = tuple(_QUOTING_ADVICE)
_EXCEL_HINT = re.compile(r'\A"?sep=.?"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"\|? *:?-{3}[-:| ]*")
_MOST_TITLE_LINES_IN_A_LIST = 2
_MOST_LINES_IN_A_ROW = 50  # Keeps a file full of open quotes from taking quadratic time.


class _Layout(NamedTuple):
    separator: str
    top: list[Row]
    header_index: int

    @property
    def header(self) -> Row:
        return self.top[self.header_index]


def has_header(text: str) -> bool:
    """Whether text that might be a list is a table. "Easy, tiger" is a phrase, and "easy,notes" a header."""
    layout = _find_layout(text)
    if layout is None:
        return False
    if table.header_strength(layout.header) > 1:
        return True
    titles = layout.top[: layout.header_index]
    if len(titles) > _MOST_TITLE_LINES_IN_A_LIST or any(lines.starts_a_list(row.cells[0]) for row in titles):
        return False
    return layout.separator not in ",;" or not any(cell.startswith(" ") for cell in layout.header.cells[1:])


def has_columns(text: str, separators: Iterable[str]) -> bool:
    """Whether text is a table with no header that we know: its rows are equally long, and are not prose with commas."""
    return any(_has_even_rows(_first_rows(text, separator), separator) for separator in separators)


def read(text: str, draft: Draft) -> None:
    layout = _find_layout(text)
    if layout is None:
        _read_without_header(text, draft)
        return
    separator, top, index = layout
    one_column = len(layout.header.cells) == 1
    rows = islice(_rows(text, None if one_column else separator, draft.problem), index + 1, None)
    table.read(top[:index], layout.header, (row for row in rows if _is_whole(row, layout, draft)), draft)


def _read_without_header(text: str, draft: Draft) -> None:
    """A single column needs no header: it is a list."""
    for separator in _SEPARATORS:
        for row in _first_rows(text, separator):
            if len(row.cells) > 1 and not all(cell.startswith(" ") for cell in row.cells[1:]):
                raise table.no_header(row)
    rows = ((row.place, row.cells[0]) for row in _rows(text, None, draft.problem))
    draft.note(msg("There is no header such as 'category,easy', so every row is read as one card."))
    lines.read_placed(rows, draft)


def _find_layout(text: str) -> _Layout | None:
    layouts = []
    for separator in _SEPARATORS:
        top = _first_rows(text, separator)
        if (index := table.find_header(top)) is not None:
            layouts.append(_Layout(separator, top, index))
    return max(layouts, key=lambda each: (table.header_strength(each.header), len(each.header.cells)), default=None)


def _has_even_rows(top: list[Row], separator: str) -> bool:
    if len(top) < 2 or len({len(row.cells) for row in top}) > 1:
        return False
    first = [cell for cell in top[0].cells if cell]
    if len(first) < 2 or not all(cell[0].isalpha() for cell in first):
        return False
    return separator == "\t" or all(cell.isascii() for cell in first) or len(first) > 2


def _first_rows(text: str, separator: str) -> list[Row]:
    rows = _rows(text[:100_000], separator, lambda place, problem: None)
    return list(islice(rows, table.ROWS_SEARCHED_FOR_HEADER))


def _rows(text: str, separator: str | None, report: Callable[[Place, Message], None]) -> Iterator[Row]:
    """The rows that hold something. With no separator, each has one cell."""
    text = _EXCEL_HINT.sub("", text)
    delimiter = separator or "\0"
    source = [f"{line}\n" for line in _with_straight_quoting(text, delimiter).split("\n")]
    start = 0
    while start < len(source):
        place, line = Place(LINE, start + 1), source[start][:-1]
        if '"' not in line:
            cells, length = line.split(delimiter), 1
        else:
            cells, length = _quoted_cells(source, start, delimiter)
        start += length
        row = Row(place, cells)
        if not cells:
            report(place, msg('a quote is opened and not closed. Close it, and write a quote in a phrase as "".'))
        elif not row.is_empty and not _MARKDOWN_RULE.fullmatch(line):
            yield row


def _quoted_cells(source: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts on a line (none, if it is malformed), and how many lines it takes."""
    # People put spaces around a quoted cell, which the csv module takes for part of it or for an error.
    padding = re.compile(f'(?<=") +(?=[{re.escape(delimiter)}\n])')
    spaced_quote = f'{delimiter} "' in source[start] or source[start].startswith(' "')
    for mend in (str, lambda line: padding.sub("", line)):
        following = map(mend, source[start : start + _MOST_LINES_IN_A_ROW])
        reader = csv.reader(following, delimiter=delimiter, strict=True, skipinitialspace=spaced_quote)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    # Typed by hand, as in: "Never again" she said
    cells = source[start][:-1].split(delimiter)
    return cells if all(cell.count('"') % 2 == 0 for cell in cells) else [], 1


def _with_straight_quoting(text: str, delimiter: str) -> str:
    """Undo a word processor's curling of the quotes around cells, where that is plainly what they are."""
    if '"' in text or "“" not in text:
        return text
    cut = re.escape(delimiter)
    if re.search(f"(?:^|{cut}) ?“[^“”\n{cut}]*{cut}[^“”\n]*”(?:$|{cut})", text, re.MULTILINE):
        return text.replace("“", '"').replace("”", '"')
    return text


def _is_whole(row: Row, layout: _Layout, draft: Draft) -> bool:
    """Catch a phrase that a bare separator has cut in two, which would shift the cells after it."""
    headings, advice = layout.header.cells, _QUOTING_ADVICE[layout.separator]
    if any(cell.strip() for cell in row.cells[len(headings) :]):
        problem = msg("there are {cells} cells, but {columns} columns. {advice}", advice=advice)
        draft.problem(row.place, problem.filled(cells=str(len(row.cells)), columns=str(len(headings))))
        return False
    for cell in row.cells:
        if layout.separator in cell.partition("\n")[2]:
            draft.note(msg("{text} runs over several lines. If not, close its quote.", text=quoted(cell)), row.place)
    if layout.separator not in ",;" or any(heading.startswith(" ") for heading in headings[1:]):
        return True
    for before, cell in pairwise(row.cells):
        if before.strip() and cell.startswith(" ") and cell.strip():
            if len(row.cells) > len(headings) or (len(row.cells) < len(headings) and cell[1].islower()):
                problem = msg(
                    "{text} seems cut off from the cell before it. {advice}", text=quoted(cell), advice=advice
                )
                draft.problem(row.place, problem)
                return False
            if cell[1].islower():
                note = msg("{text} is read as a cell of its own. {advice}", text=quoted(cell), advice=advice)
                draft.note(note, row.place)
    return True
