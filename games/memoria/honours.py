"""The awards at the end of a game of Memoria Bluff."""

from decks.text import counted
from games.frames import listing
from games.game import Honours, award, boo, tally
from games.memoria.state import Memoria
from games.table import Table


def honours(match: Memoria, table: Table) -> Honours:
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
        return Honours(awards, ())
    return Honours(
        awards,
        (f"{best.speaker}'s tale of the {listing(best.labels)}.", f"{listing(best.fooled)} believed it."),
    )
