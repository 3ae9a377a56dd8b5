"""A Memoria Bluff bot. It always votes, and in practice it also tells, asks and answers."""

from collections.abc import Mapping
from random import Random

from games.kit.bots import BotMemory
from games.kit.table import Table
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


def is_bot(table: Table, seat_id: int) -> bool:
    return any(seat.id == seat_id and not seat.human for seat in table.players)


def take_part(match: Memoria, table: Table) -> None:
    """Give each bot a story on a picture of its own, and have one ask about each. Bots tell first, to show how."""
    bots, taken = [seat for seat in match.order if is_bot(table, seat)], set()
    for telling in match.tellings:
        free = [each for each in telling.pictures if each not in taken]
        if telling.speaker in bots and free:
            taken.add(snatch := table.dealer.luck().choice(free))
            telling.used = [snatch.id]
            _retell(table, telling)
        askers = [seat for seat in bots if seat != telling.speaker]
        if askers and match.lap == CITY:
            ask(table, telling, askers[0], table.dealer.luck().choice(script(table.roster.language).questions))
    people = [each for each in match.tellings if each.speaker not in bots]
    match.tellings = [each for each in match.tellings if each.story] + people


def ask(table: Table, telling: Telling, asker: int, question: str) -> None:
    """A bot answers at once."""
    telling.questions[asker] = question
    if question and telling.used and is_bot(table, telling.speaker):
        telling.answers[asker] = script(table.roster.language).reply(_label(table, telling), question)


def _retell(table: Table, telling: Telling) -> None:
    event, true = script(table.roster.language).about(_label(table, telling)), table.dealer.luck().random() < 0.5
    assert event is not None
    telling.committed = "memory" if true else "bluff"
    telling.story = event.story.format(event.true if true else event.false)
    telling.reasons[telling.speaker] = script(table.roster.language).reveal.format(
        fact=event.fact, look_up=event.look_up
    )


def _label(table: Table, telling: Telling) -> str:
    return cards.named(table, telling, telling.used[0]).label
