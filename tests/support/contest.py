"""Amnesia bots against each other, seated as people so that each can have its own strength and habits."""

from dataclasses import dataclass
from random import Random

from games.amnesia import bot, memory
from games.amnesia.panels import TurnView
from games.kit.bots import BotMemory
from tests.support.party import NAMES, Party

MOST_ROUNDS = 60


@dataclass(frozen=True)
class Policy:
    """A bot of this strength, whose judgement may be overridden by a fixed habit."""

    strength: str = "strong"
    call: str | None = None
    bluffs: bool | None = None

    def answer(self, frame, mind, luck):
        answer = bot.play(frame, mind, {"strength": self.strength}, luck)
        if frame.prompt.id == "declare" and self.call:
            return self.call if self.call in [option.id for option in frame.prompt.options] else "pass"
        if frame.prompt.id == "recall" and self.bluffs is not None and answer:
            recalled = bot.recollect(frame, mind, frame.panel(TurnView), bot.STRENGTHS[self.strength]).text
            return memory.distort(recalled, luck) if self.bluffs else recalled
        return answer


def wins(challenger, field, pawns, seed):
    """Whether the challenger beats a table of `field`. Its seat goes round with the seed."""
    party = Party("amnesia", pawns, seed=seed, timers="off").start()
    luck, ours = Random(seed), NAMES[seed % pawns]
    minds = {name: BotMemory() for name in NAMES[:pawns]}
    while party.table.status == "playing":
        if party.table.match.round > MOST_ROUNDS:  # Fixed habits can hold every pawn back for ever.
            party.command("Ana", "end")
            break
        name = next(seat.name for seat in party.table.seats if seat.asking)
        party.answer(name, (challenger if name == ours else field).answer(party.frame(name), minds[name], luck))
    return party.frame(ours).winners == (ours,)
