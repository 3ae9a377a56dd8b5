"""What the app needs of a terminal."""

from collections.abc import Callable, Mapping
from typing import Protocol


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
