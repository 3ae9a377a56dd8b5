"""A Memoria Bluff bot. It always votes, and in practice it also tells, asks and answers."""

from collections.abc import Mapping
from random import Random

from games.kit.bots import BotMemory
from games.kit.game_table import GameTable
from games.memoria import cards
from games.memoria.panels import Story, StoryVerdict
from games.memoria.script import script
from games.memoria.state import ROUND_1, Memoria, Telling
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


def prepare_practice(match: Memoria, table: GameTable) -> None:
    """Each bot gets a story about a different picture, and a bot asks about every story. People go first."""
    bots = [seat for seat in match.order if table.is_bot(seat)]
    taken = set()
    for telling in match.tellings:
        free = [snatch for snatch in telling.pictures if snatch not in taken]
        if telling.speaker in bots and free:
            chosen = table.dealer.luck().choice(free)
            taken.add(chosen)
            telling.used = [chosen.id]
            telling.committed = "memory" if table.dealer.luck().random() < 0.5 else "bluff"
            _write_story(table, telling)
        askers = [seat for seat in bots if seat != telling.speaker]
        if askers and match.lap == ROUND_1:
            telling.questions[askers[0]] = table.dealer.luck().choice(script(table.language).questions)
            answer_questions(table, telling)
    by_bots = [telling for telling in match.tellings if telling.story]
    by_people = [telling for telling in match.tellings if telling.speaker not in bots]
    match.tellings = by_people + by_bots


def answer_questions(table: GameTable, telling: Telling) -> None:
    """A bot that is the speaker answers at once."""
    if not (telling.used and table.is_bot(telling.speaker)):
        return
    for asker, question in telling.questions.items():
        if question and asker not in telling.answers:
            telling.answers[asker] = script(table.language).reply(_label(table, telling), question)


def translate(match: Memoria, table: GameTable, old_language: str) -> None:
    questions = dict(zip(script(old_language).questions, script(table.language).questions, strict=False))
    for telling in match.tellings:
        for asker in filter(table.is_bot, telling.questions):
            telling.questions[asker] = questions.get(telling.questions[asker], telling.questions[asker])
        if table.is_bot(telling.speaker):
            _write_story(table, telling)
            telling.answers = {asker: text for asker, text in telling.answers.items() if not table.is_bot(asker)}
            answer_questions(table, telling)


def _write_story(table: GameTable, telling: Telling) -> None:
    event = script(table.language).about(_label(table, telling))
    assert event is not None
    telling.story = event.story.format(event.true if telling.committed == "memory" else event.false)
    telling.reasons[telling.speaker] = script(table.language).reveal.format(fact=event.fact, look_up=event.look_up)


def _label(table: GameTable, telling: Telling) -> str:
    return cards.picture_by_id(table, telling, telling.used[0]).label
