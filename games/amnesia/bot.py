"""An Amnesia bot. It knows only its own frames, and weighs each call by the spaces it could win or lose."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from games.amnesia import memory
from games.amnesia.habits import Habit, habit_of
from games.amnesia.panels import Board, CardVerdict, Phrase, TurnView
from games.amnesia.scoring import BONUS
from games.kit.bots import BotMemory, Trace
from games.protocol.frames import Frame
from games.protocol.requests import Value
from words.sameness import same


@dataclass(frozen=True)
class Strength:
    slip_per_word: float
    insight: float  # How often it notices that its own memory has slipped.
    ear: float  # How often it hears that somebody else has changed a word.
    false_alarm: float  # How often it thinks that it has, when they haven't.


STRENGTHS = {
    "fair": Strength(slip_per_word=0.045, insight=0.5, ear=0.7, false_alarm=0.07),
    "weak": Strength(slip_per_word=0.085, insight=0.3, ear=0.45, false_alarm=0.12),
    "strong": Strength(slip_per_word=0.022, insight=0.7, ear=0.95, false_alarm=0.03),
}
_OTHERS_PHRASE = 1.5  # It listens less well to a phrase that is not its own.
_WARY = 0.12  # Added to its false alarms, against the player whom its habit is to doubt.


@dataclass(frozen=True)
class Recollection:
    text: str
    confidence: float


def play(frame: Frame, known: BotMemory, settings: Mapping[str, str], luck: Random) -> Value:
    return Bot(frame, known, STRENGTHS[settings["strength"]], habit_of(frame.you), luck).answer()


@dataclass
class Bot:
    frame: Frame
    known: BotMemory
    strength: Strength
    habit: Habit
    luck: Random

    def answer(self) -> Value:
        prompt = self.frame.prompt
        assert prompt is not None
        if (phrase := self.frame.panel(Phrase)) and prompt.id == "read":
            self._listen(phrase)
        if (verdict := self.frame.panel(CardVerdict)) and prompt.id == "ready":
            self._learn(verdict)
        if (turn := self.frame.panel(TurnView)) and prompt.id in ("recall", "recall_long_shot", "declare", "steal"):
            trace = self.known.heard.get(_slot(turn.speaker, turn.long_shot))
            if prompt.id == "declare":
                return self._declare(turn, trace, [option.id for option in prompt.options]) if trace else "pass"
            if trace is None:
                return ""
            recalled = self._recollect(turn, trace)
            if prompt.id == "steal":
                return "" if same(recalled.text, turn.said or "", turn.language) else recalled.text
            return self._speak(turn, trace, recalled)
        if prompt.id == "long_shot":
            chance = memory.chance_exact(Trace("word " * 21, hearings=2), self.strength.slip_per_word)
            return "take" if self.luck.random() < 2 * chance else "decline"
        if prompt.id == "level":
            return "2" if self.luck.random() < self.strength.insight else "1"
        return prompt.default or self.luck.choice(prompt.options).id

    def _listen(self, phrase: Phrase) -> None:
        for trace in self.known.heard.values():
            trace.since += 1
        self.known.heard[_slot(phrase.seat, phrase.long_shot)] = Trace(phrase.text, hearings=phrase.time)

    def _learn(self, verdict: CardVerdict) -> None:
        self.known.heard.pop(_slot(verdict.speaker, verdict.long_shot), None)
        if verdict.said and not verdict.long_shot:
            self.known.count(f"{verdict.speaker} bluffs", not verdict.exact)
            self.known.counts[f"{verdict.speaker} last bluffed"] = int(not verdict.exact)
            if not verdict.exact and verdict.moves and all(call.seat != self.frame.you for call in verdict.calls):
                self.known.count("bluffs are caught", verdict.moves[0].by <= 0)

    def _recollect(self, turn: TurnView, trace: Trace) -> Recollection:
        """What it thinks the card said. Asked twice about one card, it remembers the same thing."""
        luck = Random(f"{self.frame.table}:{self.frame.you}:round {self._board.round}:{trace.text}")
        own, insight = turn.speaker == self.frame.you, self.strength.insight
        exact = memory.chance_exact(trace, self.strength.slip_per_word * (1 if own else _OTHERS_PHRASE))
        # The chance that it is right, given that it has noticed no slip.
        when_sure = exact / (exact + (1 - exact) * (1 - insight))
        if luck.random() < exact:
            return Recollection(trace.text, when_sure)
        return Recollection(
            memory.distort(trace.text, luck, turn.language), 0.0 if luck.random() < insight else when_sure
        )

    def _speak(self, turn: TurnView, trace: Trace, recalled: Recollection) -> str:
        if turn.long_shot or not recalled.confidence:
            return recalled.text
        bluff = memory.subtlest(recalled.text, self.luck, turn.language)
        if not bluff:
            return recalled.text
        noticed = memory.chance_noticed(replace(trace, text=recalled.text), bluff, self.strength.ear, turn.language)
        return bluff + self.habit.tell if self._wants_to_bluff(turn, noticed) else recalled.text

    def _wants_to_bluff(self, turn: TurnView, noticed: float) -> bool:
        me = self.frame.you
        match self.habit.bluffs:
            case "never":
                return False
            case "often":
                return self.luck.random() < 0.5
            case "when behind":
                return self._space(me) < max(pawn.space for pawn in self._board.pawns)
            case "after an exact repeat":
                return self.known.counts.get(f"{me} last bluffed") == 0
        opponents = self._rivals - (turn.verifier is not None)
        caught = self.known.rate("bluffs are caught", prior=1 - (1 - noticed) ** opponents) if opponents else 0
        bluff = (1 - caught) * (2 + self._bonus(me, "bluff")) - caught * (1 + 1.5 / self._rivals)
        # The closer the sums, the likelier a bluff, so that it can't be read.
        return bluff + self.luck.gauss(0, 0.2) > 1 + self._bonus(me, "memory")

    def _declare(self, turn: TurnView, trace: Trace, allowed: list[str]) -> str:
        """It calls only when something sounded wrong, and then only if the odds are worth it."""
        false_alarm = self.strength.false_alarm + (_WARY if self._is_wary_of(turn.speaker) else 0)
        noticed = memory.chance_noticed(trace, turn.said or "", self.strength.ear, turn.language)
        if self.luck.random() > max(false_alarm, noticed):
            return "pass"
        prior = 0.7 if turn.long_shot else self.known.rate(f"{turn.speaker} bluffs", prior=0.4)
        bluff = prior * self.strength.ear / (prior * self.strength.ear + (1 - prior) * self.strength.false_alarm)
        recalled = self._recollect(turn, trace)
        steal = 0 if same(recalled.text, turn.said or "", turn.language) else bluff * recalled.confidence
        if self.habit.steals and steal and "steal" in allowed:
            return "steal"
        # What holds the speaker back is worth a share to each of their rivals.
        setback = 0 if turn.long_shot else (3 + self._bonus(turn.speaker, "bluff")) / self._rivals
        prize = (5 if turn.long_shot else 2) + self._bonus(self.frame.you, "steal")
        worth = {
            "pass": bluff * setback if any(call.call == "challenge" for call in turn.calls) else 0,
            "challenge": bluff * (1 + setback) - 2 * (1 - bluff),
            "steal": steal * (prize + setback) - 2 * (1 - steal),
        }
        return max(allowed, key=worth.__getitem__)

    def _is_wary_of(self, speaker: str) -> bool:
        if self.habit.doubts == "the leader":
            return sum(pawn.space >= self._space(speaker) for pawn in self._board.pawns) == 1
        return self.habit.doubts == "whoever last bluffed" and bool(self.known.counts.get(f"{speaker} last bluffed"))

    @property
    def _board(self) -> Board:
        board = self.frame.panel(Board)
        assert board is not None
        return board

    @property
    def _rivals(self) -> int:
        return max(1, len(self._board.pawns) - 1)

    def _space(self, seat: str | None) -> int:
        return next((pawn.space for pawn in self._board.pawns if seat in pawn.seats), 0)

    def _bonus(self, seat: str | None, space: str) -> int:
        return BONUS if self._board.space_at(self._space(seat)) == space else 0


def _slot(seat: str, long_shot: bool) -> str:
    return "" if long_shot else seat
