"""What a game gives the table. The table does the rest: tokens, clocks, absence, bots, chat and saving."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Generic

from decks.model import Deck
from games.kit import bots
from games.kit.asks import Ask
from games.kit.commands import Definition
from games.kit.game_table import GameTable
from games.kit.phase import GameOver, M, Phase
from games.kit.records import Awards
from games.kit.settings import Setting
from games.kit.state import BetweenGames
from games.protocol.blocks import Block
from games.protocol.frames import Chapter, Frame, Panel
from games.protocol.panels import Lobby, PictureView
from games.protocol.requests import Value
from words.message import Message, msg

_WHO_STARTS = msg("Who starts?")


@dataclass(frozen=True)
class DeckUse:
    """For a game whose host chooses a deck. The game finds it in `table.deck`."""

    kind: str  # One of `decks.model.KINDS`.
    default: str
    why_too_small: Callable[[GameTable, Deck], Message | None]  # None if the deck is large enough for this table.
    cards_needed: Callable[[GameTable], int]  # About how many a whole game deals, with these players and settings.
    # Makes the deck that is played from the one that was chosen, as a game starts.
    complete: Callable[[GameTable, Deck], Deck] = lambda table, deck: deck


@dataclass(frozen=True)
class Contributions:
    """For a game whose players add cards of their own in the lobby."""

    state: type[BetweenGames]
    remove_cards_of: Callable[[GameTable, int], None]  # Called when that seat leaves.
    move_cards: Callable[[GameTable, int, int], None]  # From the first seat to the second, which is the same person's.
    leaving_warning: Callable[[GameTable, int], Message | None]  # What that seat would lose by leaving.
    tidy: Callable[[GameTable], None]  # Called after each change in the lobby.


@dataclass(frozen=True)
class Game(Generic[M]):
    id: str
    title: Message
    blurb: Message
    state: type[M]
    phases: tuple[type[Phase[M]], ...]
    start: Callable[[GameTable], M]
    # The phase that begins the next round or turn. It is called first of all, and whenever nothing else is planned.
    what_next: Callable[[M, GameTable], Phase[M]]
    scores: Callable[[M], Mapping[int, int]]
    look: Callable[[Panel, Frame], Iterable[Block]]  # How one of its panels is shown, to the seat whose frame it is in.

    # All the rest is optional. Play:
    bot: Callable[[Frame, bots.BotMemory, Mapping[str, str], Random], Value] = bots.at_random
    round: Callable[[M], int] = lambda match: 1  # From 1. A TV shows the scores whenever it changes.
    sides: Callable[[M], Iterable[Sequence[int]]] | None = None  # The seats that win or lose together.
    teams: Callable[[GameTable], Mapping[int, int]] = lambda table: {}  # Each seat's team number.
    # Asks that the game does not wait for. Each comes before whatever else its seat is asked, until it is answered.
    asides: Callable[[M, GameTable], Mapping[int, Ask]] = lambda match, table: {}
    answer_aside: Callable[[M, GameTable, int, str], None] = lambda match, table, seat, text: None
    # Called after the host's undo, with the restored match and then the match as it was before the undo.
    undone: Callable[[M, M, GameTable], None] = lambda match, later, table: None
    stop: Callable[[M], Phase[M]] = lambda match: GameOver()  # The last phase, when the host ends the game early.
    awards: Callable[[M, GameTable], Awards] = lambda match, table: Awards()
    commands: Mapping[str, Definition] = field(default_factory=dict)
    words: Mapping[str, Message] = field(default_factory=dict)  # For each kind of fact that it announces or records.
    rules: tuple[Chapter, ...] = ()

    # The lobby:
    lesson: Mapping[str, Message] = field(default_factory=dict)  # The game in three emoji, with a sentence for each.
    settings: tuple[Setting, ...] = ()
    deck: DeckUse | None = None
    first_seat: Message = _WHO_STARTS
    capacity: Callable[[Mapping[str, str]], int] = lambda settings: 8
    why_not_start: Callable[[GameTable], Message | None] = lambda table: None
    minutes: Callable[[GameTable], float | None] = lambda table: None  # How long it is likely to take.
    preselect: Callable[[GameTable], Mapping[str, str]] = lambda table: {}  # Settings that suit those who are seated.
    lobby_panels: Callable[[Lobby, GameTable, int], Sequence[Panel]] = lambda lobby, table, seat: [lobby]
    contributions: Contributions | None = None
    practice: Mapping[str, str] = field(default_factory=dict)  # Its practice game's settings, if it offers one.
    # Called when the host of a practice has changed from that language, for what the bots have prepared to say.
    translate_bots: Callable[[M, GameTable, str], None] = lambda match, table, old_language: None

    @cached_property
    def lesson_pictures(self) -> tuple[PictureView, ...]:
        return tuple(PictureView(emoji, words, side="blue", emoji=emoji) for emoji, words in self.lesson.items())
