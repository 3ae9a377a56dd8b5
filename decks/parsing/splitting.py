"""From lines of text to rows of cells, by what separates the cards and the columns."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from decks.parsing.layout import NONE
from decks.parsing.marks import DASH_AND_NAME, without_mark
from decks.parsing.rows import LINE, Line, Place, Row

CHARACTERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|"}
COMMA = re.compile("[,，、]")
WORD_AND_NUMBER = re.compile(r"[^\W\d]+ \d+|\d{5,} [^\W\d]+")  # From a list of words by frequency, or for dice.
_SPACES = re.compile(r"(?<=\S) {2,}(?=\S)")
_NAME_AT_THE_END = re.compile(
    r"""(?: [—―–~-] | -- | ?[—―]{1,2} ?|(?<=["”»]) [–~-])([^—―–a-z][^—―–-]{0,59})$| \(([^()a-z][^()]{0,59})\)$"""
)
_BREAK_IN_CHINESE = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef])\n")
IN_QUOTES = re.compile(r'["“«„] ?([^"“”«»]+?) ?["”»“]')
_MOST_LINES_IN_A_ROW = 50  # Without it, a file full of open quotes would take quadratic time.


def groups(lines: Sequence[Line], cards: str) -> Iterator[list[Line]]:
    """The lines of each card, where a card may have several."""
    if cards == "dash":
        group = []
        for line in lines:
            if line.text.strip() not in ("", "%"):
                group.append(line)
            if DASH_AND_NAME.fullmatch(line.text):
                yield group
                group = []
        yield from [group] if group else []
        return
    between = ("%", "%%") if cards == "percent" else ("",)
    for is_between, run in groupby(lines, key=lambda line: line.text.strip() in between):
        group = [line for line in run if line.text.strip()]
        if group and not is_between:
            yield group


def by_cards(lines: Sequence[Line], cards: str) -> list[Row]:
    """For every way of separating cards but lines. A dash and a name beneath a card are its second cell."""
    if cards == "comma":
        return [_row(line, [item]) for line in lines for item in COMMA.split(line.text) if item.strip()]
    rows = []
    for group in groups(lines, cards):
        texts = [line.text.strip() for line in group]
        name = _name_beneath(texts)
        phrase = _BREAK_IN_CHINESE.sub("", "\n".join(texts[:-1] if name else texts)).replace("\n", " ")
        rows.append(_row(group[0], _signed(phrase, name) if name else [phrase]))
    return rows


def _name_beneath(texts: list[str]) -> str | None:
    if len(texts) > 1 and (dashed := DASH_AND_NAME.fullmatch(texts[-1])):
        return dashed[1]
    return texts[1] if len(texts) == 2 and IN_QUOTES.fullmatch(texts[0]) else None


def by_columns(lines: Sequence[Line], separator: str) -> tuple[list[Row], list[Place]]:
    """The rows that have something in them, and the lines that can't be read because of a stray quote."""
    if separator in CHARACTERS:
        rows, broken = _as_csv(lines, CHARACTERS[separator])
        if broken and separator in ("tab", "bar"):  # Such files are often written with no quoting at all.
            rows = [_row(line, line.text.split(CHARACTERS[separator])) for line in lines]
            broken = []
    else:
        rows = [_row(line, _cells(line.text.strip(), separator)) for line in lines]
        broken = []
    return [row for row in rows if row.filled], broken


def _cells(text: str, separator: str) -> list[str]:
    if separator == NONE:
        return [text]
    if separator == "number":
        return text.split() if WORD_AND_NUMBER.fullmatch(text) else [text]
    if separator == "spaces":
        return _SPACES.split(text)
    name = _NAME_AT_THE_END.search(text, len(text) - len(without_mark(text)))
    return _signed(text[: name.start()], name[1] or name[2]) if name else [text]


def _signed(phrase: str, name: str) -> list[str]:
    """The quotation marks round a signed phrase are not a part of it."""
    inside = IN_QUOTES.fullmatch(phrase)
    return [inside[1] if inside else phrase, name]


def _as_csv(lines: Sequence[Line], delimiter: str) -> tuple[list[Row], list[Place]]:
    spaces_after_a_quote = re.compile(f'(?<!")" +(?={re.escape(delimiter)}|$)')  # The csv module would refuse them.
    rows = []
    broken = []
    at = 0
    while at < len(lines):
        ahead = (spaces_after_a_quote.sub('"', lines[index].text) + "\n" for index in range(at, len(lines)))
        reader = csv.reader(
            islice(ahead, _MOST_LINES_IN_A_ROW), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            rows.append(_row(lines[at], next(reader)))
            at += reader.line_num
        except csv.Error:
            broken.append(Place(LINE, lines[at].number))
            at += 1
    return rows, broken


def _row(line: Line, cells: Sequence[str]) -> Row:
    return Row(Place(LINE, line.number), cells)
