"""The words for a table's facts. The kinds are saved, so none is ever renamed."""

from games.engine.registry import GAMES
from games.kit import awards
from games.kit.records import Fact, FactValue
from games.protocol.panels import NewsLine
from games.table.chat_log import News
from games.table.table import Table
from words.message import Message, Value, listing, msg, picture_label

_WORDS = awards.WORDS | {
    "sat_down": msg("{name} joined."),
    "sat_down_late": msg("{name} joined, and plays from the next round."),
    "watching": msg("{name} is watching."),
    "screen": msg("A TV is showing the table."),
    "away": msg("{name} is away."),
    "back": msg("{name} is back."),
    "gone": msg("The game no longer waits for {name}, whose seat is kept."),
    "idle": msg("The game goes on without {name}, until they are back."),
    "name_taken": msg("There is already a {old} here, so the new one is {name}."),
    "no_room": msg("{name} is watching, until there is a seat."),
    "renamed": msg("{old} is now called {name}."),
    "reseated": msg("{host} gave {name} their seat back."),
    "seat_opened": msg("{host} has given {name}'s seat to whoever next joins under that name."),
    "readmitted": msg("{host} says that {name} may join again."),
    "left": msg("{name} left."),
    "removed": msg("{host} removed {name}."),
    "new_host": msg("{name} is now the host."),
    "locked": msg("{host} locked the table."),
    "unlocked": msg("{host} unlocked the table."),
    "skipped": msg("{host} skipped {names}."),
    "lapse_undone": msg("{host} undid the last timeout."),
    "reordered": msg("The seats change places from the next round."),
    "undone": msg("{host} undid the last verdict."),
    "ended": msg("{host} ended the game."),
    "started_again": msg("{host} started the game again."),
    "deck_has_no_key": msg(
        "{host} has no SSH key, so '{deck}' is only for this table until the server's owner shares it."
    ),
    "story_kept": msg("{name} has put a story in the album."),
    "server_restarted": msg("The server was restarted. Nothing was lost."),
}


def news(table: Table) -> tuple[NewsLine, ...]:
    return tuple(NewsLine(item.id, message(item, table.game)) for item in table.chat.news)


def message(fact: Fact | News, game: str) -> Message:
    """News may be from a game that the table has since moved on from, so every game's words are tried."""
    sources = (_WORDS, GAMES[game].words, *(other.words for other in GAMES.values()))
    template = next(words[fact.kind] for words in sources if fact.kind in words)
    return template.filled(**{name: _shown(name, value) for name, value in fact.values.items()})


def _shown(name: str, value: FactValue) -> Value:
    if name in ("picture", "pictures"):
        labels = value if isinstance(value, list) else [str(value)]
        return listing(map(picture_label, labels))
    return listing(value) if isinstance(value, list) else value
