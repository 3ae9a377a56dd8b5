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
from games.protocol.frames import Frame, Prompt
from games.protocol.requests import Value
from words.sameness import same


@dataclass(frozen=True)
class Strength:
    slip_per_word: float
    self_awareness: float  # How often it notices that its own memory has slipped.
    detection: float  # How often it hears that somebody else has changed a word.
    false_alarm: float  # How often it thinks that a word was changed, when none was.


STRENGTHS = {
    "fair": Strength(slip_per_word=0.045, self_awareness=0.5, detection=0.7, false_alarm=0.07),
    "weak": Strength(slip_per_word=0.085, self_awareness=0.3, detection=0.45, false_alarm=0.12),
    "strong": Strength(slip_per_word=0.022, self_awareness=0.7, detection=0.95, false_alarm=0.03),
}
_SLIP_FACTOR_FOR_OTHERS = 1.5  # It remembers another player's phrase less well than its own.
_EXTRA_FALSE_ALARMS = 0.12  # Against the player whom its habit is to doubt.
_TYPICAL_LONG_SHOT = "word " * 21


@dataclass(frozen=True)
class Recollection:
    text: str
    confidence: float  # The chance, as the bot sees it, that the text is right.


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
        phrase = self.frame.panel(Phrase)
        verdict = self.frame.panel(CardVerdict)
        turn = self.frame.panel(TurnView)
        if phrase and prompt.id == "read":
            self._listen(phrase)
        if verdict and prompt.id == "ready":
            self._learn(verdict)
        if turn and prompt.id in ("recall", "recall_long_shot", "declare", "steal"):
            return self._answer_in_turn(turn, prompt)
        if prompt.id == "long_shot":
            chance = memory.chance_exact(Trace(_TYPICAL_LONG_SHOT, hearings=2), self.strength.slip_per_word)
            return "take" if self.luck.random() < 2 * chance else "decline"
        if prompt.id == "level":
            return "2" if self.luck.random() < self.strength.self_awareness else "1"
        return prompt.default or self.luck.choice(prompt.options).id

    def _answer_in_turn(self, turn: TurnView, prompt: Prompt) -> str:
        trace = self.known.heard.get(_memory_key(turn.speaker, turn.long_shot))
        if trace is None:  # It did not hear this card.
            return "pass" if prompt.id == "declare" else ""
        if prompt.id == "declare":
            return self._declare(turn, trace, [option.id for option in prompt.options])
        recalled = self._recollect(turn, trace)
        if prompt.id == "steal":
            return "" if same(recalled.text, turn.said or "", turn.language) else recalled.text
        return self._speak(turn, trace, recalled)

    def _listen(self, phrase: Phrase) -> None:
        for trace in self.known.heard.values():
            trace.since += 1
        self.known.heard[_memory_key(phrase.seat, phrase.long_shot)] = Trace(phrase.text, hearings=phrase.time)

    def _learn(self, verdict: CardVerdict) -> None:
        self.known.heard.pop(_memory_key(verdict.speaker, verdict.long_shot), None)
        if verdict.said and not verdict.long_shot:
            self.known.count(f"{verdict.speaker} bluffs", not verdict.exact)
            self.known.counts[f"{verdict.speaker} last bluffed"] = int(not verdict.exact)
            made_a_call = any(call.seat == self.frame.you for call in verdict.calls)
            if not verdict.exact and verdict.moves and not made_a_call:
                self.known.count("bluffs are caught", verdict.moves[0].by <= 0)

    def _recollect(self, turn: TurnView, trace: Trace) -> Recollection:
        """What it thinks the card said. Asked twice about one card, it remembers the same thing."""
        luck = Random(f"{self.frame.table}:{self.frame.you}:round {self._board.round}:{trace.text}")
        slip_per_word = self.strength.slip_per_word
        if turn.speaker != self.frame.you:
            slip_per_word *= _SLIP_FACTOR_FOR_OTHERS
        chance_exact = memory.chance_exact(trace, slip_per_word)
        chance_of_unnoticed_slip = (1 - chance_exact) * (1 - self.strength.self_awareness)
        # The chance that it is right, given that it has noticed no slip.
        confidence = chance_exact / (chance_exact + chance_of_unnoticed_slip)
        if luck.random() < chance_exact:
            return Recollection(trace.text, confidence)
        wrong_text = memory.distort(trace.text, luck, turn.language)
        notices_the_slip = luck.random() < self.strength.self_awareness
        return Recollection(wrong_text, 0.0 if notices_the_slip else confidence)

    def _speak(self, turn: TurnView, trace: Trace, recalled: Recollection) -> str:
        if turn.long_shot or not recalled.confidence:
            return recalled.text
        bluff = memory.subtlest(recalled.text, self.luck, turn.language)
        if not bluff:
            return recalled.text
        noticed = memory.chance_noticed(
            replace(trace, text=recalled.text), bluff, self.strength.detection, turn.language
        )
        if self._wants_to_bluff(turn, noticed):
            return bluff + self.habit.bluff_ending
        return recalled.text

    def _wants_to_bluff(self, turn: TurnView, chance_noticed: float) -> bool:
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
        callers = self._rival_count
        if turn.verifier is not None:  # The verifier can't make a call.
            callers -= 1
        chance_caught = 0.0
        if callers:
            chance_anyone_notices = 1 - (1 - chance_noticed) ** callers
            chance_caught = self.known.rate("bluffs are caught", prior=chance_anyone_notices)
        gain_if_unnoticed = 2 + self._bonus(me, "bluff")
        loss_if_caught = 1 + 1.5 / self._rival_count  # Its own space, and a share of what the catcher gains.
        worth_of_bluff = (1 - chance_caught) * gain_if_unnoticed - chance_caught * loss_if_caught
        worth_of_exact = 1 + self._bonus(me, "memory")
        # Random noise decides when the two are worth about the same, so that players can't predict the bot.
        return worth_of_bluff + self.luck.gauss(0, 0.2) > worth_of_exact

    def _declare(self, turn: TurnView, trace: Trace, allowed: list[str]) -> str:
        """It passes unless something sounded wrong. Then it makes the call that is likely to gain most."""
        false_alarm = self.strength.false_alarm
        if self._is_wary_of(turn.speaker):
            false_alarm += _EXTRA_FALSE_ALARMS
        chance_noticed = memory.chance_noticed(trace, turn.said or "", self.strength.detection, turn.language)
        if self.luck.random() > max(false_alarm, chance_noticed):
            return "pass"
        chance_bluff = self._chance_of_a_bluff(turn)
        recalled = self._recollect(turn, trace)
        remembers_the_same_words = same(recalled.text, turn.said or "", turn.language)
        chance_steal = 0 if remembers_the_same_words else chance_bluff * recalled.confidence
        if self.habit.prefers_stealing and chance_steal and "steal" in allowed:
            return "steal"
        # A caught speaker gets -1 instead of +2. Each of their rivals counts a share of that difference as a gain.
        speakers_loss = 0 if turn.long_shot else (3 + self._bonus(turn.speaker, "bluff")) / self._rival_count
        steal_points = 5 if turn.long_shot else 2
        steal_points += self._bonus(self.frame.you, "steal")
        already_challenged = any(call.call == "challenge" for call in turn.calls)
        worth = {
            "pass": chance_bluff * speakers_loss if already_challenged else 0,
            "challenge": chance_bluff * (1 + speakers_loss) - 2 * (1 - chance_bluff),
            "steal": chance_steal * (steal_points + speakers_loss) - 2 * (1 - chance_steal),
        }
        return max(allowed, key=worth.__getitem__)

    def _chance_of_a_bluff(self, turn: TurnView) -> float:
        """The chance that the words were changed, given that they sounded wrong. This is Bayes' rule."""
        prior = 0.7 if turn.long_shot else self.known.rate(f"{turn.speaker} bluffs", prior=0.4)
        rightly_suspected = prior * self.strength.detection
        wrongly_suspected = (1 - prior) * self.strength.false_alarm
        return rightly_suspected / (rightly_suspected + wrongly_suspected)

    def _is_wary_of(self, speaker: str) -> bool:
        if self.habit.doubts == "the leader":
            level_or_ahead = [pawn for pawn in self._board.pawns if pawn.space >= self._space(speaker)]
            return len(level_or_ahead) == 1  # Only the speaker's own pawn.
        return self.habit.doubts == "whoever last bluffed" and bool(self.known.counts.get(f"{speaker} last bluffed"))

    @property
    def _board(self) -> Board:
        board = self.frame.panel(Board)
        assert board is not None
        return board

    @property
    def _rival_count(self) -> int:
        return max(1, len(self._board.pawns) - 1)

    def _space(self, seat: str | None) -> int:
        return next((pawn.space for pawn in self._board.pawns if seat in pawn.seats), 0)

    def _bonus(self, seat: str | None, space: str) -> int:
        return BONUS if self._board.space_at(self._space(seat)) == space else 0


def _memory_key(seat: str, long_shot: bool) -> str:
    """A phrase is remembered under its speaker's name. There is only one Long Shot at a time, so it needs no name."""
    return "" if long_shot else seat
