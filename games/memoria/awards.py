"""The awards at the end of a game of Memoria Bluff."""

from games.kit.awards import boo, by_records
from games.kit.game_table import GameTable
from games.kit.records import Awards, Fact
from games.memoria.state import Memoria
from words.message import msg, plural

_FIELDS = {"best_liar": "fooled", "lie_detector": "right", "elephant": "doubted", "goldfish": "wrong"}
WORDS = {
    "fooled": plural("fooled {count} voter", "fooled {count} voters", 0),
    "right": plural("{count} right vote", "{count} right votes", 0),
    "doubted": plural("{count} voter doubted a true story", "{count} voters doubted a true story", 0),
    "wrong": plural("{count} wrong vote", "{count} wrong votes", 0),
    "story_about": msg("the story about {pictures}"),
    "tale": msg("{name}'s story about {pictures}."),
    "believed": plural("{names} believed it.", "{names} believed it.", 0),
}


def awards(match: Memoria, table: GameTable) -> Awards:
    won = by_records(table, match.records, _FIELDS)
    never_bluffed = [seat for seat, record in match.records.items() if record.stories and not record.bluffs]
    won += boo(table, never_bluffed)
    best = match.best_bluff
    if best is None:
        return Awards(won)
    tale = Fact("tale", {"name": table.name(best.speaker), "pictures": best.labels})
    believed = Fact("believed", {"names": list(map(table.name, best.fooled)), "count": len(best.fooled)})
    return Awards(won, [tale, believed])
