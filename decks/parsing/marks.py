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


def headings(rows: list[Row]) -> dict[str, dict[int, str]]:
    """For each style of heading, the categories that it would start, by their rows' indexes."""
    found: dict[str, dict[int, str]] = {style: {} for style in (*HEADINGS, "unmarked", "first", "alone")}
    for at, row in enumerate(rows):
        text = row.cell(0)
        if not text or len(row.filled) > 1:
            continue
        for style, shape in HEADINGS.items():
            if heading := shape.fullmatch(text):
                found[style][at] = heading[1]
        name = without_mark(text)
        if name == text:
            found["unmarked"][at] = name.strip("*")
        if at == 0 or row.is_apart_from(rows[at - 1]):
            found["first"][at] = name.strip("*")
            if at + 1 == len(rows) or rows[at + 1].is_apart_from(row):
                found["alone"][at] = name.strip("*")
    return found
