"""Playing by what is on the screen."""

import re
from random import Random
from time import perf_counter

import pyte

from tools.bench.clients import COLUMNS, ROWS, Arrival, Player

GUARD = 0.45  # The app ignores Enter for a little less than this after its question changes.
READING = "Remember every word"
_BELOW_THE_TITLE = re.compile(rb"\x1b\[(?!1;)\d+;\d+H")


def more_than_the_clock(output: bytes) -> bool:
    return _BELOW_THE_TITLE.search(output) is not None


class Screen:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.rows = [""] * ROWS
        self._terminal = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._terminal)
        self._question: tuple[str | None, str] | None = None
        self._asked_at = 0.0

    def catch_up(self) -> None:
        """Takes in the player's output. It is slow, so nothing may be being timed."""
        while self.player.arrivals:
            self.take(self.player.arrivals.pop(0))

    def take(self, arrival: Arrival) -> None:
        self._stream.feed(arrival.data)
        while self._terminal.dirty:
            row = self._terminal.dirty.pop()
            self.rows[row] = "".join(self._terminal.buffer[row][column].data for column in range(COLUMNS))
        question = next((row for row in reversed(self.rows) if "▶" in row), None), self.rows[-1]
        if question != self._question:
            self._question, self._asked_at = question, arrival.at

    def shows(self, text: str) -> bool:
        return any(text in row for row in self.rows)

    @property
    def animating(self) -> bool:
        return self.shows("skips ahead") or self.shows("rolling")

    def press(self, keys: bytes) -> float:
        self._asked_at = self.player.send(keys)
        return self._asked_at

    def answer(self, luck: Random) -> bytes | None:
        """The keys to press before Enter, or None if Enter would make no move just now."""
        hints = self.rows[-1]
        if perf_counter() < self._asked_at + GUARD:
            return None
        if self.shows(" Enter: "):
            return b""
        if "enter send" in hints:
            return b"No idea"
        if "enter confirm" in hints:
            return luck.choice([b"1"] * 4 + [b"2"])
        return None
