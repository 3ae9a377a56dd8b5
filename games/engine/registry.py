"""The games on offer."""

from typing import Any

from games.amnesia.game import AMNESIA
from games.kit.game import Game
from games.memoria.game import MEMORIA
from games.protocol.requests import Refusal

GAMES: dict[str, Game[Any]] = {
    AMNESIA.id: AMNESIA,
    MEMORIA.id: MEMORIA,
}


def find_game(name: str) -> Game[Any]:
    if name.lower() not in GAMES:
        raise Refusal(f"There is no game called '{name}'. The games are: {', '.join(GAMES)}.")
    return GAMES[name.lower()]
