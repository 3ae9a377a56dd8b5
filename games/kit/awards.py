"""The awards at the end of a game."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.kit.table import Table
from games.protocol.panels import Award
from words.message import Message, msg

BEST_LIAR = msg("Best liar")
LIE_DETECTOR = msg("Lie detector")
ELEPHANT = msg("Elephant")
GOLDFISH = msg("Goldfish")


class Awards(Struct, frozen=True):
    awards: Sequence[Award] = ()
    replay: Sequence[Message] = ()  # The best bluff, a line at a time.


def tally(records: Mapping[int, object], field: str) -> dict[int, int]:
    return {seat: getattr(record, field) for seat, record in records.items()}


def award(table: Table, title: Message, counts: Mapping[int, int], why: Message) -> list[Award]:
    """An award for whoever has the highest count, unless it is nothing. `why` is given that `count`."""
    counts = {seat: count for seat, count in counts.items() if table.seat(seat)}
    best = max(counts.values(), default=0)
    names = tuple(table.name(seat) for seat, count in counts.items() if count == best)
    return [Award(title, names, why.filled(count=best))] if best else []


def boo(table: Table, honest: Iterable[int]) -> list[Award]:
    found = award(table, msg("Boo!"), dict.fromkeys(honest, 1), msg("for never once bluffing"))
    return [replace(each, booby=True) for each in found]
