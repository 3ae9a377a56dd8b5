"""Lobby settings, and the ones that every game has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.protocol.frames import Option


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    values: Mapping[str, str]  # Each value and how it is shown. The first is the default.
    implies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # What a preset's value sets.
    any_time: bool = False

    @property
    def default(self) -> str:
        return next(iter(self.values))

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(value, shown) for value, shown in self.values.items())


MODE = Setting("mode", "Can you all hear each other?", {"typed": "no, we type", "spoken": "yes, we talk"})
TIMERS = Setting("timers", "Timers", {"normal": "normal", "relaxed": "relaxed", "off": "off"}, any_time=True)
LISTED = Setting("listed", "On the home screen", {"yes": "listed", "no": "code only"}, any_time=True)
