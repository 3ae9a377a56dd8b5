"""Suggestions for how to cut a text into rows and cells. Each looks at the whole text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from decks.parsing import markup as signs
from decks.parsing import splitting
from decks.parsing.faces import looks_like_a_picture
from decks.parsing.fields import field_meant, is_our_header, word_count
from decks.parsing.layout import NONE, Suggestion
from decks.parsing.marks import DASH_AND_NAME, HEADINGS, LIST_MARK
from decks.parsing.rows import Line, Row
from decks.parsing.suggest_fields import HEADER_WITHIN, known_header

_MOST = 0.8
_ITEM_OF_SEVERAL_LINES = re.compile(r"^[-*+] .+\n(?: *[a-z]+\b(?![.)])|[ \t]+[-*+] )", re.MULTILINE)
_COMMA_IN_A_SENTENCE = re.compile(r",(?: |\d{3}\b|[\u3400-\u9fff])")


def markup(lines: Sequence[Line]) -> Suggestion:
    text = "\n".join(line.text for line in lines)
    found = []
    if signs.MARKDOWN_SIGNS.search(text) or _ITEM_OF_SEVERAL_LINES.search(text):
        found.append("markdown")
    if signs.HTML_SIGNS.search(text):
        found.append("html")
    return Suggestion(found[0], sure=False, others=found) if found else Suggestion(NONE)


def cards(lines: Sequence[Line]) -> Suggestion:
    texts = [line.text.strip() for line in lines if line.text.strip()]
    paragraphs = list(splitting.groups(lines, "paragraph"))
    others = {
        "paragraph": 1 < len(paragraphs) < len(texts),
        "percent": "%" in texts or "%%" in texts,
        "comma": any(map(splitting.COMMA.search, texts)),
    }
    offered = [name for name, possible in others.items() if possible]
    if _separator_of_a_header(lines):
        return Suggestion("line")
    if others["percent"]:
        return Suggestion("percent", others=offered)
    if _is_signed(lines):
        # "Home", "- Sit", "Away", "- Stay" has the same shape, so a hyphen leaves a doubt.
        return Suggestion("dash", sure=not texts[-1].startswith("- "), others=offered)
    if others["paragraph"] and (_is_wrapped(paragraphs) or _is_quotes_and_names(paragraphs)):
        return Suggestion("paragraph", sure=False, others=offered)
    if others["comma"] and _is_words_between_commas(texts):
        return Suggestion("comma", sure=False, others=offered)
    return Suggestion("line", others=offered)


def _is_signed(lines: Sequence[Line]) -> bool:
    groups = list(splitting.groups(lines, "dash"))
    signed = [group for group in groups if 2 <= len(group) <= 6 and DASH_AND_NAME.fullmatch(group[-1].text)]
    has_headings = any(shape.fullmatch(group[0].text.strip()) for group in groups for shape in HEADINGS.values())
    return len(signed) == len(groups) >= 2 and not has_headings


def _is_quotes_and_names(paragraphs: list[list[Line]]) -> bool:
    return all(len(lines) == 2 and splitting.IN_QUOTES.fullmatch(lines[0].text.strip()) for lines in paragraphs)


def _is_wrapped(paragraphs: list[list[Line]]) -> bool:
    """Whether most lines inside a paragraph end only because the next word would not fit."""
    width = max(len(line.text) for paragraph in paragraphs for line in paragraph)
    breaks = [(above.text, below.text) for paragraph in paragraphs for above, below in pairwise(paragraph)]
    forced = [
        below
        for above, below in breaks
        if len(above) + 1 + len(below.split()[0]) > width and not LIST_MARK.match(below) and not below[0].isupper()
    ]
    return len(forced) >= _MOST * len(breaks)


def _is_words_between_commas(texts: list[str]) -> bool:
    lines = [splitting.COMMA.split(text) for text in texts]
    enough = 4 if len(lines) == 1 else 8
    all_are_short = all(word_count(item) <= 3 for items in lines for item in items)
    runs_on = len(lines) > 1 and all(text.endswith(",") for text in texts[:-1]) and not texts[-1].endswith(",")
    return all_are_short and (runs_on or all(len(items) >= enough for items in lines))


def separator(lines: Sequence[Line], is_a_table: bool) -> Suggestion:
    """`is_a_table` is for a file whose name says so, or for which a column has been chosen."""
    text = "\n".join(line.text for line in lines)
    present = [name for name, character in splitting.CHARACTERS.items() if character in text]
    present += ["spaces"] if "  " in text else []
    present += ["number"] if _is_words_with_numbers(lines) else []
    present += ["dash"] if re.search(" [-~(]|[—―–]", text) else []
    if named := _separator_of_a_header(lines):
        return Suggestion(named, others=present)
    lines = [line for line in lines if not line.text.startswith("# ")]
    has_one_heading = is_our_header(line.text for line in lines[:1])
    for name in present:
        rows, _ = splitting.by_columns(lines, name)
        if has_one_heading and name != "tab":
            break
        if not _has_columns(rows, name) or all(looks_like_a_picture(row.cell(0)) for row in rows):
            continue
        in_sentences = name == "comma" and _are_commas_in_sentences(text, rows)
        if in_sentences and not is_a_table:
            continue
        sure = name == "tab" or (is_a_table and name in splitting.CHARACTERS and not in_sentences)
        if sure or len(rows) > 2 or is_a_table:
            return Suggestion(NONE if in_sentences else name, sure, [*present, name])
    if (is_a_table or has_one_heading) and '"' in text and _is_one_quoted_column(lines):
        return Suggestion("comma", others=present)
    return Suggestion(NONE, others=present)


def _is_words_with_numbers(lines: Sequence[Line]) -> bool:
    texts = [line.text.strip() for line in lines if line.text.strip()]
    words = {text.strip("0123456789") for text in texts}
    return len(words) == len(texts) and all(map(splitting.WORD_AND_NUMBER.fullmatch, texts))


def _are_commas_in_sentences(text: str, rows: list[Row]) -> bool:
    ends_with_a_level = 2 <= len({row.cells[-1] for row in rows}) <= len(rows) / 3
    return len(_COMMA_IN_A_SENTENCE.findall(text)) == text.count(",") and not ends_with_a_level


def _separator_of_a_header(lines: Sequence[Line]) -> str | None:
    """The one that makes a header of one of the first lines, with a table beneath it."""
    for name in (*splitting.CHARACTERS, "spaces"):
        rows, _ = splitting.by_columns(lines[: 2 * HEADER_WITHIN], name)
        header = known_header(rows)
        if header is None or len(header.cells) == 1:
            continue
        written = next(line.text for line in lines if line.number == header.place.number)
        if name == "comma" and ", " in written and not all(map(field_meant, header.filled)):
            continue  # "Easy, tiger" is a card.
        titles = rows.index(header)
        rows_of_a_table = sum(len(row.cells) > 1 for row in rows[titles:])
        if titles <= 2 or rows_of_a_table > titles:
            return name
    return None


def _has_columns(rows: list[Row], separator: str) -> bool:
    """Whether most rows have several cells: the same number, unless tabs make the table certain."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    alike = widths.total() if separator == "tab" else max(widths.values(), default=0)
    # A tab before a line only indents it.
    has_two_filled = separator != "tab" or any(len(row.filled) > 1 for row in rows)
    return has_two_filled and alike >= _MOST * len(rows) > 0


def _is_one_quoted_column(lines: Sequence[Line]) -> bool:
    rows, broken = splitting.by_columns(lines, "comma")
    return not broken and all(len(row.cells) == 1 for row in rows)
