"""The awards at the end of a game of Amnesia."""

from games.amnesia.state import Amnesia
from games.kit.awards import BEST_LIAR, ELEPHANT, GOLDFISH, LIE_DETECTOR, Awards, award, boo, tally
from games.kit.table import Table
from words.message import msg, plural

# Each award, the field of a record that wins it, and what is said of the winner's count.
_AWARDS = (
    (BEST_LIAR, "unnoticed", plural("got away with {count} bluff", "got away with {count} bluffs", 0)),
    (LIE_DETECTOR, "catches", plural("caught {count} bluff", "caught {count} bluffs", 0)),
    (ELEPHANT, "exact", plural("{count} exact repeat", "{count} exact repeats", 0)),
    (GOLDFISH, "forgot", plural("came unstuck on {count} phrase", "came unstuck on {count} phrases", 0)),
)


def awards(match: Amnesia, table: Table) -> Awards:
    won = [each for title, field, why in _AWARDS for each in award(table, title, tally(match.records, field), why)]
    won += boo(table, (seat for seat, record in match.records.items() if record.turns and not record.bluffs))
    if match.best_bluff is None:
        return Awards(won)
    best = match.best_bluff.result
    if best.said:
        line = msg("{name} said: {text}", name=table.name(best.speaker), text=best.said)
    else:
        line = msg("{name} said something else, and got away with it.", name=table.name(best.speaker))
    return Awards(won, (msg("The card: {text}", text=best.card), line))
