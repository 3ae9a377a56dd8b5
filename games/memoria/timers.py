"""The time that a player has to think of a story."""

from games.kit.asks import Timer, quiet_timer
from games.kit.game_table import GameTable

_SHARE_OF_USUAL_TIME = {"normal": 1.0, "short": 0.5, "long": 2.0}


def thinking_timer(table: GameTable, seconds: float, typing: float = 0, then_overtime: bool = False) -> Timer | None:
    """The host's choice of thinking time changes `seconds`, and not the time for typing."""
    share = _SHARE_OF_USUAL_TIME.get(table.settings["thinking"])
    return quiet_timer(table, "think", seconds * share + typing, then_overtime) if share else None
