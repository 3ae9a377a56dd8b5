"""The games on offer: each folder of `games` whose `game.py` defines a `GAME`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from games.kit.game import Contributions, Game
from games.kit.settings import OF_EVERY_GAME, Setting
from games.protocol.requests import Refusal
from games.table.table import Table
from words.message import msg
from words.text import excerpt


def _discover() -> dict[str, Game[Any]]:
    folders = sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/game.py"))
    games = (import_module(f"games.{folder}.game").GAME for folder in folders if folder != "kit")
    return {game.id: game for game in games}


GAMES = _discover()


def find_game(name: str) -> Game[Any]:
    if name.lower() not in GAMES:
        unknown = msg("There is no game called '{name}'. The games are: {games}.", games=", ".join(GAMES))
        raise Refusal("unknown_game", unknown.filled(name=excerpt(name)))
    return GAMES[name.lower()]


def contributions_of(game: str) -> Contributions:
    """For a game that is in a table's `between_games`."""
    contributions = GAMES[game].contributions
    if contributions is None:
        raise LookupError(f"The game {game} remembers nothing between its matches.")
    return contributions


def fixed_settings(game: Game[Any]) -> dict[str, Setting]:
    """Those whose values do not depend on the table or the server."""
    return {setting.key: setting for setting in (*game.settings, *OF_EVERY_GAME)}


def fill_in_defaults(table: Table) -> None:
    """Give each missing setting its default. A table that was saved before a setting was added needs this too."""
    game = GAMES[table.game]
    for key, setting in fixed_settings(game).items():
        table.settings.setdefault(key, setting.default)
    if game.deck:
        table.settings.setdefault("deck", game.deck.default)
    if game.contributions:
        table.between_games.setdefault(game.id, game.contributions.state())
