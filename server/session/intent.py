"""What a guest has come for, whether they typed a command or followed a link."""

from dataclasses import dataclass
from typing import Literal

from games.engine.events import Plan


@dataclass(frozen=True)
class Intent:
    verb: Literal["home", "new", "join", "watch", "rejoin", "link", "tv"]
    target: str = ""  # A code or a token. For the home screen, a word that may be a code, such as a user name.
    plan: Plan | None = None  # The table that `new` asks for.
    # For a link:
    seat: str | None = None  # The name that this tab last had at the table. Its browser may have other seats too.
    watching: bool = False  # It was a spectator, unless it has been given a seat since.
    new_player: bool = False  # None of its browser's seats is this tab's.
