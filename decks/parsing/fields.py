"""The names that a card's fields go by, as a table's columns or as keys."""

import re

from decks.parsing.draft import keyword

_SPELLINGS = {
    "category": ("category", "categories"),
    "easy": ("easy", "phrase", "phrases", "text", "level1", "easyphrase"),
    "hard": ("hard", "level2", "hardphrase"),
    "reference": ("reference", "references", "source"),
    "white": ("white",),
    "blue": ("blue",),
}
_FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings}
_LONGEST_HEADING = 80


def field_named(heading: str) -> str | None:
    """The field that a heading stands for, in any letter case and spacing."""
    if len(heading) > _LONGEST_HEADING:
        return None
    return _FIELDS.get(re.sub(r"(?<=\w)[ _-]+(?=\w)", "", keyword(heading)))
