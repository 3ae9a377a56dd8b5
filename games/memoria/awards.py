"""The awards at the end of a game of Memoria Bluff."""

from games.kit.awards import BEST_LIAR, ELEPHANT, GOLDFISH, LIE_DETECTOR, Awards, award, boo, tally
from games.kit.table import Table
from games.memoria.state import Memoria
from words.message import listing, msg, plural

# Each award, the field of a record that wins it, and what is said of the winner's count.
_AWARDS = (
    (BEST_LIAR, "fooled", plural("fooled {count} voter", "fooled {count} voters", 0)),
    (LIE_DETECTOR, "right", plural("{count} right vote", "{count} right votes", 0)),
    (ELEPHANT, "doubted", plural("told the truth to {count} doubter", "told the truth to {count} doubters", 0)),
    (GOLDFISH, "wrong", plural("{count} wrong vote", "{count} wrong votes", 0)),
)


def awards(match: Memoria, table: Table) -> Awards:
    won = [each for title, field, why in _AWARDS for each in award(table, title, tally(match.records, field), why)]
    won += boo(table, (seat for seat, record in match.records.items() if record.stories and not record.bluffs))
    best = match.best_bluff
    if best is None:
        return Awards(won)
    tale = msg("{name}'s tale of the {pictures}.", name=table.name(best.speaker), pictures=listing(best.labels))
    fooled = listing(map(table.name, best.fooled))
    return Awards(won, (tale, plural("{names} believed it.", "{names} believed it.", len(best.fooled), names=fooled)))
