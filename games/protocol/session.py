"""One guest's session, as a front end sees it."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from games.protocol.clock import Clock
from games.protocol.frames import Chapter, Frame
from games.protocol.requests import Request
from words.language import Language
from words.message import Message


class DisplayPreferences(Struct, frozen=True):
    """How a player has asked for the screen to look. None leaves it to their terminal."""

    ascii: bool | None = None
    colours: int | None = None
    dark: bool | None = None
    # The ways of saying that it is their move.
    bell: bool = True
    title: bool = True
    notify: bool = True


class Session(Protocol):
    clock: Clock
    on_change: Callable[[], None]

    @property
    def language(self) -> Language: ...

    def choose_language(self, code: str) -> None: ...

    @property
    def over(self) -> bool: ...

    def frame(self) -> Frame: ...

    def rules(self) -> tuple[Chapter, ...]: ...

    def about_rejoining(self) -> Message:
        """How to get this seat back. It holds the rejoin token, so it is shown only on request."""

    def about_the_album(self) -> Message:
        """How to get the night's album. It holds the rejoin token too."""

    def lost_by_leaving(self) -> Message:
        """What giving up the seat would delete, if anything."""

    def picture_file(self, asset: str) -> str | None:
        """Where that picture is stored, if it is in this guest's frame."""

    def preferences(self) -> DisplayPreferences: ...

    def remember(self, preferences: DisplayPreferences) -> None: ...

    async def send(self, request: Request) -> None:
        """Raises Refusal if nothing came of it."""

    def go_home(self) -> None:
        """Give up the seat and return to the home screen."""
