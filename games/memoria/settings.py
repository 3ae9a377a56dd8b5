"""Memoria Bluff's settings."""

from games.kit.settings import MODE, PRESET, Setting
from games.memoria import room
from games.protocol.frames import Option
from words.message import msg, plural


def _pictures(count: int) -> Option:
    stake = plural("A vote is worth up to {count} point.", "A vote is worth up to {count} points.", count)
    return Option(str(count), str(count), stake)


SETTINGS = (
    MODE,
    Setting(
        PRESET,
        msg("Made for"),
        msg("It chooses several settings at once."),
        (
            Option("none", msg("everyone"), msg("The usual game.")),
            Option("children", msg("young children"), msg("You talk, with three pictures and nothing to read.")),
            Option("class", msg("a class"), msg("Teams hold up cards, and the teacher enters them.")),
        ),
        implies={
            "children": {"mode": "spoken", "cards": "3", "timers": "off"},
            "class": {"mode": "spoken", "hands": "shared"},
        },
    ),
    room.SETTING,
    Setting(
        "length",
        msg("Length"),
        msg("How many stories each player tells."),
        (
            Option("full", msg("full"), msg("Three stories each.")),
            Option("short", msg("short"), msg("Two stories each.")),
            Option("quick", msg("round 1 alone"), msg("One story each.")),
        ),
    ),
    Setting(
        "cards",
        msg("Pictures in round 1"),
        msg("A story can use any of them."),
        tuple(map(_pictures, (6, 7, 8, 1, 2, 3, 4, 5))),
    ),
    Setting(
        "hands",
        msg("Round 1 pictures are"),
        msg("Whether everyone gets the same pictures."),
        (
            Option("shared", msg("shared"), msg("Everyone sees the same ones.")),
            Option("own", msg("your own"), msg("Nobody sees yours until you speak.")),
        ),
    ),
    Setting(
        "same_picture",
        msg("Round 2 picture"),
        msg("In round 2, each story is about one picture."),
        (
            Option("no", msg("one each"), msg("Each player draws their own.")),
            Option("yes", msg("same for all"), msg("Everyone tells a story about the same one.")),
        ),
    ),
    Setting(
        "side",
        msg("Card faces"),
        msg("Each card has a different picture on each side."),
        (
            Option("mixed", msg("mixed"), msg("Both sides are used.")),
            Option("white", msg("white"), msg("Only the white sides.")),
            Option("blue", msg("blue"), msg("Only the blue sides.")),
        ),
    ),
    Setting(
        "thinking",
        msg("Thinking time"),
        msg("The time to think of a story."),
        (
            Option("normal", msg("normal"), msg("90 seconds in round 1, and 45 in round 2.")),
            Option("short", msg("half"), msg("45 seconds in round 1, and about 20 in round 2.")),
            Option("long", msg("double"), msg("3 minutes in round 1, and 90 seconds in round 2.")),
            Option("off", msg("no limit"), msg("The game waits until everyone is ready.")),
        ),
    ),
)
