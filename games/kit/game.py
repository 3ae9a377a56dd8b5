"""What a game gives the table. The table does the rest: tokens, clocks, absence, bots, chat and saving."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic

from msgspec import Struct

from decks.model import Deck
from games.kit import bots
from games.kit.asks import Ask, SpectatorQuestion
from games.kit.commands import Commands
from games.kit.records import Awards
from games.kit.settings import Setting
from games.kit.table import BetweenGames, M, Table
from games.protocol.frames import Chapter, Frame, Panel
from games.protocol.panels import Lobby
from games.protocol.requests import Value
from words.message import NOTHING, Message, msg

_WHO_STARTS = msg("Who starts?")


class Scene(Struct, frozen=True):
    """A game's share of one seat's frame."""

    headline: Message  # Whose move it is.
    panels: Sequence[Panel]
    stage: Message = NOTHING
    tip: Message = NOTHING


@dataclass(frozen=True)
class DeckUse:
    """For a game whose host chooses a deck. The game finds it in `table.deck`."""

    kind: str  # One of `decks.model.KINDS`.
    default: str
    shortfall: Callable[[Table, Deck], Message | None]  # Why it is too small for this table.
    complete: Callable[[Table, Deck], Deck] = lambda table, deck: deck  # As a game starts.


def _each_alone(match: object, table: Table) -> list[list[int]]:
    return [[seat] for seat in {*(seat.id for seat in table.players), *table.winners}]


@dataclass(frozen=True)
class Game(Generic[M]):
    id: str
    title: Message
    blurb: Message
    state: type[M]
    start: Callable[[Table], M]
    asks: Callable[[M, Table], Mapping[int, Ask]]  # What each seat is asked now.
    answer: Callable[[M, Table, int, str, Value], None]  # Given a seat, a prompt id and a checked answer.
    scene: Callable[[M, Table, int], Scene]  # What that seat may see.
    scores: Callable[[M], Mapping[int, int]]

    # All the rest is optional. Play:
    proceed: Callable[[M, Table], None] = lambda match, table: None  # Moves on until somebody has to answer.
    # That seat will not answer that prompt. Without this, silence is the prompt's default or its first option.
    lapse: Callable[[M, Table, int, str], None] | None = None
    bot: Callable[[Frame, bots.BotMemory, Mapping[str, str], Random], Value] = bots.at_random
    sides: Callable[[M, Table], Iterable[Sequence[int]]] = _each_alone  # The seats that win or lose together.
    teams: Callable[[Table], Mapping[int, int]] = lambda table: {}  # Each seat's team number.
    muted: Callable[[M, int], bool] = lambda match, seat: False  # That seat's chat is held back.
    spectator_question: Callable[[M, Table], SpectatorQuestion | None] = lambda match, table: None
    # Adjusts the match that `table.save_checkpoint` kept, once the host has gone back to it from the second.
    undone: Callable[[M, M, Table], None] = lambda match, later, table: None
    stop: Callable[[M], None] = lambda match: None  # The host has ended it early.
    awards: Callable[[M, Table], Awards] = lambda match, table: Awards()
    commands: Commands = field(default_factory=Commands)
    words: Mapping[str, Message] = field(default_factory=dict)  # For each kind of fact that it announces or records.
    rules: tuple[Chapter, ...] = ()

    # The lobby:
    settings: tuple[Setting, ...] = ()
    deck: DeckUse | None = None
    first_seat: Message = _WHO_STARTS
    capacity: Callable[[Mapping[str, str]], int] = lambda settings: 8
    obstacle: Callable[[Table], Message | None] = lambda table: None  # Why it can't start yet.
    minutes: Callable[[Table], float | None] = lambda table: None  # How long it is likely to take.
    preselect: Callable[[Table], Mapping[str, str]] = lambda table: {}  # The settings that suit those who are seated.
    lobby_panels: Callable[[Lobby, Table, int], Sequence[Panel]] = lambda lobby, table, seat: [lobby]
    between_games: type[BetweenGames] | None = None
    tidy: Callable[[Table], None] = lambda table: None  # Brings that up to date after each change in the lobby.
    left: Callable[[Table, int], None] = lambda table, seat: None  # Takes away what a seat that has gone had added.
    merged: Callable[[Table, int, int], None] = lambda table, seat, into: None  # Gives that to their other seat.
    loses_by_leaving: Callable[[Table, int], Message | None] = lambda table, seat: None
    practice: Mapping[str, str] = field(default_factory=dict)  # Its practice game's settings, if it offers one.
