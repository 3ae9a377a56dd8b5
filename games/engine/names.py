"""Players' names: cleaning them, and telling them apart."""

import unicodedata
from functools import lru_cache
from itertools import chain, count

from games.protocol.requests import LONGEST_NAME, Refusal, cleaned, longest_uncleaned
from games.table.table import Table
from words.letters import look, visible
from words.message import msg


def clean_name(name: str) -> str:
    name = cleaned(name, LONGEST_NAME)
    if all(unicodedata.category(char)[0] in "MC" for char in _shown(name)):
        raise Refusal("bad_name", msg("A name needs at least one visible character."))
    return name


def same_name(one: str, other: str) -> bool:
    if max(len(one), len(other)) > longest_uncleaned(LONGEST_NAME):  # Comparing a huge one would take seconds.
        return False
    return any(ours == theirs for ours, theirs in zip(_looks(one), _looks(other), strict=True))


@lru_cache(maxsize=1024)
def _looks(name: str) -> tuple[str, str]:
    """As it is written, since some letters have a twin only as capitals; and whatever its case."""
    return look(_shown(name)), look(_shown(name).casefold())


def _shown(name: str) -> str:
    return "".join(visible(name).split())


def unique(table: Table, name: str) -> str:
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(
        n for n in chain([name], numbered) if not any(same_name(seat.name, n) for seat in table.roster.everyone)
    )
