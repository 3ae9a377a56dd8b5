"""Players' names: cleaning them, and telling them apart."""

import unicodedata
from itertools import count

from games.kit.table import Table
from games.protocol.requests import LONGEST_NAME, Refusal, within
from words.message import msg
from words.text import one_line


def clean_name(name: str) -> str:
    name = one_line(name)
    if not _identity(name):
        raise Refusal("bad_name", msg("A name needs at least one visible character."))
    return within(LONGEST_NAME, name)


def same_name(one: str, other: str) -> bool:
    return _identity(one) == _identity(other)


def _identity(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] not in "ZC")


def unique(table: Table, name: str) -> str:
    taken = {_identity(seat.name) for seat in table.everyone}
    numbered = (f"{name[: LONGEST_NAME - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return name if _identity(name) not in taken else next(n for n in numbered if _identity(n) not in taken)
