"""One card is read to everyone: from the screen, or aloud by its verifier."""

from msgspec.structs import replace

from games.amnesia import cards, guide, roles, scene, wording
from games.amnesia.panels import NoNotes, Phrase
from games.amnesia.phases.card_phase import CardPhase
from games.amnesia.state import Amnesia, Hand
from games.kit.asks import DONE, Ask, Timer, timer
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.protocol.frames import Panel, Prompt
from games.protocol.requests import Value
from words.message import Message, msg

_SLACK = 6  # Seconds that the clock runs on after a reading from the screen, for slow links.
_REMEMBER = Prompt("read", msg("Remember this."), options=(DONE,))
_YOURS = msg("That one was yours. Remember it.")
_LISTEN_TO_YOURS = msg("Listen: {reader} reads yours.")
_LISTEN = {  # By whether it is a Long Shot, and whether this is its second reading.
    (False, False): msg("Listen: {reader} reads {name}'s phrase."),
    (False, True): msg("Listen: {reader} reads {name}'s phrase, once more."),
    (True, False): msg("Listen: {reader} reads {name}'s Long Shot."),
    (True, True): msg("Listen: {reader} reads {name}'s Long Shot, once more."),
}


class Reading(CardPhase, tag="reading"):
    time: int  # 1, or 2 for its second reading.
    done: list[int] = []

    def reader(self, match: Amnesia, table: GameTable) -> int | None:
        """None when it is read from the screen."""
        return None if table.typed else self.hand(match).verifier

    def awaited(self, match: Amnesia, table: GameTable) -> list[int]:
        if self.hand(match).void:
            return []
        reader = self.reader(match, table)
        if reader is None:
            return [seat for seat in table.players if seat not in self.done and table.is_active(seat)]
        return [] if self.done else [reader]

    def ask(self, match: Amnesia, table: GameTable, seat: int) -> Ask:
        hand = self.hand(match)
        if self.reader(match, table) is None:
            # This clock runs even with the timers off, because the phrase must not stay on anybody's screen.
            _, seconds = wording.reading(hand.text)
            return Ask(replace(_REMEMBER, auto=seconds), Timer("read", seconds + _SLACK), "talk", for_all=True)
        if self.time > 1:
            text = msg("Read {name}'s card aloud once more.")
        else:
            text = msg("Read {name}'s card aloud, only once.")
        prompt = Prompt("read", text.filled(name=table.name(hand.speaker)), options=(DONE,))
        return Ask(prompt, timer(table, "read", 45))

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.done.append(seat)

    def update(self, match: Amnesia, table: GameTable) -> None:
        hand = self.hand(match)
        roles.replace_speaker_if_gone(match, table, hand)
        if roles.verifier_is_gone(table, hand):
            roles.replace_verifier(match, table, hand, have_called=())

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        tip = guide.LONG_SHOT if self.long_shot else guide.READING
        return scene.with_the_board(
            match, table, self._headline(match, table, seat), self._panels(match, table, seat), tip
        )

    def _headline(self, match: Amnesia, table: GameTable, seat: int) -> Message:
        name = table.name(self.hand(match).speaker)
        reader = self.reader(match, table)
        if seat == self.hand(match).speaker:
            return _YOURS if reader is None else _LISTEN_TO_YOURS.filled(reader=table.name(reader))
        if reader is not None:
            return _LISTEN[self.long_shot, self.time > 1].filled(reader=table.name(reader), name=name)
        if self.long_shot:
            return msg("That was {name}'s Long Shot. Remember it.", name=name)
        return msg("That was {name}'s phrase. Remember it.", name=name)

    def _panels(self, match: Amnesia, table: GameTable, seat: int) -> list[Panel]:
        hand = self.hand(match)
        reader = self.reader(match, table)
        panels: list[Panel] = [] if self.long_shot else [scene.deal(match, table)]
        if hand.card is None:
            return panels
        is_the_first_card = match.round == 1 and self.pawn == match.order[0] and not self.long_shot
        if is_the_first_card and self.time == 1 and table.typed:
            panels.append(NoNotes())
        if reader is None and table.seats_of(seat).isdisjoint(self.done):
            panels.append(self._phrase(table, hand))
        elif seat == reader:
            panels.append(scene.verifiers_card(table, hand))
        return panels

    def _phrase(self, table: GameTable, hand: Hand) -> Phrase:
        chunks, seconds = wording.reading(hand.text)
        return Phrase(
            seconds=seconds,
            chunks=chunks,
            seat=table.name(hand.speaker),
            text=hand.text,
            time=self.time,
            times=hand.readings,
            long_shot=hand.long_shot,
            language=cards.language(table, hand.author),
        )


def readings_of(hand: Hand) -> list[Reading]:
    return [Reading(hand.pawn, hand.long_shot, time) for time in range(1, hand.readings + 1)]
