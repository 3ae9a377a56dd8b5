"""Each bot's habit, which a player can learn to recognise."""

from dataclasses import dataclass
from typing import Literal

from games.protocol.frames import Chapter
from words.message import NOTHING, Message, msg, verbatim


@dataclass(frozen=True)
class Habit:
    hint: Message = NOTHING
    bluffs: Literal["when it pays", "never", "when behind", "after an exact repeat", "often"] = "when it pays"
    bluff_ending: str = ""  # It adds this to each bluff, which gives the bluff away.
    doubts: Literal["whoever slips", "the leader", "whoever last bluffed"] = "whoever slips"
    prefers_stealing: bool = False  # It steals where other bots would challenge.


HABITS = {
    "Marge": Habit(msg("never bluffs on purpose"), bluffs="never"),
    "Otto": Habit(msg("bluffs when he is behind"), bluffs="when behind"),
    "Pixel": Habit(msg("bluffs after an exact repeat"), bluffs="after an exact repeat"),
    "Dot": Habit(msg("is too excited when she bluffs!"), bluffs="often", bluff_ending="!"),
    "Gus": Habit(msg("doubts whoever is in the lead"), doubts="the leader"),
    "Wanda": Habit(msg("bluffs only when it is safe, and on the smallest word")),
    "Bolt": Habit(msg("would rather steal than challenge"), prefers_stealing=True),
    "Tilly": Habit(msg("doubts anyone who bluffed last time"), doubts="whoever last bluffed"),
}
RULES = Chapter(msg("The bots"), tuple((verbatim(name), habit.hint) for name, habit in HABITS.items()))


def habit_of(name: str | None) -> Habit:
    first_word = (name or "").partition(" ")[0]  # A bot has a name such as "Otto bot".
    return HABITS.get(first_word, Habit())
