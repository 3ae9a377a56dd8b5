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
    """From START to the centre. The short game leaves out the last four spaces before the centre."""
    spaces = _TRACK[:-4] if length == "short" else _TRACK
    return (*spaces, "centre")


def centre(length: str) -> int:
    return len(track(length)) - 1


def space_at(position: int, length: str) -> SpaceKind:
    return space_on(track(length), position)


def space_on(spaces: Sequence[SpaceKind], position: int) -> SpaceKind:
    """A position behind START is a plain space. A position past the centre counts as the centre."""
    return "plain" if position < 0 else spaces[min(position, len(spaces) - 1)]
