"""What the phases share that come after a story has been told."""

from games.kit.asks import SpectatorQuestion
from games.kit.game_table import GameTable
from games.kit.phase import Phase
from games.memoria.listening import CARDS
from games.memoria.state import Memoria
from games.protocol.frames import Prompt
from words.message import msg

_GUESS = Prompt("guess", msg("Your guess: a memory, or a bluff?"), options=CARDS)


class StoryPhase(Phase[Memoria]):
    """A phase about `match.telling`, which everyone has heard or read."""

    def timeout(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt) -> None:
        """The clock never asks, votes or picks a card for anyone."""
        self.answer(match, table, seat, prompt, "")

    def is_dropped(self, match: Memoria, table: GameTable) -> bool:
        """Whether the story goes unscored."""
        return match.telling.skipped or table.has_left(match.telling.speaker)

    def is_done(self, match: Memoria, table: GameTable) -> bool:
        return self.is_dropped(match, table) or not self.awaited(match, table)

    def next(self, match: Memoria, table: GameTable) -> "StoryPhase | None":
        following = None if self.is_dropped(match, table) else self.next_for_this_story(match, table)
        if following is None:
            match.tellings.pop(0)
        return following

    def next_for_this_story(self, match: Memoria, table: GameTable) -> "StoryPhase | None":
        return None

    def solution(self, match: Memoria) -> str | None:
        """The speaker's card, once it is face up."""
        return None

    def spectator_question(self, match: Memoria, table: GameTable) -> SpectatorQuestion:
        speaker = match.telling.speaker
        return SpectatorQuestion(f"{match.lap}:{speaker}", _GUESS, self.solution(match), known_to=[speaker])
