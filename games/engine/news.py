"""The words for what a table has been told. The kinds are saved, so none is ever renamed."""

from games.engine.registry import GAMES
from games.kit.table import News, Table
from games.protocol.panels import NewsLine
from words.message import Message, listing, msg

_NEWS = {
    "sat_down": msg("{name} sat down."),
    "sat_down_late": msg("{name} sat down, and plays from the next round."),
    "watching": msg("{name} is watching."),
    "away": msg("{name} is away."),
    "back": msg("{name} is back."),
    "gone": msg("The game no longer waits for {name}, whose seat is kept."),
    "left": msg("{name} left."),
    "removed": msg("{host} removed {name}."),
    "new_host": msg("{name} is now the host."),
    "locked": msg("{host} locked the table."),
    "unlocked": msg("{host} unlocked the table."),
    "skipped": msg("{host} skipped {names}."),
    "reordered": msg("The seats change places from the next round."),
    "undone": msg("{host} undid the last verdict."),
    "ended": msg("{host} ended the game."),
    "started_again": msg("{host} started the game again."),
    "server_restarted": msg("The server was restarted. Nothing was lost."),
}


def lines(table: Table) -> tuple[NewsLine, ...]:
    return tuple(NewsLine(news.id, _message(news)) for news in table.news)


def _message(news: News) -> Message:
    """It may be from a game that the table has since moved on from."""
    template = _NEWS.get(news.kind) or next(game.news[news.kind] for game in GAMES.values() if news.kind in game.news)
    values = {name: listing(value) if isinstance(value, list) else value for name, value in news.values.items()}
    return template.filled(**values)
