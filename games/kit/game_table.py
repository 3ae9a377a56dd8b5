"""The table, as a game sees it. A game can know and do nothing else."""

from collections.abc import Collection, Mapping
from typing import Protocol, TypeVar

from decks.model import Deck
from games.kit.dealer import Dealer
from games.kit.records import FactValue, StoryRecord
from games.kit.state import BetweenGames, Match

B = TypeVar("B", bound=BetweenGames)


class GameTable(Protocol):
    """Every `seat` here is a seat's id."""

    settings: Mapping[str, str]
    typed: bool  # The players type, and do not talk.
    practice: bool
    dealer: Dealer
    deck: Deck | None
    owner: int | None
    host: int | None
    games_started: int

    @property
    def language(self) -> str:
        """The host's language."""

    @property
    def match(self) -> Match | None:
        """For a command or the lobby. A phase is given the match."""

    @property
    def checkpoint(self) -> Match | None:
        """What the host's undo would go back to."""

    def between_games(self, kind: type[B]) -> B: ...

    # Who is here

    @property
    def players(self) -> list[int]:
        """Clockwise."""

    @property
    def seated(self) -> list[int]:
        """The players, and the latecomers who wait for the next round."""

    @property
    def crowd(self) -> int:
        """How many are seated, or would be if there were room."""

    def name(self, seat: int) -> str:
        """This also works for a player who has left this game."""

    def has_left(self, seat: int) -> bool: ...

    def is_connected(self, seat: int) -> bool: ...

    def is_active(self, seat: int) -> bool:
        """Whether the game still waits for this seat. It does for a while after they drop."""

    def is_bot(self, seat: int) -> bool: ...

    def is_self_paced(self, seat: int) -> bool:
        """Whether this seat needs as long as it likes to take in what is shown."""

    def reads(self, seat: int) -> bool:
        """False for somebody who can't read yet."""

    def is_sending_photos(self, seat: int) -> bool: ...

    def seats_of(self, seat: int) -> set[int]:
        """Every seat that this person has had. They still know what they saw there."""

    def may_see_photo(self, seat: int, added_by: int) -> bool: ...

    def draft_of(self, seat: int) -> str:
        """What they have typed and not yet sent."""

    # What a game can do

    def admit_latecomers(self) -> list[int]:
        """Make players of them. Call it between rounds."""

    def announce(self, kind: str, **values: FactValue) -> None:
        """Tell everyone a piece of news. The game's `words` say it."""

    def hold(self, seat: int) -> None:
        """Stop this phase from going on until that seat says so."""

    def release(self, seat: int) -> None: ...

    def save_checkpoint(self) -> None:
        """Call it just before a verdict, or a timeout that costs somebody something."""

    def forget_checkpoint(self) -> None: ...

    def go_back(self) -> Match:
        """Make the checkpoint the current match, and return it."""

    def note_story(self, story: StoryRecord) -> None:
        """Its speaker can then put it in the album. Call it again if more is added to the story."""

    def add_to_story(self, story_id: str, behind: str) -> None:
        """The story behind it, if that has come after the table went on."""

    def take_photos_out_of_stories(self, assets: Collection[str]) -> None:
        """The album then has only their labels."""

    def change_setting(self, key: str, value: str) -> None: ...

    def change_deck(self, deck: Deck) -> None: ...

    def finish(self, winners: list[int]) -> None: ...


def clockwise_from(order: list[int], first: int) -> list[int]:
    start = order.index(first) if first in order else 0
    return [*order[start:], *order[:start]]
