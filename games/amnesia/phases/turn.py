"""A pawn's turn: the speaker repeats the card, the others pass, challenge or steal, and the verifier judges."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from decks.model import LONGEST_PHRASE
from games.amnesia import board, cards, guide, roles, scene, verdict
from games.amnesia.panels import Declaration, OpenCard, TurnView
from games.amnesia.phases.card_phase import CardPhase
from games.amnesia.phases.reveal import GUESS, Over, Reveal, guess_is_about
from games.amnesia.state import Amnesia, Hand, Outcome, Result, Role
from games.kit.asks import READY, Ask, SpectatorQuestion, early, named, talk, timer
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.protocol.frames import Option, Panel, Prompt
from games.protocol.requests import Refusal, Value
from words.message import Message, msg
from words.sameness import has_words, same

_FINDINGS = (Option("exact", msg("Exact")), Option("changed", msg("Changed")))
_CALLS_AGAIN = replace(READY, text=msg("Enter any calls again."))
_GIVE_THE_WORDS = {  # Typed, and spoken.
    "recall": (msg("Type your phrase, word for word. Or bluff."), msg("Say your phrase, word for word. Or bluff.")),
    "recall_long_shot": (msg("Type your Long Shot, word for word."), msg("Say your Long Shot, word for word.")),
    "steal": (msg("Type what the card really says."), msg("Say what the card really says.")),
}


class Turn(CardPhase, tag="turn"):
    said: str | None = None  # Empty in spoken play, once given.
    gave_up: bool = False
    calls: list[tuple[int, str]] = []
    stolen: str | None = None
    thief_gave_up: bool = False
    out_of_time: list[Role] = []  # Those who gave nothing because their time ran out.
    exact: bool | None = None
    steal_right: bool | None = None
    judge: int | None = None  # Whoever last gave a judgement.
    card_shown: bool = False  # Everyone has seen the card, so nobody may declare any more.

    # Who does what

    def caller(self, call: str) -> int | None:
        return next((seat for seat, made in self.calls if made == call), None)

    def pending_thief(self) -> int | None:
        """Somebody who has called a steal, and has yet to give the words."""
        return self.caller("steal") if self.stolen is None and not self.thief_gave_up else None

    def opponents(self, match: Amnesia, table: GameTable) -> Iterator[list[int]]:
        """For each other pawn, clockwise, its players who may call. Nobody may who has seen the card."""
        have_seen_card = roles.who_has_seen(table, self.hand(match))
        # In spoken play with two teams, the verifier's team-mates may call. Otherwise nobody could.
        team_mates_may_call = not table.typed and len(match.order) <= 2
        pawns_out = set() if team_mates_may_call else {match.pawn_of(seat) for seat in have_seen_card}
        for pawn in roles.other_pawns_clockwise(match, self.pawn):
            if pawn not in pawns_out:
                yield [seat for seat in roles.seated_members(match, table, pawn) if seat not in have_seen_card]

    def declarers(self, match: Amnesia, table: GameTable) -> list[int]:
        """Those who may pass, challenge or steal for the next pawn, once the speaker has finished."""
        if self.card_shown or self.caller("steal") is not None:
            return []
        have_called = {match.pawn_of(seat) for seat, _ in self.calls}
        for seats in self.opponents(match, table):
            if waiting := [seat for seat in seats if table.is_active(seat) and match.pawn_of(seat) not in have_called]:
                return waiting
        return []

    def judges(self, match: Amnesia, table: GameTable) -> list[int]:
        """The verifier. With none, the table judges a card that has been shown, and the server any other."""
        verifier = self.hand(match).verifier
        if verifier is not None:
            return [verifier]
        if not self.card_shown:
            return []
        people = [seat for seat in table.players if table.is_active(seat) and not table.is_bot(seat)]
        doubters = {seat for seat, call in self.calls if call != "pass"}
        unbiased = [seat for seat in people if seat not in doubters and seat != self.hand(match).speaker]
        return unbiased or people

    # What is asked

    def asks(self, match: Amnesia, table: GameTable) -> dict[int, Ask]:
        hand = self.hand(match)
        speaking = self.said is None
        if speaking and table.typed:
            return {hand.speaker: self._ask_for_words(table, "recall", somebody_follows=False)}
        if speaking and self.card_shown:
            return self._ask_verifier_again(table, hand)
        asks = self._ask_declarers(match, table)
        if speaking:
            asks[hand.speaker] = self._ask_for_words(table, "recall", somebody_follows=bool(asks))
        if (thief := self.pending_thief()) is not None:
            asks[thief] = self._ask_for_words(table, "steal", somebody_follows=hand.verifier is not None)
        if judging := self._ask_to_judge(table, hand, calls_are_in=not (asks or speaking)):
            asks |= dict.fromkeys(self.judges(match, table), judging)
        return asks

    def _ask_verifier_again(self, table: GameTable, hand: Hand) -> dict[int, Ask]:
        """The verifier has undone the verdict. Everyone has seen the card, so nobody else enters anything."""
        if hand.verifier is None:
            return {}
        judging = self._ask_to_judge(table, hand, calls_are_in=False)
        prompt = replace(judging.prompt, early=False) if judging else _CALLS_AGAIN
        return {hand.verifier: Ask(prompt, timer(table, f"again {hand.verifier}", 60))}

    def _ask_for_words(self, table: GameTable, name: str, somebody_follows: bool) -> Ask:
        seconds = 60 if table.typed else 40
        if self.long_shot:
            seconds += 30
        limit = timer(table, name, seconds)
        prompt_id = "recall_long_shot" if name == "recall" and self.long_shot else name
        typed, spoken = _GIVE_THE_WORDS[prompt_id]
        if table.typed:
            prompt = Prompt(prompt_id, typed, "text", limit=2 * LONGEST_PHRASE, blank=msg("give up"), from_memory=True)
            return Ask(prompt, limit)
        options = Option("done", msg("I have said it")), Option("give_up", msg("Give up"))
        return talk(Prompt(prompt_id, spoken, options=options), limit, somebody_follows)

    def _ask_declarers(self, match: Amnesia, table: GameTable) -> dict[int, Ask]:
        declarers = self.declarers(match, table)
        if not declarers:
            return {}
        stakes = msg("give the real words: +{gain}, or -2 if wrong", gain=5 if self.long_shot else 2)
        options = [
            Option("pass", msg("Pass"), msg("no risk")),
            Option("steal", msg("Steal"), stakes, "violet"),
        ]
        # Challenge goes last, so that the others have the same numbers whether or not it is offered.
        if not self.long_shot and self.caller("challenge") is None:
            options.append(
                Option("challenge", msg("Challenge"), msg("+1 if it was changed, -2 if it was exact"), "red")
            )
        text = msg("They gave up. Can you steal it?") if self.gave_up else msg("Was that exact?")
        verifier_can_enter_it = not table.typed and self.hand(match).verifier is not None
        prompt = Prompt("declare", text, options=tuple(options), aloud=verifier_can_enter_it)
        if self.said is None:
            return dict.fromkeys(declarers, early(prompt))
        return dict.fromkeys(declarers, Ask(prompt, timer(table, f"declare {match.pawn_of(declarers[0])}", 20)))

    def _ask_to_judge(self, table: GameTable, hand: Hand, calls_are_in: bool) -> Ask | None:
        together = hand.verifier is None
        stealing_aloud = not table.typed and self.pending_thief() is not None
        if self.exact is None:
            prompt_id = "judge"
            words = self.said
            if together:
                text = msg("Judge it together. Was {name} exact?")
            else:
                text = msg("Judge in secret. Was {name} exact?")
            text = text.filled(name=table.name(hand.speaker))
        elif self.steal_right is None and (self.stolen is not None or stealing_aloud):
            prompt_id = "judge_steal"
            words = self.stolen
            text = msg("And the steal: was that exact?")
        else:
            return None
        prompt = Prompt(prompt_id, text, options=_FINDINGS, default=_finding(table, hand, words), secret=not together)
        if words is None:
            return early(prompt)
        if not calls_are_in:  # With no clock and nobody waiting, the others can't tell when it is answered.
            return Ask(prompt, kind="early")
        seconds = 10 if table.typed and not self.card_shown else 60
        # In typed play the server has a finding already, and silence accepts it.
        return Ask(prompt, timer(table, f"judge {hand.verifier}", seconds), "talk" if table.typed else "decide")

    # What an answer or a timeout does

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if prompt.id == "declare":
            self.said = self.said or ""  # Aloud, a call also says that the speaker has finished.
            self.calls.append((seat, str(value)))
        elif prompt.id == _CALLS_AGAIN.id:
            self.said = ""
        elif prompt.id == "judge":
            self.exact = value == "exact"
            self.judge = seat
        elif prompt.id == "judge_steal":
            self.stolen = self.stolen or ""  # Aloud, it also says that the thief has finished.
            self.steal_right = value == "exact"
            self.judge = seat
        elif prompt.id == "steal":
            self._steal(table, self.hand(match), _words_given(table, str(value)))
        else:
            self.repeat(_words_given(table, str(value)))

    def repeat(self, words: str | None) -> None:
        self.said = words
        self.gave_up = words is None
        if self.gave_up and self.long_shot:  # The others may still steal it.
            self.said = ""
            self.exact = False

    def _steal(self, table: GameTable, hand: Hand, words: str | None) -> None:
        if words and self.said and same(words, self.said, cards.language(table, hand.author)):
            echo = msg("The speaker said the same words. A steal must be different. Try again: you lose nothing.")
            raise Refusal("same_words", echo)
        self.stolen = words
        self.thief_gave_up = words is None

    def timeout(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt) -> None:
        hand = self.hand(match)
        if prompt.id == "declare":
            if table.is_connected(seat):
                table.save_checkpoint()
            self.answer(match, table, seat, prompt, "pass")
        elif prompt.id == _CALLS_AGAIN.id:
            self.answer(match, table, seat, prompt, "ready")
        elif prompt.id in _GIVE_THE_WORDS and not table.typed and table.is_active(seat):
            self.answer(match, table, seat, prompt, "done")  # Forgetting to press after talking never costs a space.
        elif prompt.id in _GIVE_THE_WORDS:
            self.answer(match, table, seat, prompt, "")
            self.out_of_time.append("thief" if prompt.id == "steal" else "speaker")
        elif table.typed:
            self._accept_the_servers_findings(table, hand)
        elif hand.verifier is None:
            hand.void = True
        else:
            self._replace_verifier(match, table, hand)

    def _accept_the_servers_findings(self, table: GameTable, hand: Hand) -> None:
        if self.exact is None and self.said is not None:
            self.exact = cards.is_exact(table, hand, self.said)
        if self.steal_right is None and self.stolen is not None:
            self.steal_right = cards.is_exact(table, hand, self.stolen)

    def _replace_verifier(self, match: Amnesia, table: GameTable, hand: Hand) -> None:
        have_called = {match.pawn_of(seat) for seat, _ in self.calls}
        roles.replace_verifier(match, table, hand, have_called)

    def forget_the_steal(self) -> None:
        self.stolen = self.steal_right = None
        self.thief_gave_up = False

    # When it ends, and what follows

    def update(self, match: Amnesia, table: GameTable) -> None:
        hand = self.hand(match)
        if self.said is None and not self.gave_up:
            roles.replace_speaker_if_gone(match, table, hand)
        if not roles.seated_members(match, table, hand.pawn):
            hand.void = True
        if roles.verifier_is_gone(table, hand):
            self._replace_verifier(match, table, hand)
        if self.card_shown and hand.verifier is None and not self.gave_up:  # Nobody is left to enter the calls again.
            self.said = self.said or ""
        if (thief := self.pending_thief()) and table.has_left(thief):
            self.thief_gave_up = True
        if not hand.void and self._calls_are_in(match, table):
            self._find_a_judge(match, table, hand)

    def _find_a_judge(self, match: Amnesia, table: GameTable, hand: Hand) -> None:
        if not table.typed and hand.verifier is None and not self.card_shown:
            self.card_shown = True
            table.forget_checkpoint()  # An undo must not go back to a time before everyone saw the card.
        if self.judges(match, table):
            return
        if table.typed:
            self._accept_the_servers_findings(table, hand)
        elif not self._is_judged():
            hand.void = True  # Only latecomers are left, and they have not heard it.

    def is_done(self, match: Amnesia, table: GameTable) -> bool:
        if self.hand(match).void or (self.gave_up and not self.long_shot):
            return True
        return self._is_judged() and self._calls_are_in(match, table)

    def _calls_are_in(self, match: Amnesia, table: GameTable) -> bool:
        return self.said is not None and self.pending_thief() is None and not self.declarers(match, table)

    def _is_judged(self) -> bool:
        return self.exact is not None and (self.stolen is None or self.steal_right is not None)

    def next(self, match: Amnesia, table: GameTable) -> Reveal | Over | None:
        hand = self.hand(match)
        if hand.void:
            return None
        self.card_shown = True
        table.save_checkpoint()
        result = self._result(table, hand)
        verdict.move_pawns(match, table, result)
        centre = board.centre(table.settings["length"])
        return Over(result) if any(move.after >= centre for move in result.moves) else Reveal(result)

    def _result(self, table: GameTable, hand: Hand) -> Result:
        assert hand.card is not None
        overruled: list[Literal["repeat", "steal"]] = []
        if self.said and self.exact != cards.is_exact(table, hand, self.said):
            overruled.append("repeat")
        if self.stolen and self.steal_right != cards.is_exact(table, hand, self.stolen):
            overruled.append("steal")
        return Result(
            speaker=hand.speaker,
            card=hand.text,
            reference=hand.card.reference,
            author=hand.author,
            said=self.said,
            stolen=self.stolen,
            calls=self.calls,
            outcome=self._outcome(table, hand),
            moves=[],
            overruled=overruled,
            judge=self.judge,
        )

    def _outcome(self, table: GameTable, hand: Hand) -> Outcome:
        repeat: Literal["exact", "bluff"] = "exact" if self.exact else "bluff"
        steal: Literal["right", "wrong"] = "right" if self.steal_right else "wrong"
        return Outcome(
            repeat="nothing" if self.gave_up else repeat,
            challenged=self.caller("challenge") is not None,
            steal=None if self.caller("steal") is None else steal,
            long_shot=hand.long_shot,
            harder=table.settings["level"] == "mixed" and hand.level == 2,
            out_of_time=tuple(self.out_of_time),
        )

    # What is shown

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        hand = self.hand(match)
        declarers = [] if self.said is None else self.declarers(match, table)
        panels: list[Panel] = [self._panel(table, hand, declarers)]
        if hand.verifier is None and self.judges(match, table):
            panels.append(OpenCard(table.name(hand.speaker), hand.text))
        elif seat == hand.verifier:
            panels.append(scene.verifiers_card(table, hand, self.said, self.stolen))
        headline = self._headline(match, table, declarers)
        return scene.with_the_board(match, table, headline, panels, self._tip(table, hand, seat))

    def _panel(self, table: GameTable, hand: Hand, declarers: list[int]) -> TurnView:
        calls = verdict.calls(table, self.calls)
        if declarers:
            calls += (Declaration(" & ".join(map(table.name, declarers)), None),)
        thief = self.caller("steal")
        return TurnView(
            speaker=table.name(hand.speaker),
            verifier=None if hand.verifier is None else table.name(hand.verifier),
            said=self.said or None,
            given=self.said is not None,
            category=scene.category(hand) or "",
            long_shot=hand.long_shot,
            calls=calls,
            thief=None if thief is None else table.name(thief),
            stolen=self.stolen or None,
            blank=self.gave_up,
            aloud=not table.typed,
            language=cards.language(table, hand.author),
        )

    def _headline(self, match: Amnesia, table: GameTable, declarers: list[int]) -> Message:
        hand = self.hand(match)
        speaker = table.name(hand.speaker)
        if self.said is None and not table.typed and not self.card_shown:
            return msg("{name} repeats the phrase. To challenge or steal, say so.", name=speaker)
        if self.said is None and table.typed:
            return msg("{name} is trying to remember.", name=speaker)
        if declarers:
            return msg("Waiting for {names} to pass or call.", names=named(table, declarers))
        if (thief := self.pending_thief()) is not None:
            return msg("{name} is stealing it!", name=table.name(thief))
        if hand.verifier is not None:
            return msg("{verifier} is checking the card.", verifier=table.name(hand.verifier))
        if judges := self.judges(match, table):
            return msg("Waiting for {names} to judge it.", names=named(table, judges))
        return msg("The server is checking the card.")

    def _tip(self, table: GameTable, hand: Hand, seat: int) -> Message:
        if seat == hand.verifier:
            return guide.VERIFY_TYPED if table.typed else guide.VERIFY_SPOKEN
        if self.long_shot:
            return guide.LONG_SHOT
        if seat == hand.speaker:
            return guide.RECALL if self.said is None else guide.SPOKEN_FOR
        return guide.STEAL if seat == self.pending_thief() else guide.DECLARE

    def mutes(self, match: Amnesia, seat: int) -> bool:
        return self.hand(match).verifier == seat

    def spectator_question(self, match: Amnesia, table: GameTable) -> SpectatorQuestion | None:
        if self.said is None or self.gave_up:
            return None
        about = guess_is_about(match, self.pawn, self.long_shot)
        return SpectatorQuestion(about, GUESS, known_to=self.hand(match).seen_by, closed=self.card_shown)


def _words_given(table: GameTable, value: str) -> str | None:
    """None for giving up. Spoken words never reach the server, so they are empty."""
    if not table.typed:
        return "" if value == "done" else None
    if value and not has_words(value):
        raise Refusal("no_words", msg("That has no words in it. Type the phrase, or nothing at all to give up."))
    return value or None


def _finding(table: GameTable, hand: Hand, words: str | None) -> str | None:
    """The server's own judgement, of words that were typed."""
    if not words:
        return None
    return "exact" if cards.is_exact(table, hand, words) else "changed"
