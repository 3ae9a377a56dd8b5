"""What a game saves. A change to a subclass of these changes the stored format."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from games.kit.records import Highlight


class Match(Struct, kw_only=True):
    """The state of one game, from its start to its end."""

    # These hold the game's own phases. The phases import the match's class, so it can't name them.
    phase: Any = None
    agenda: list[Any] = []  # Phases that are planned to come next, in order.
    highlights: list[Highlight] = []


class BetweenGames(Struct):
    """What a game remembers at a table from one match to the next."""

    def assets(self) -> Iterable[str]:
        """The stored pictures that it needs."""
        return ()
