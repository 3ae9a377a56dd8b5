"""The awards at the end of a game of Amnesia."""

from games.amnesia.state import Amnesia
from games.kit.game import Awards, award, boo, tally
from games.kit.table import Table
from words.text import counted


def honours(match: Amnesia, table: Table) -> Awards:
    awards = [
        *award(
            table,
            "Best liar",
            tally(match.records, "unnoticed"),
            lambda n: f"got away with {counted(n, 'bluff')}",
        ),
        *award(table, "Lie detector", tally(match.records, "catches"), lambda n: f"caught {counted(n, 'bluff')}"),
        *award(table, "Elephant", tally(match.records, "exact"), lambda n: counted(n, "exact repeat")),
        *award(
            table,
            "Goldfish",
            tally(match.records, "forgot"),
            lambda n: f"came unstuck on {counted(n, 'phrase')}",
        ),
        *boo(table, (seat for seat, record in match.records.items() if record.turns and not record.bluffs)),
    ]
    if match.best_bluff is None:
        return Awards(awards, ())
    best = match.best_bluff.verdict
    said = " ".join("".join(piece.said for piece in best.said).split())
    line = f"{best.speaker} said: {said}" if said else f"{best.speaker} said something else, and got away with it."
    return Awards(awards, (f"The card: {best.card}", line))
