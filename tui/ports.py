"""All that the app needs from the outside: a clock, a terminal, and a visit to the hub."""

from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec import Struct

from games.frames import Chapter, Frame
from games.requests import Request


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm: ...


class Terminal(Protocol):
    size: tuple[int, int]
    environment: Mapping[str, str]
    on_resize: Callable[[], None]

    @property
    def congested(self) -> bool:
        """Whether so much output is on its way that more would only lag."""

    async def read(self) -> bytes:
        """Some input, or nothing once there will be no more."""

    def write(self, data: bytes) -> None: ...

    async def drained(self) -> None:
        """Returns once it is no longer congested."""


class Taste(Struct, frozen=True):
    """How a player has asked for the screen to look. None leaves it to their terminal."""

    ascii: bool | None = None
    colours: int | None = None


class Visit(Protocol):
    clock: Clock
    on_change: Callable[[], None]

    @property
    def over(self) -> bool: ...

    def frame(self) -> Frame: ...

    def rules(self) -> tuple[Chapter, ...]: ...

    def taste(self) -> Taste: ...

    def remember(self, taste: Taste) -> None: ...

    async def send(self, request: Request) -> None:
        """Raises Refusal if nothing came of it."""

    def go_home(self) -> None:
        """Give up the seat and return to the home screen."""
