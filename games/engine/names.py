"""Players' names: cleaning them, and telling them apart."""

import unicodedata
from functools import lru_cache

from games.protocol.requests import LONGEST_NAME, Refusal, cleaned, longest_uncleaned
from games.table.table import Table
from words.letters import look, visible
from words.message import msg


def clean_name(name: str) -> str:
    name = cleaned(name, LONGEST_NAME)
    # The Unicode categories M and C are combining marks and control codes, which can't be seen alone.
    if all(unicodedata.category(char)[0] in "MC" for char in _visible_characters(name)):
        raise Refusal("bad_name", msg("A name needs at least one visible character."))
    return name


def same_name(one: str, other: str) -> bool:
    if max(len(one), len(other)) > longest_uncleaned(LONGEST_NAME):  # Comparing a huge one would take seconds.
        return False
    return any(ours == theirs for ours, theirs in zip(_appearances(one), _appearances(other), strict=True))


@lru_cache(maxsize=1024)
def _appearances(name: str) -> tuple[str, str]:
    """How the name looks as written, and in lower case. Both are needed: some letters look alike only as capitals."""
    return look(_visible_characters(name)), look(_visible_characters(name).casefold())


def _visible_characters(name: str) -> str:
    return "".join(visible(name).split())


def unique(table: Table, name: str) -> str:
    """The name, with a number added if somebody at the table has it already."""
    candidate = name
    number = 1
    while any(same_name(seat.name, candidate) for seat in table.roster.everyone):
        number += 1
        suffix = f" {number}"
        candidate = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
    return candidate
