"""What a list's lines look like: their marks, their headings, and who said them."""

import re

from decks.parsing.rows import Row

# Each gives the category's name.
HEADINGS = {
    "hash": re.compile(r"#{1,6} (.+?)(?: #+)?"),
    "brackets": re.compile(r"[\[【]([^\[\]【】]+)[\]】]"),
    "colon": re.compile(r"([^:：]{1,40}?) ?[:：]"),
    "equals": re.compile(r"={2,} ?([^=]+?) ?={2,}"),
}
LIST_MARK = re.compile(
    r"""(?: \[? \d+[/.]\d+[/.]\d+ ,?\s [\d:]+ (?:\s[AP]M)? (?:\]|\s-) \s [^:]{1,30} :\s  # A chat's time and sender.
      | [-*+–—·>]\s | -(?=[^\W\d]) | [•◦▪●‣・■☐☑✓✔→➤👉✅⭐]\ufe0f? | (?=\[[ xX]\]\s)
      | [(\#]? (?P<number>\d{1,5}) (?: \.-\s | [.):/]\s | \s-\s | \.(?=[^\W\d]) | 、 | \ufe0f\u20e3 )
      | \#\d+\s | \(? (?P<letter>[a-z]) [.)]\s
    ) \s* (?:\[[ xX]\]\s)?""",
    re.VERBOSE,
)
DASH_AND_NAME = re.compile(r"\s*(?:[—―–~]|--?) ?([^\d\s-].{0,59})")


def without_mark(text: str) -> str:
    mark = LIST_MARK.match(text)
    return text[mark.end() :] if mark else text


def headings(rows: list[Row], style: str) -> dict[int, str]:
    """The categories that start in these rows, by each one's index."""
    found = {}
    for at, row in enumerate(rows):
        text = row.cell(0)
        if not text or len(row.filled) > 1:
            continue
        if style in HEADINGS and (heading := HEADINGS[style].fullmatch(text)):
            found[at] = heading[1]
        starts_a_group = at == 0 or row.is_apart_from(rows[at - 1])
        ends_a_group = at + 1 == len(rows) or rows[at + 1].is_apart_from(row)
        by_style = {"first": starts_a_group, "alone": starts_a_group and ends_a_group}
        if by_style.get(style) or (style == "unmarked" and not LIST_MARK.match(text)):
            found[at] = without_mark(text).strip("*")
    return found
