"""Lobby settings, and the ones that games share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from games.kit.game_table import GameTable
from games.protocol.frames import Option
from words.message import Message, Text, msg


@dataclass(frozen=True)
class Setting:
    key: str
    label: Message
    values: Mapping[str, Text]  # Each value and how it is shown. The first is the default, and what an old save gets.
    implies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # What a preset's value sets.
    any_time: bool = False  # It can be changed during a game.
    question: bool = False  # The label is a question.
    matters: Callable[[GameTable], object] = lambda table: True  # Otherwise the lobby leaves it out.

    @property
    def default(self) -> str:
        return next(iter(self.values))

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(value, shown) for value, shown in self.values.items())


# For a game that can be played aloud as well as typed.
MODE = Setting(
    "mode",
    msg("Can you all hear each other?"),
    {"typed": msg("no, we type"), "spoken": msg("yes, we talk")},
    question=True,
)

# Every game has these.
TIMERS = Setting(
    "timers", msg("Timers"), {"normal": msg("normal"), "relaxed": msg("relaxed"), "off": msg("off")}, any_time=True
)
LISTED = Setting("listed", msg("On the home screen"), {"no": msg("code only"), "yes": msg("listed")}, any_time=True)

REACTING = Setting("reactions", msg("Reactions"), {"on": msg("on"), "off": msg("off")}, any_time=True)
TV_CODE = Setting("tv_code", msg("The code on the TV"), {"shown": msg("shown"), "hidden": msg("hidden")}, any_time=True)
OF_EVERY_GAME = (TIMERS, LISTED, REACTING, TV_CODE)
TIMER_PACE = {"normal": 1, "relaxed": 2}  # What a timer's seconds are multiplied by.
