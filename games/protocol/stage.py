"""All the blocks that one seat is shown, on one timeline."""

import logging
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar

from games.protocol.blocks import (
    Ballot,
    Block,
    Card,
    Comparison,
    FlashCard,
    Moves,
    Note,
    Podium,
    ScoreChange,
    Slide,
    Votes,
)
from games.protocol.frames import Control
from words.message import msg

B = TypeVar("B", bound=Block)
T = TypeVar("T")

# A TV turns its own pages, at the speed of somebody who reads aloud.
CHARACTERS_A_SECOND = 15
SHORTEST_PAGE = 4  # Seconds.
CANNOT_SHOW = Note(msg("Part of the game can't be shown, because of a fault in the server."), "notice")

log = logging.getLogger(__name__)
_logged_faults: set[str] = set()


class PanelBlocks(NamedTuple):
    panel: str  # The `type` of the panel that they show.
    blocks: tuple[Block, ...]


class Stage:
    def __init__(self, by_panel: Iterable[PanelBlocks] = ()) -> None:
        self.by_panel = tuple(by_panel)
        self.blocks = [block for each in self.by_panel for block in each.blocks]
        # Every moment at which something changes, in order.
        self.times = sorted({0, *(time for block in self.blocks for time in block.times())})
        self.length = self.times[-1]
        self.reading = self.find(FlashCard)
        self.podium = self.find(Podium)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stage) and self.by_panel == other.by_panel

    def __hash__(self) -> int:
        return hash(self.by_panel)

    def find(self, kind: type[B]) -> B | None:
        return next((block for block in self.blocks if isinstance(block, kind)), None)

    def gives_way_at(self, block: Block) -> float | None:
        """When the podium takes its place, if it does."""
        if self.podium and self.blocks.index(block) < self.blocks.index(self.podium):
            return self.podium.at
        return None

    def slide_at(self, time: float) -> Slide | None:
        slides = (block for block in self.blocks if isinstance(block, Slide))
        return next((slide for slide in slides if slide.at <= time < slide.until), None)

    def blocks_at(self, time: float) -> list[Block]:
        """A slide, those before the podium, or those from it on. A screen can leave room for any not yet due."""
        if slide := self.slide_at(time):
            return [slide]
        if self.podium is None:
            return [block for block in self.blocks if not isinstance(block, Slide)]
        place = self.blocks.index(self.podium)
        return self.blocks[:place] if time < self.podium.at else self.blocks[place:]

    @property
    def stops(self) -> list[float]:
        """Where skipping ahead goes: to the end of the last reveal, if a podium follows it, and then to the end."""
        before_the_podium = [time for time in self.times if self.podium and time < self.podium.at]
        return [*before_the_podium[-1:], self.length]

    def shown_from(self, control: Control) -> float:
        """When to show a control. A prominent one waits for a reveal's end, since it could give the result away."""
        is_needed_at_once = control.group == "play" and not self.podium  # Such as holding and resuming.
        return self.length if control.prominent and not (self.reading or is_needed_at_once) else 0

    @cached_property
    def turning_times(self) -> list[float]:
        """When each card turns over."""
        cards: list[Card | Comparison | Ballot] = [
            block for block in self.blocks if isinstance(block, Card | Comparison)
        ]
        cards += [ballot for block in self.blocks if isinstance(block, Votes) for ballot in block.ballots]
        return [card.turns_at for card in cards if card.turns_at]

    @cached_property
    def score_changes(self) -> tuple[ScoreChange, ...]:
        return tuple(change for block in self.blocks if isinstance(block, Moves) for change in block.changes)

    def score_at(self, time: float, name: str, final_score: int) -> int:
        """The score to show at that time. Showing the final one too soon would give the reveal's result away."""
        to_come = (change.before for change in self.score_changes if change.at > time and name in change.names)
        return next(to_come, final_score)


def drawn_safely(draw: Callable[[Block], T], block: Block) -> T:
    """If drawing the block crashes, a note is drawn in its place, so that the other blocks are still shown."""
    try:
        return draw(block)
    except Exception:
        log_fault(f"Drawing a {type(block).__name__}")
        return draw(CANNOT_SHOW)


def log_fault(doing: str) -> None:
    """Each fault is logged only once, because it would happen again on every screen at every move."""
    if doing not in _logged_faults:
        _logged_faults.add(doing)
        log.exception("%s crashed", doing)
