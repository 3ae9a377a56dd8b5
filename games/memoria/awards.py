"""The awards at the end of a game of Memoria Bluff."""

from games.kit.game import Awards, award, boo, tally
from games.kit.table import Table
from games.memoria.state import Memoria
from games.protocol.frames import listing
from words.text import counted


def honours(match: Memoria, table: Table) -> Awards:
    records = match.records
    awards = [
        *award(table, "Best liar", tally(records, "fooled"), lambda n: f"fooled {counted(n, 'voter')}"),
        *award(table, "Lie detector", tally(records, "right"), lambda n: counted(n, "right vote")),
        *award(table, "Elephant", tally(records, "doubted"), lambda n: f"told the truth to {counted(n, 'doubter')}"),
        *award(table, "Goldfish", tally(records, "wrong"), lambda n: counted(n, "wrong vote")),
        *boo(table, (seat for seat, record in records.items() if record.stories and not record.bluffs)),
    ]
    best = match.best_bluff
    if best is None:
        return Awards(awards, ())
    return Awards(
        awards,
        (f"{best.speaker}'s tale of the {listing(best.labels)}.", f"{listing(best.fooled)} believed it."),
    )
