"""Suggestions for what a table's rows and columns mean. Each looks at the whole table."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import mean

from decks.model import AMNESIA, MEMORIA
from decks.parsing import marks as shapes
from decks.parsing.cards import keyword
from decks.parsing.faces import looks_like_a_picture
from decks.parsing.fields import OTHER, field_meant, field_named, is_our_header, is_words, word_count
from decks.parsing.layout import NONE, Suggestion
from decks.parsing.markup import HTML_SIGNS
from decks.parsing.rows import Row

HEADER_WITHIN = 30  # Rows.
_LARGEST_GAP = 5  # Between the numbers of a list, from which some items may have been deleted.
_WORDS_IN_A_PHRASE = 4
_LEVELS = ("easy", "medium", "hard")


def markup(rows: list[Row]) -> Suggestion:
    has_html = any(HTML_SIGNS.search(cell) for row in rows for cell in row.cells)
    return Suggestion("html", sure=False) if has_html else Suggestion(NONE)


def headings(rows: list[Row], styles: Mapping[str, Mapping[int, str]]) -> Suggestion:
    styles = {style: found for style, found in styles.items() if found and (len(found) < len(rows) or style == "hash")}
    if is_our_header(rows[0].cells) and len(rows[0].filled) == 1:
        return Suggestion(NONE, others=styles)
    for style, found in styles.items():
        all_start_groups = found.keys() <= styles.get("first", {0: ""}).keys()
        if style == "hash":
            return Suggestion(style, others=styles)
        if style in shapes.HEADINGS and (0 in found or all_start_groups or len(found) > 1):
            is_at_the_top = 0 in found and len(found) > 1
            return Suggestion(style, sure=is_at_the_top, others=styles)
        if style not in shapes.HEADINGS and len(found) > 1 and _are_short_titles(rows, found):
            return Suggestion(style, sure=False, others=styles)
    return Suggestion(NONE, others=styles)


def _are_short_titles(rows: list[Row], found: Mapping[int, str]) -> bool:
    others = [word_count(row.cell(0)) for at, row in enumerate(rows) if at not in found]
    each_has_cards = all(at + 1 not in found for at in found) and len(rows) - 1 not in found
    return 0 in found and each_has_cards and 2 * max(map(word_count, found.values())) <= mean(others)


def marks(rows: list[Row]) -> Suggestion:
    found = [mark for row in rows if (mark := shapes.LIST_MARK.match(row.cell(0)))]
    others = ("yes", "only") if len(found) < len(rows) else ("yes",)
    if 2 * len(found) <= len(rows) or is_our_header(rows[0].cells):
        return Suggestion("no", others=others if found else ())
    numbers = [int(mark["number"]) for mark in found if mark["number"]]
    if any(number > before + _LARGEST_GAP for before, number in pairwise([0, *numbers])):
        return Suggestion("no", sure=False, others=others)  # "1984. What a year" is not the list's 1984th item.
    return Suggestion("yes", sure=len(found) == len(rows), others=others)


def header(rows: list[Row], chosen_column: str | None) -> Suggestion:
    """The answer is the number of its line."""
    top = rows[:HEADER_WITHIN]
    wide = [row for row in top if len(row.filled) > 1]
    named = known_header(rows)
    if chosen_column and not chosen_column.isdecimal():
        named = next((row for row in top if keyword(chosen_column) in map(keyword, row.cells)), named)
    if named:
        return Suggestion(str(named.place.number))
    if 2 * len(wide) > len(top):
        return _header_of_a_table(wide[0], top, bool(chosen_column))
    return _title_of_a_list(rows)


def known_header(rows: list[Row]) -> Row | None:
    """A row that has the manual's headings, or only familiar ones. There may be titles above it."""
    top = rows[:HEADER_WITHIN]
    wide = [row for row in top if len(row.filled) > 1]
    # A card may be the word "text", so a row that is not the first must have more than one such word.
    found = [row for row in wide[:3] if is_our_header(row.cells) and _count_our_headings(row) > 1]
    found += [row for row in wide[:1] if is_our_header(row.cells) or all(map(field_meant, row.filled))]
    found += [row for row in top[:1] if is_our_header(row.cells)]
    # With nothing beneath it, "otter, text, kettle" is more likely a list of words.
    found = [row for row in found if row is not rows[-1] or all(map(field_named, row.filled))]
    return next((row for row in found if not _has_levels_below(row, top)), None)


def _count_our_headings(row: Row) -> int:
    return sum(field_named(cell) is not None for cell in row.cells)


