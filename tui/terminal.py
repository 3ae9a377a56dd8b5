"""What the app needs of a terminal."""

from collections.abc import Callable, Mapping
from typing import Protocol

USUAL_SIZE = (80, 24)


def usable_size(width: int, height: int) -> tuple[int, int]:
    """A client with no terminal of its own reports 0 by 0, and a hostile one anything."""
    return (min(width, 320), min(height, 100)) if width and height else USUAL_SIZE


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
