"""A Memoria Bluff bot. It always votes, and in practice it also tells, asks and answers."""

from collections.abc import Mapping
from random import Random

from games.kit.bots import BotMemory
from games.kit.game_table import GameTable
from games.memoria import cards
from games.memoria.panels import Story, StoryVerdict
from games.memoria.script import script
from games.memoria.state import CITY, Memoria, Telling
from games.protocol.frames import Frame
from games.protocol.requests import Value


def vote(frame: Frame, known: BotMemory, settings: Mapping[str, str], luck: Random) -> Value:
    """It can't understand a story, so it goes by how often it has seen this speaker bluff."""
    if verdict := frame.panel(StoryVerdict):
        known.count(f"{verdict.speaker} invents", verdict.truth == "bluff")
        return "ready"
    story = frame.panel(Story)
    assert story is not None
    return "bluff" if luck.random() < known.rate(f"{story.speaker} invents", prior=0.5) else "memory"


def take_part(match: Memoria, table: GameTable) -> None:
    """Give each bot a story on a picture of its own, and have one ask about each. Bots tell first, to show how."""
    bots, taken = [seat for seat in match.order if table.is_bot(seat)], set()
    for telling in match.tellings:
        free = [each for each in telling.pictures if each not in taken]
        if telling.speaker in bots and free:
            taken.add(snatch := table.dealer.luck().choice(free))
            telling.used = [snatch.id]
            _retell(table, telling)
        askers = [seat for seat in bots if seat != telling.speaker]
        if askers and match.lap == CITY:
            telling.questions[askers[0]] = table.dealer.luck().choice(script(table.language).questions)
            answer_questions(table, telling)
    people = [each for each in match.tellings if each.speaker not in bots]
    match.tellings = [each for each in match.tellings if each.story] + people


def answer_questions(table: GameTable, telling: Telling) -> None:
    """A bot that is the speaker answers at once."""
    if not (telling.used and table.is_bot(telling.speaker)):
        return
    for asker, question in telling.questions.items():
        if question and asker not in telling.answers:
            telling.answers[asker] = script(table.language).reply(_label(table, telling), question)


def _retell(table: GameTable, telling: Telling) -> None:
    event, true = script(table.language).about(_label(table, telling)), table.dealer.luck().random() < 0.5
    assert event is not None
    telling.committed = "memory" if true else "bluff"
    telling.story = event.story.format(event.true if true else event.false)
    telling.reasons[telling.speaker] = script(table.language).reveal.format(fact=event.fact, look_up=event.look_up)


def _label(table: GameTable, telling: Telling) -> str:
    return cards.named(table, telling, telling.used[0]).label
