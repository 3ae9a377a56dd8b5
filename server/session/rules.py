"""The rules pages."""

from games.engine.registry import GAMES, find_game
from games.protocol.frames import Chapter


def rule_pages(game: str | None) -> tuple[Chapter, ...]:
    """One game's rules. With no game, a short description of each game."""
    if game is None:
        return tuple(Chapter(each.title, (each.blurb,)) for each in GAMES.values())
    found = find_game(game)
    return found.rules or (Chapter(found.title, (found.blurb,)),)
