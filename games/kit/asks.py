"""How a game says what it wants from its players, and how long they have."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from games.kit.table import Table
from games.protocol.frames import Option, Prompt
from words.message import Listing, Message, listing, msg, plural

DONE = Option("done", msg("Done"))
READY = Prompt("ready", msg("Ready to go on?"), options=(Option("ready", msg("Go on")),))


class Timer(Struct, frozen=True):
    """Asks with timers of one name share one deadline."""

    name: str
    seconds: float


class Ask(Struct, frozen=True):
    """A prompt that the rules want answered. It keeps its token while its id and `about` stay the same."""

    prompt: Prompt
    timer: Timer | None = None
    about: int | None = None
    instant: bool = False  # A bot answers it without pausing for effect.
    skippable: bool = True  # False while it holds nobody up.
    overtime_follows: bool = False  # Its lapse brings extra time, so a draft is not yet the answer.


class SpectatorQuestion(Struct, frozen=True):
    """What spectators may guess at. A guess counts only if the question gets its solution with the same `about`."""

    about: str
    prompt: Prompt
    solution: str | None = None  # Once it is public.
    known_to: Collection[int] = ()  # Seats that know the solution already, in case they come back to watch.


def timer(table: Table, name: str, seconds: float) -> Timer | None:
    """A timer at the table's pace, or none if its timers are off."""
    pace = {"normal": 1, "relaxed": 2}.get(table.settings["timers"])
    return Timer(name, seconds * pace) if pace else None


def named(table: Table, seats: Iterable[int]) -> Listing | Message:
    """Their names, or their number if that would be a mouthful."""
    names = [table.name(seat) for seat in seats]
    return listing(names) if len(names) <= 3 else plural("{count} player", "{count} players", len(names))


def waiting_for(table: Table, seats: Iterable[int]) -> Message:
    return msg("Waiting for {names}.", names=named(table, seats))
