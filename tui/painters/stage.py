"""Painting every block that is on the stage."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from games.protocol import blocks
from games.protocol.blocks import Block
from games.protocol.stage import drawn_safely, log_fault
from tui.layout import Deferred, Variants
from tui.painters import cards, dice, gallery, lobby, podium, scores, speech, track, votes
from tui.painters.painter import PaintContext
from tui.text import BLANK, Line


class Painter(NamedTuple):
    paint: Callable[[Any, PaintContext], Variants]
    priority: int  # A block with a higher one gets its better variants first.


PAINTERS: dict[type[Block], Painter] = {
    blocks.FlashCard: Painter(cards.flash_card, 100),
    blocks.Comparison: Painter(cards.comparison, 100),
    blocks.Logo: Painter(lobby.logo, 100),
    blocks.Setup: Painter(lobby.setup, 100),
    blocks.Moves: Painter(scores.moves, 95),
    blocks.Podium: Painter(podium.podium, 95),
    blocks.Speech: Painter(speech.speech, 90),
    blocks.Card: Painter(cards.card, 85),
    blocks.Calls: Painter(speech.calls, 80),
    blocks.Note: Painter(speech.note, 70),
    blocks.Gallery: Painter(gallery.gallery, 60),
    blocks.Dice: Painter(dice.dice, 50),
    blocks.Votes: Painter(votes.votes, 44),
    blocks.Track: Painter(track.track, 40),
    blocks.Stamp: Painter(scores.stamp, 35),
    blocks.OwnPhotos: Painter(lobby.own_photos, 20),
}
_SEATS_PRIORITY = 45


def paint(context: PaintContext) -> list[tuple[int, Variants]]:
    """Each block's priority and variants, from the top of the screen down."""
    shown = context.stage.blocks_at(context.time)
    painted = [drawn_safely(partial(_paint_block, context=context), block) for block in shown]
    if context.frame.status not in ("home", "lobby") and context.stage.podium not in shown:
        painted.insert(0, (_SEATS_PRIORITY, scores.seats(context)))
    return [(priority, variants) for priority, variants in painted if variants]


def _paint_block(block: Block, context: PaintContext) -> tuple[int, Variants]:
    painter = PAINTERS[type(block)]
    variants = painter.paint(block, context)
    if context.time < block.at:  # Blank rows save its place, so that nothing jumps when it appears.
        return painter.priority, [[BLANK] * len(variant) for variant in variants]
    return painter.priority, [_guarded(each) if isinstance(each, Deferred) else each for each in variants]


def _guarded(rows: Deferred) -> Deferred:
    """These are drawn later, when `drawn_safely` is no longer there to catch a fault."""

    def draw() -> list[Line]:
        try:
            return list(rows)
        except Exception:
            log_fault("Drawing some pictures")
            return [BLANK] * len(rows)

    return Deferred(len(rows), draw)
