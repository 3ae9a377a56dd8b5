"""Amnesia's settings."""

from games.amnesia.roles import MOST_PAWNS
from games.kit.settings import MODE, PRESET, Setting
from games.protocol.frames import Option
from words.message import msg, plural


def _teams(count: int) -> Option:
    seats = plural("Up to {count} player.", "Up to {count} players.", 2 * MOST_PAWNS)
    return Option(str(count), plural("{count} team", "{count} teams", count), seats)


SETTINGS = (
    MODE,
    Setting(
        PRESET,
        msg("Made for"),
        msg("It chooses several settings at once."),
        (
            Option("none", msg("everyone"), msg("The usual game.")),
            Option("children", msg("young children"), msg("You talk, with short and easy phrases.")),
        ),
        implies={"children": {"mode": "spoken", "deck": "kids", "level": "1"}},
    ),
    Setting(
        "level",
        msg("Phrases"),
        msg("Each card has an easy phrase and a hard one."),
        (
            Option("1", msg("easy"), msg("A short phrase, read once.")),
            Option("2", msg("hard"), msg("A longer phrase, read twice.")),
            Option("mixed", msg("each chooses"), msg("A hard phrase wins one more space.")),
        ),
    ),
    Setting(
        "length",
        msg("Length"),
        msg("How far it is to the centre."),
        (Option("full", msg("full"), msg("Twelve spaces.")), Option("short", msg("short"), msg("Eight spaces."))),
    ),
    Setting(
        "teams",
        msg("Teams"),
        msg("A team shares a pawn, and its players take turns."),
        (
            Option("no", msg("none"), plural("Up to {count} player.", "Up to {count} players.", MOST_PAWNS)),
            *map(_teams, range(2, MOST_PAWNS + 1)),
        ),
    ),
    Setting(
        "verifier",
        msg("Typed words are checked by"),
        msg("Who decides whether a typed phrase was exact."),
        (
            Option("player", msg("a player"), msg("They see the card, and can forgive a typing mistake.")),
            Option("server", msg("the server"), msg("Nobody sees the card, so everyone can challenge.")),
        ),
    ),
    Setting(
        "strength",
        msg("Bots"),
        msg("How well the bots remember."),
        (
            Option("fair", msg("fair"), msg("They forget now and then.")),
            Option("weak", msg("weak"), msg("They forget often.")),
            Option("strong", msg("strong"), msg("They seldom forget.")),
        ),
    ),
)
