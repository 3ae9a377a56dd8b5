"""Amnesia bots against each other, seated as people so that each can have its own strength and habits."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from games.amnesia import bot
from games.amnesia.habits import HABITS, Habit
from games.amnesia.panels import TurnView
from games.kit.bots import BotMemory
from tests.support.party import NAMES, Party
from words.sameness import same

MOST_ROUNDS = 60


@dataclass(frozen=True)
class Policy:
    """A bot of this strength and habit, whose every call may be fixed."""

    strength: str = "strong"
    habit: Habit = HABITS["Wanda"]
    call: str | None = None

    def answer(self, frame, mind, luck):
        answer = bot.Bot(frame, mind, bot.STRENGTHS[self.strength], self.habit, luck).answer()
        if frame.prompt.id == "declare" and self.call:
            return self.call if self.call in [option.id for option in frame.prompt.options] else "pass"
        return answer


def contest(challenger, field, pawns, seed):
    """Counts the challenger's win, and its calls on each kind of repeat. Its seat goes round with the seed."""
    party = Party("amnesia", pawns, seed=seed, timers="off").start()
    luck, ours, tally = Random(seed), NAMES[seed % pawns], Counter()
    minds = {name: BotMemory() for name in NAMES[:pawns]}
    while party.table.status == "playing":
        if party.table.match.round > MOST_ROUNDS:  # Fixed habits can hold every pawn back for ever.
            party.command("Ana", "end")
            break
        name = next(seat.name for seat in party.table.seats if seat.open_prompt)
        frame = party.frame(name)
        answer = (challenger if name == ours else field).answer(frame, minds[name], luck)
        if name == ours and frame.prompt.id == "declare":
            match = party.table.match
            kind = "exact" if same(match.phase.hand(match).text, frame.panel(TurnView).said or "") else "changed"
            tally.update([kind, *([f"{kind} called"] if answer != "pass" else [])])
        party.answer(name, answer)
    return tally + Counter(won=party.frame(ours).winners == (ours,))
