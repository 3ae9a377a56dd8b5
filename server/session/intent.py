"""What a guest has come for, whether they typed a command or followed a link."""

from dataclasses import dataclass
from typing import Literal

from games.engine.events import Plan


@dataclass(frozen=True)
class Intent:
    verb: Literal["home", "new", "join", "watch", "rejoin", "link", "tv"]
    target: str = ""  # A code or a token. For the home screen, a word that may be a code, such as a user name.
    plan: Plan | None = None  # The table that `new` asks for.
    seat: str | None = None  # For a link: whose seat this tab last had, of those that its browser has.
    new_player: bool = False  # For a link: somebody else is joining from the same browser.
