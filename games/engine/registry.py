"""The games on offer: each folder of `games` whose `game.py` defines a `GAME`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from games.kit.game import Game
from games.protocol.requests import Refusal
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
