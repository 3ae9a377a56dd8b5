"""A class plays in teams. Each holds up a card for all to see, and the teacher enters it, so nothing is secret."""

from games.kit.game_table import GameTable
from games.kit.settings import PRESET


def is_on(table: GameTable) -> bool:
    return table.settings[PRESET] == "class"
