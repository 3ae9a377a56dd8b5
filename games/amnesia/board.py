"""The spaces that a pawn runs over."""

from collections.abc import Sequence
from typing import Literal

from words.message import msg

SpaceKind = Literal["start", "plain", "memory", "long_shot", "choice", "bluff", "steal", "centre"]

SPACE_NAMES = {
    "start": msg("START"),
    "memory": msg("MEMORY"),
    "long_shot": msg("LONG SHOT"),
    "choice": msg("YOUR CHOICE"),
    "bluff": msg("BLUFF"),
    "steal": msg("STEAL"),
    "centre": msg("CENTRE"),
}
BOTTOM = -4
_TRACK: tuple[SpaceKind, ...] = (
    *("start", "plain", "memory", "long_shot"),
    *("choice", "bluff", "plain", "steal"),
    *("plain", "long_shot", "bluff", "plain"),
)


def track(length: str) -> tuple[SpaceKind, ...]:
    """From START to the centre. The short game leaves out the third side."""
    return (*_TRACK[: 8 if length == "short" else None], "centre")


def centre(length: str) -> int:
    return len(track(length)) - 1


def space_at(position: int, length: str) -> SpaceKind:
    return space_on(track(length), position)


def space_on(spaces: Sequence[SpaceKind], position: int) -> SpaceKind:
    """Below START it is all plain, and past the centre is the centre."""
    return "plain" if position < 0 else spaces[min(position, len(spaces) - 1)]
