"""One guest's session, as a front end sees it."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from games.protocol.album import AlbumView
from games.protocol.clock import Clock
from games.protocol.frames import Chapter, Frame
from games.protocol.own_decks import Decks
from games.protocol.requests import Request
from games.protocol.stage import Stage
from words.language import Language
from words.message import Message


class DisplayPreferences(Struct, frozen=True):
    """How a player has asked for the screen to look. None leaves it to their terminal."""

    ascii: bool | None = None
    colours: int | None = None
    dark: bool | None = None
    motion: bool = True
    hidden: bool = False  # They have covered what only they should see.
    # The ways of saying that it is their move.
    bell: bool = True
    title: bool = True
    notify: bool = True


class Preferences(Protocol):
    def display(self) -> DisplayPreferences: ...

    def remember(self, preferences: DisplayPreferences) -> None: ...


class LanguageChoice(Protocol):
    @property
    def current(self) -> Language: ...

    def choose(self, code: str) -> None: ...


class WaysBack(Protocol):
    """These may hold the rejoin token, so they are shown only on request."""

    def about_rejoining(self) -> Message: ...

    def about_the_album(self) -> Message: ...

    def album(self) -> AlbumView | None:
        """This table's, if they may open it."""

    def deck_command(self, words: str) -> str:
        """The whole line to type at a shell, for a `deck` command."""


class PictureFiles(Protocol):
    def file(self, asset: str) -> str | None:
        """Where that picture is stored, if it is in this guest's frame."""


class Session(Protocol):
    clock: Clock
    on_change: Callable[[], None]

    @property
    def profile(self) -> Preferences: ...

    @property
    def languages(self) -> LanguageChoice: ...

    @property
    def ways_back(self) -> WaysBack: ...

    @property
    def pictures(self) -> PictureFiles: ...

    @property
    def decks(self) -> Decks: ...

    @property
    def over(self) -> bool: ...

    def frame(self) -> Frame: ...

    def stage(self, frame: Frame) -> Stage: ...

    def rules(self) -> tuple[Chapter, ...]: ...

    def lost_by_leaving(self) -> Message:
        """What giving up the seat would delete, if anything."""

    async def send(self, request: Request) -> None:
        """Raises Refusal if nothing came of it."""

    def post(self, request: Request) -> None:
        """Like `send`, but nobody waits for it or hears of a refusal."""

    def go_home(self) -> None:
        """Give up the seat and return to the home screen."""
