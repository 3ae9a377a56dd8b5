"""A table's whole state: facts, and never words. All of it is saved, so a change here changes the stored format."""

from collections.abc import Callable
from typing import Any, Generic, Literal

from msgspec import Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from decks.model import Deck
from games.kit.dealer import Dealer
from games.kit.records import Album, GameRecord, Highlight, StoryRecord
from games.kit.state import Match
from games.table.chat_log import ChatLog
from games.table.game_clock import GameClock
from games.table.roster import Roster
from games.table.seat import Seat

M = TypeVar("M", bound=Match, default=Match)


class LobbyMemory(Struct):
    """What the lobby remembers about the settings, besides their values."""

    other_games: dict[str, dict[str, str]] = {}  # The settings of the games that the table has switched from.
    chosen: list[str] | None = None  # The settings that the host has set, if the lobby may preselect the rest.
    timers_chosen: bool = False  # Until the host has set them, they follow the mode.
    before_preset: dict[str, str] = {}  # The values that a preset has replaced, for when it is taken off.


class Night(Struct):
    """How the table's games have gone."""

    games_started: int = 0  # A game that was restarted counts twice.
    games_finished: int = 0  # Before this one.
    wins: dict[int, int] = {}  # Before this game, by seat.
    result: GameRecord | None = None  # This game's, while it is over.
    highlights: dict[int, list[Highlight]] = {}  # Those of the earlier games, by the game's number.
    favourites: dict[int, str] = {}  # The highlight that each seat has voted for.


class Round(Struct, frozen=True):
    number: int = 0
    first_step: int = 0
    scores: dict[int, int] = {}  # As it began.
    scores_before: dict[int, int] = {}  # As the last round began.


class SharedScreen(Struct):
    """What a table remembers for its TVs."""

    round: Round = Round()
    hidden_lines: list[int] = []  # Of the chat.
    hidden_turns: list[str] = []  # Those whose typed words are hidden.


class Table(Struct, Generic[M]):
    code: str
    game: str
    dealer: Dealer
    clock: GameClock
    roster: Roster = field(default_factory=Roster)
    chat: ChatLog = field(default_factory=ChatLog)
    night: Night = field(default_factory=Night)
    screen: SharedScreen = field(default_factory=SharedScreen)
    settings: dict[str, str] = {}
    lobby: LobbyMemory = field(default_factory=LobbyMemory)
    practice: bool = False
    status: Literal["lobby", "playing", "over"] = "lobby"
    match: M | None = None
    checkpoint: M | None = None  # What the host's undo goes back to.
    winners: list[int] = []
    between_games: dict[str, Any] = {}  # By game, each of the type that the game names.
    # These two are large, so each is saved apart from the rest, and only when it changes.
    deck: Deck | None = None
    album: Album = Album()

    @property
    def seats(self) -> list[Seat]:
        """The players, and the latecomers who wait for the next round."""
        return [seat for seat in self.roster.everyone if seat.role != "watcher"]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.roster.everyone if seat.role == "player"]

    @property
    def assets(self) -> set[str]:
        """The stored pictures that it needs."""
        in_the_room = {asset for each in self.between_games.values() for asset in each.assets()}
        stories = (*self.album.stories, *self.album.told)
        in_stories = {picture.asset for story in stories for picture in story.pictures if picture.asset}
        return in_the_room.union(in_stories, self.deck.assets if self.deck else ())

    def seat(self, seat_id: int) -> Seat | None:
        return self.roster.find(seat_id)

    def name(self, seat_id: int) -> str:
        seat = self.roster.find(seat_id)
        return seat.name if seat else self.roster.departed[seat_id]

    def go_back(self) -> M:
        """Make the checkpoint the current match, and return it."""
        match = self.match = self.checkpoint
        assert match is not None
        self.checkpoint = None
        self.status = "playing"
        self.winners = []
        self.clock.next_step()
        return match

    def finish(self, winners: list[int]) -> None:
        self.status = "over"
        self.winners = winners
        self.clock.paused = self.clock.faulty = False
        self.clock.next_step()

    def note_story(self, story: StoryRecord) -> None:
        story = replace(story, games_before=self.night.games_finished)
        told = (*(each for each in self.album.told if each.id != story.id), story)
        kept = tuple(story if each.id == story.id else each for each in self.album.stories)
        self.album = replace(self.album, told=told, stories=kept)

    def change_stories(self, change: Callable[[StoryRecord], StoryRecord]) -> None:
        album = self.album
        self.album = replace(album, told=tuple(map(change, album.told)), stories=tuple(map(change, album.stories)))
