"""What a guest has come for, whether they typed a command or followed a link."""

from dataclasses import dataclass
from typing import Literal

from games.engine.events import Plan

ASK_FOR_A_CODE = "CODE"  # As a TV's target. It has vowels, so no table has it.


@dataclass(frozen=True)
class Intent:
    verb: Literal["home", "new", "join", "watch", "rejoin", "link", "tv"]
    target: str = ""  # A code or a token. For "home" it is the SSH user name, which may be a code.
    plan: Plan | None = None  # The table that `new` asks for.
    # For a link:
    seat: str | None = None  # The name that this tab last had at the table. Its browser may have other seats too.
    watching: bool = False  # This tab was a spectator. It may have been given a seat since.
    new_player: bool = False  # This tab must not take any seat that its browser already has.
