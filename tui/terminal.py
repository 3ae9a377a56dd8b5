"""What the app needs of a terminal."""

from collections.abc import Callable, Mapping
from typing import Protocol

LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
USUAL_SIZE = (80, 24)


def usable_size(width: int, height: int) -> tuple[int, int]:
    """A client with no terminal of its own reports 0 by 0, and a hostile one anything."""
    return (min(width, 320), min(height, 100)) if width and height else USUAL_SIZE


def cell_size(columns: int, rows: int, width: int, height: int) -> tuple[int, int] | None:
    """From a window's size in cells and in pixels, where both are known and make sense."""
    cell = width // max(1, columns), height // max(1, rows)
    return cell if all(0 < side < 100 for side in cell) else None


class Terminal(Protocol):
    size: tuple[int, int]
    cell: tuple[int, int] | None  # In pixels. A stock xterm gives it this way, and refuses to be asked.
    environment: Mapping[str, str]
    on_resize: Callable[[], None]

    @property
    def congested(self) -> bool:
        """Whether so much output is on its way that more would only lag."""

    @property
    def has_room_for_pictures(self) -> bool:
        """Whether so little is on its way that a picture would not hold up the words that follow it."""

    async def read(self) -> bytes:
        """Some input, or nothing once there will be no more."""

    def write(self, data: bytes) -> None: ...

    async def drained(self) -> None:
        """Returns once it has room for pictures."""
