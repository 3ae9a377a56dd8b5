"""One step of a game's rules: what it asks, what an answer or a timeout does, what it shows, and what follows."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from games.kit.asks import Ask, SpectatorQuestion
from games.kit.game_table import GameTable
from games.kit.state import Match
from games.protocol.frames import Panel, Prompt
from games.protocol.requests import Value
from words.message import NOTHING, Message

M = TypeVar("M", bound=Match)


class Scene(Struct, frozen=True):
    """A game's share of one seat's frame."""

    headline: Message  # Whose move it is.
    panels: Sequence[Panel]
    round_name: Message = NOTHING
    tip: Message = NOTHING


class Phase(Struct, Generic[M]):
    """A subclass has a `tag`. It is saved, with its fields, under that name."""

    def begin(self, match: M, table: GameTable) -> None:
        """Called once, as the phase starts."""

    def continues_prompts(self, table: GameTable) -> bool:
        """Whether the last phase offered this one's prompts early. They then stay open, with the same tokens."""
        return False

    def awaited(self, match: M, table: GameTable) -> list[int]:
        """Whoever has yet to answer."""
        return []

    def ask(self, match: M, table: GameTable, seat: int) -> Ask:
        """What one of those is asked."""
        raise NotImplementedError

    def asks(self, match: M, table: GameTable) -> Mapping[int, Ask]:
        return {seat: self.ask(match, table, seat) for seat in self.awaited(match, table)}

    def answer(self, match: M, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        """The table has checked that the value is one that the prompt offers."""
        raise NotImplementedError

    def timeout(self, match: M, table: GameTable, seat: int, prompt: Prompt) -> None:
        """This seat will not answer. By default they give the prompt's default, its first option, or no text."""
        first_option = prompt.options[0].id if prompt.options else ""
        value = prompt.default or first_option
        self.answer(match, table, seat, prompt, [value] if prompt.kind == "choices" else value)

    def update(self, match: M, table: GameTable) -> None:
        """Called after anything has happened, such as a player leaving, and before `is_done`."""

    def is_done(self, match: M, table: GameTable) -> bool:
        return not self.awaited(match, table)

    def next(self, match: M, table: GameTable) -> "Phase[M] | None":
        """What follows. None leaves it to the match's agenda, and then to the game's `what_next`."""
        return None

    def scene(self, match: M, table: GameTable, seat: int) -> Scene:
        """What this seat may see. A spectator or a TV has an id that is no player's."""
        return Scene(NOTHING, ())

    def mutes(self, match: M, seat: int) -> bool:
        """Whether this seat knows a secret, so that its chat has to wait."""
        return False

    def spectator_question(self, match: M, table: GameTable) -> SpectatorQuestion | None:
        return None


class GameOver(Phase[M], tag="game_over"):
    """The end of a game that has nothing of its own to show under the podium."""
