"""The awards at the end of a game of Amnesia."""

from games.amnesia import cards, verdict
from games.amnesia.state import Amnesia
from games.kit.awards import boo, by_records
from games.kit.game_table import GameTable
from games.kit.records import Awards, Fact
from words.message import msg, plural

_FIELDS = {"best_liar": "unnoticed", "lie_detector": "catches", "elephant": "exact", "goldfish": "forgot"}
WORDS = {
    "unnoticed": plural("{count} successful bluff", "{count} successful bluffs", 0),
    "catches": plural("caught {count} bluff", "caught {count} bluffs", 0),
    "exact": plural("{count} exact repeat", "{count} exact repeats", 0),
    "forgot": plural("failed on {count} phrase", "failed on {count} phrases", 0),
    "bluff_of": msg("the bluff “{text}”"),
    "bluff_on": msg("the bluff on the card “{text}”"),
    "card_was": msg("The card: {text}"),
    "bluff_typed": msg("{name} said: {text}"),
    "bluff_spoken": msg("{name} said something else, and nobody noticed."),
}


def awards(match: Amnesia, table: GameTable) -> Awards:
    won = by_records(table, match.records, _FIELDS)
    never_bluffed = [seat for seat, record in match.records.items() if record.turns and not record.bluffs]
    won += boo(table, never_bluffed)
    if match.best_bluff is None:
        return Awards(won)
    best = match.best_bluff.result
    kind = "bluff_typed" if best.said else "bluff_spoken"
    line = Fact(kind, {"name": table.name(best.speaker), "text": best.said or ""})
    pieces = verdict.pieces(best.card, best.said, cards.language(table, best.author))
    compared = [(piece.card, piece.said, piece.same) for piece in pieces]
    return Awards(won, [Fact("card_was", {"text": best.card}), line], compared)
