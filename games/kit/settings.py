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
    about: Message  # A line that explains it. Each option's hint explains that value.
    options: tuple[Option, ...]  # The first is the default, and what an old save gets.
    implies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # What a preset's value sets.
    any_time: bool = False  # It can be changed during a game.
    question: bool = False  # The label is a question.
    matters: Callable[[GameTable], object] = lambda table: True  # Otherwise the lobby leaves it out.

    @property
    def default(self) -> str:
        return self.options[0].id

    @cached_property
    def values(self) -> dict[str, Text]:
        return {option.id: option.label for option in self.options}


# For a game that can be played aloud as well as typed.
MODE = Setting(
    "mode",
    msg("Are you talking or typing?"),
    msg("Talking is best, if you can all hear each other."),
    (
        Option("typed", msg("We type"), msg("For people who are apart, or bots. Everyone needs a screen.")),
        Option("spoken", msg("We talk"), msg("In one room, or on a call. People can share a screen.")),
    ),
    question=True,
)
PRESET = "preset"  # The key of a game's setting that says who it is for.

# Every game has these.
TIMERS = Setting(
    "timers",
    msg("Timers"),
    msg("How long the game waits for each move."),
    (
        Option("normal", msg("normal"), msg("Every move has a timer.")),
        Option("relaxed", msg("relaxed"), msg("Every timer is twice as long.")),
        Option(
            "thinking",
            msg("only for thinking"),
            msg("Talk has no timer. The game goes on by itself after each verdict."),
        ),
        Option("off", msg("off"), msg("There is no timer, and somebody presses to go on after each verdict.")),
    ),
    any_time=True,
)
LISTED = Setting(
    "listed",
    msg("On the home screen"),
    msg("Who can find this table."),
    (
        Option("no", msg("code only"), msg("Only people who have the code can join.")),
        Option("yes", msg("listed"), msg("Everyone on this server sees the table and your names.")),
    ),
    any_time=True,
)
REACTING = Setting(
    "reactions",
    msg("Reactions"),
    msg("Laughing, booing, gasping and clapping."),
    (
        Option("on", msg("on"), msg("Anyone can react, and every screen shows it.")),
        Option("off", msg("off"), msg("Nobody can react.")),
    ),
    any_time=True,
)
TV_CODE = Setting(
    "tv_code",
    msg("The code on the TV"),
    msg("Whoever sees the code can join."),
    (
        Option("shown", msg("shown"), msg("The TV shows the code and the QR code.")),
        Option("hidden", msg("hidden"), msg("For a TV that is being streamed.")),
    ),
    any_time=True,
)
OF_EVERY_GAME = (TIMERS, LISTED, REACTING, TV_CODE)
