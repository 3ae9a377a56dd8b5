"""What a game gives the table. The table does the rest: tokens, clocks, absence, bots, chat and saving."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct

from decks.library.catalog import Catalog
from decks.model import Deck
from games.kit.settings import Setting
from games.kit.table import BotMemory, Table
from games.protocol.frames import Chapter, Frame, Option, Panel, Prompt, listing
from games.protocol.panels import Award
from games.protocol.requests import Value

State = TypeVar("State")

READY = Prompt("ready", "Ready to go on?", options=(Option("ready", "Go on"),))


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


class Scene(Struct, frozen=True):
    """A game's share of one seat's frame."""

    stage: str
    headline: str
    tip: str
    panels: Sequence[Panel]


class Awards(Struct, frozen=True):
    awards: Sequence[Award]
    replay: Sequence[str]


@dataclass(frozen=True)
class Game(Generic[State]):
    id: str
    title: str
    blurb: str
    rules: tuple[Chapter, ...]
    state: type[State]
    settings: tuple[Setting, ...]
    deck: str
    first_seat: str  # How the lobby asks who goes first.

    capacity: Callable[[Mapping[str, str]], int]
    obstacle: Callable[[Table, Deck], str | None]  # Why the game can't start yet.
    start: Callable[[Table], State]
    asks: Callable[[State, Table], Mapping[int, Ask]]
    answer: Callable[[State, Table, int, str, Value], None]  # Given a seat, a prompt id and a checked answer.
    lapse: Callable[[State, Table, int, str], None]  # That seat will not answer that prompt.
    proceed: Callable[[State, Table], None]  # Moves on until somebody has to answer.
    sides: Callable[[State, Table], Iterable[Sequence[int]]]  # The seats that play together.
    stop: Callable[[State], None]
    scores: Callable[[State], Mapping[int, int]]
    scene: Callable[[State, Table, int], Scene]
    honours: Callable[[State, Table], Awards]
    riddle: Callable[[State, Table], Prompt | None]  # What spectators may guess now.
    solution: Callable[[State], str | None]  # The answer to the last riddle, once it is public.
    bot: Callable[[Frame, BotMemory, Mapping[str, str], Random], Value]

    teams: Callable[[Table], Mapping[int, int]] = lambda table: {}
    suggest: Callable[[Table], str | None] = lambda table: None
    complete: Callable[[Deck, Catalog], Deck] = lambda deck, catalog: deck
    muted: Callable[[State, int], bool] = lambda state, seat: False
    undo: Callable[[State, Table], State] | None = None
    undoable: Callable[[State], bool] = lambda state: False
    practice: Mapping[str, str] | None = None  # The settings of its practice game.
    takes_phrases: bool = False


def timer(table: Table, name: str, seconds: float) -> Timer | None:
    """A timer at the table's pace, or none if its timers are off."""
    pace = {"normal": 1, "relaxed": 2}.get(table.settings["timers"])
    return Timer(name, seconds * pace) if pace else None


def waiting_for(table: Table, seats: Iterable[int]) -> str:
    names = [table.name(seat) for seat in seats]
    return f"Waiting for {listing(names) if len(names) <= 3 else f'{len(names)} players'}."


def tally(records: Mapping[int, object], field: str) -> dict[int, int]:
    return {seat: getattr(record, field) for seat, record in records.items()}


def award(table: Table, title: str, counts: Mapping[int, int], why: Callable[[int], str]) -> list[Award]:
    """An award for whoever has the highest count, unless it is nothing."""
    counts = {seat: count for seat, count in counts.items() if table.seat(seat)}
    best = max(counts.values(), default=0)
    names = tuple(table.name(seat) for seat, count in counts.items() if count == best)
    return [Award(title, names, why(best))] if best else []


def boo(table: Table, honest: Iterable[int]) -> list[Award]:
    return award(table, "Boo!", dict.fromkeys(honest, 1), lambda _: "for never once bluffing")


def clockwise_from(order: Sequence[int], first: int) -> list[int]:
    at = order.index(first) if first in order else 0
    return [*order[at:], *order[:at]]
