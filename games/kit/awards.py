"""The awards at the end of a game."""

from collections.abc import Iterable, Mapping

from games.kit.game_table import GameTable
from games.kit.records import AwardWon, Fact
from words.message import msg, plural

BOO = "boo"
BEST_GUESSER = "best_guesser"
FAVOURITE = "favourite"
WORDS = {
    "best_liar": msg("Best liar"),
    "lie_detector": msg("Lie detector"),
    "elephant": msg("Elephant"),
    "goldfish": msg("Goldfish"),
    BOO: msg("Boo!"),
    "never_bluffed": msg("for never once bluffing"),
    BEST_GUESSER: msg("Best spectator"),
    "right_guesses": plural("{count} right guess", "{count} right guesses", 0),
    FAVOURITE: msg("Voted best of the night"),
}


def by_records(table: GameTable, records: Mapping[int, object], fields: Mapping[str, str]) -> list[AwardWon]:
    """`fields` maps each award's title to the field of a record that decides it.

    The field's name is also the key, in the game's `words`, of the sentence that explains the award.
    """
    won = []
    for title, field in fields.items():
        counts = {seat: getattr(record, field) for seat, record in records.items()}
        won += for_the_most(table, title, field, counts)
    return won


def boo(table: GameTable, honest: Iterable[int]) -> list[AwardWon]:
    """The joke award, for the players who never bluffed."""
    return for_the_most(table, BOO, "never_bluffed", dict.fromkeys(honest, 1))


def for_the_most(table: GameTable, title: str, why: str, counts: Mapping[int, int]) -> list[AwardWon]:
    """For whoever has the highest count, unless that count is 0."""
    counts = {seat: count for seat, count in counts.items() if not table.has_left(seat)}
    best = max(counts.values(), default=0)
    names = [table.name(seat) for seat, count in counts.items() if count == best]
    return [AwardWon(title, names, Fact(why, {"count": best}))] if best else []
