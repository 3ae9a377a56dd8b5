"""How a game says what it wants from its players, and how long they have."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.kit.game_table import GameTable
from games.protocol.frames import Option, Prompt
from words.message import Listing, Message, listing, msg, plural

_MOST_NAMED = 3
_PACE = {"normal": 1, "thinking": 1, "relaxed": 2}  # What a timer's seconds are multiplied by.
DONE = Option("done", msg("Done"))
READY = Prompt("ready", msg("Ready to go on?"), options=(Option("ready", msg("Go on")),))

# decide: the game needs an answer. A player who often gives none is marked as idle.
# talk:   the player is talking, thinking or listening, so a timeout is not counted against them.
# show:   something is only being shown. Anyone can hold it. With the timers off, one player's press ends it for all.
# early:  they may answer before their turn. It has no clock, and nobody waits for it.
AskKind = Literal["decide", "talk", "show", "early"]


class Timer(Struct, frozen=True):
    """Asks with timers of one name share one deadline."""

    name: str
    seconds: float
    then_overtime: bool = False  # Extra time follows it, so a draft is not yet the answer when it runs out.


class Ask(Struct, frozen=True):
    """A prompt that the rules want answered. It has one token for as long as its id and `about` stay the same."""

    prompt: Prompt
    timer: Timer | None = None
    kind: AskKind = "decide"
    about: int | None = None
    for_all: bool = False  # On a shared device, one answer does for everyone there who is asked the same.
    is_aside: bool = False  # It is one of `Game.asides`, so it has the same token in later steps too.


class SpectatorQuestion(Struct, frozen=True):
    """What spectators may guess at. A guess counts only if the question gets its solution with the same `about`."""

    about: str
    prompt: Prompt
    solution: str | None = None  # Once it is public.
    known_to: Collection[int] = ()  # Seats that know the solution already, in case they come back to watch.
    closed: bool = False  # Everyone has seen enough to know it.


def timer(table: GameTable, name: str, seconds: float, then_overtime: bool = False) -> Timer | None:
    """A timer at the table's pace. There is none if its timers are off, or only for thinking."""
    if table.settings["timers"] == "thinking":
        return None
    return quiet_timer(table, name, seconds, then_overtime)


def quiet_timer(table: GameTable, name: str, seconds: float, then_overtime: bool = False) -> Timer | None:
    """For thinking, or for looking at a result. It interrupts no talk, so it runs unless the timers are off."""
    pace = _PACE.get(table.settings["timers"])
    return Timer(name, seconds * pace, then_overtime) if pace else None


def show(table: GameTable, seat: int, seconds: float, prompt: Prompt = READY) -> Ask:
    """A person's front end answers this automatically after `seconds`. The timer is for a seat that gives no answer."""
    time_allowed = seconds + 120 if table.is_self_paced(seat) else max(15, seconds + 6)
    limit = quiet_timer(table, f"show {seat} {seconds}", time_allowed)
    return Ask(replace(prompt, auto=seconds), limit, "show", for_all=True)


def talk(prompt: Prompt, limit: Timer | None, somebody_follows: bool, about: int | None = None) -> Ask:
    """A player who is talking may forget to press. If somebody follows them, that player's early answer is enough."""
    return Ask(replace(prompt, optional=somebody_follows), limit, "talk", about)


def early(prompt: Prompt) -> Ask:
    """For the next person, while somebody is still talking. Their answer says that the talker has finished."""
    return Ask(replace(prompt, early=True), kind="early")


def named(table: GameTable, seats: Collection[int]) -> Listing | Message:
    """A crowd is counted, since its names would not fit on a line."""
    if len(seats) > _MOST_NAMED:
        return plural("{count} player", "{count} players", len(seats))
    return listing(map(table.name, seats))


def waiting_for(table: GameTable, seats: list[int], viewer: int) -> Message:
    return msg("It is your move.") if seats == [viewer] else msg("Waiting for {names}.", names=named(table, seats))