def _has_levels_below(row: Row, rows: list[Row]) -> bool:
    """In "otter,easy", the word "easy" is a level and not a heading."""
    columns = [at for at, cell in enumerate(row.cells) if keyword(cell) in _LEVELS]
    below = [other for other in rows if other.cells != row.cells]
    return any(2 * sum(keyword(other.cell(at)) in _LEVELS for other in below) > len(below) for at in columns)


def _header_of_a_table(first: Row, rows: list[Row], column_is_chosen: bool) -> Suggestion:
    at = rows.index(first)
    below = rows[at + 1 :]
    fields = [field_meant(cell) for cell in first.cells if keyword(cell) not in _LEVELS]
    if "easy" in fields and all(word_count(cell) <= 3 for cell in first.cells):
        return Suggestion(str(first.place.number), sure=sum(map(bool, fields)) > 1 or at == 0)
    columns = [(heading, [row.cell(index) for row in below]) for index, heading in enumerate(first.cells)]
    if any(fields) or any(_is_unlike(heading, cells) for heading, cells in columns):
        return Suggestion(str(first.place.number), sure=False)
    if at:
        return Suggestion(str(rows[at - 1].place.number), sure=False)
    return Suggestion(NONE, sure=column_is_chosen)


def _is_unlike(heading: str, cells: list[str]) -> bool:
    heads_numbers = bool(cells) and is_words(heading) and not any(map(is_words, cells))
    heads_labels = heading not in cells and 0 < 2 * len(set(cells)) < len(cells)
    return keyword(heading) == "name" or heads_numbers or heads_labels or _is_much_shorter(heading, cells)


def _is_much_shorter(text: str, others: Sequence[str]) -> bool:
    return len(others) > 2 and 2 * word_count(text) < min(map(word_count, others))


def _title_of_a_list(rows: list[Row]) -> Suggestion:
    first = rows[0]
    texts = [" ".join(row.filled) for row in rows]
    gaps = [at for at in range(1, len(rows)) if rows[at].is_apart_from(rows[at - 1])]
    if field_meant(texts[0]) == "easy" and len(rows) > 1:
        return Suggestion(str(first.place.number))
    for at in range(1, min(4, len(rows) - 1)):
        if field_meant(texts[at]) == "easy" and (at in gaps or _is_much_shorter(texts[0], texts[at + 1 :])):
            return Suggestion(str(rows[at].place.number), sure=False)
    is_above_the_categories = len(rows) > 1 and not first.category and bool(rows[1].category)
    stands_apart = gaps == [1] and len(rows) > 3 and not first.category
    if stands_apart or _is_much_shorter(texts[0], texts[1:]):
        return Suggestion(str(first.place.number), sure=False)
    if is_above_the_categories:
        return Suggestion(NONE, sure=False)
    return Suggestion(NONE)


def phrase_column(names: Sequence[str], rows: list[Row]) -> Suggestion | None:
    """The answer is its number. None if no column has words in it."""
    for meaning in (field_named, field_meant):
        found = [at for at, name in enumerate(names) if meaning(name) == "easy"]
        if found:
            return Suggestion(str(found[0] + 1), sure=len(found) == 1)
    words = {at: _words_a_row([row.cell(at) for row in rows]) for at in range(len(names))}
    words = {at: count for at, count in words.items() if count or len(names) == 1}
    unknown = {at: count for at, count in words.items() if field_meant(names[at]) is None}
    likely = unknown or {at: count for at, count in words.items() if field_meant(names[at]) != OTHER}
    if not likely:
        return None
    # A phrase comes before its meaning or its translation, which may well be longer.
    long_enough = min(_WORDS_IN_A_PHRASE, max(likely.values()))
    first = next(at for at, count in likely.items() if count >= long_enough)
    return Suggestion(str(first + 1), sure=len(likely) == 1)


def _words_a_row(cells: list[str]) -> float:
    """Repeats don't count, since a column of levels or categories is not the phrases."""
    worded = list(filter(is_words, cells))
    if 2 * len(worded) <= sum(map(bool, cells)):
        return 0
    return sum(map(word_count, set(worded))) / len(cells)


def other_column(field: str, names: Sequence[str], taken: Sequence[str]) -> Suggestion:
    free = {str(at + 1): name for at, name in enumerate(names) if str(at + 1) not in taken}
    for meaning in (field_named, field_meant):
        found = [number for number, name in free.items() if meaning(name) == field]
        if found:
            return Suggestion(found[0], sure=len(found) == 1 or meaning is field_meant)
    return Suggestion(NONE)


def game(texts: Sequence[str]) -> Suggestion:
    all_are_pictures = bool(texts) and all(map(looks_like_a_picture, texts))
    all_are_short = all(word_count(text) <= 4 for text in texts)
    return Suggestion(MEMORIA if all_are_pictures else AMNESIA, others=[MEMORIA] if all_are_short else [])
