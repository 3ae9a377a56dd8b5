"""What each answer, or a silence, does."""

from games.kit.table import Table
from games.memoria import bot, cards, flow, keeping
from games.memoria.state import CITY, Memoria, Preparing, Reveal, Telling, Thinking, Voting
from games.protocol.requests import Refusal, Value
from words.message import msg


def answer(match: Memoria, table: Table, seat: int, prompt: str, value: Value) -> None:
    if isinstance(value, list):
        match.own_telling(seat).used = value
    elif isinstance(match.phase, Reveal) and prompt == "reason":
        _tell_all(match, table, match.phase, value)
    elif isinstance(match.phase, Thinking | Reveal):
        match.phase.ready.append(seat)
    elif prompt == "commit" and isinstance(match.phase, Voting):
        match.tellings[0].committed, match.tellings[0].skipped = value or None, not value
    elif prompt == "commit":
        _commit(match, table, match.own_telling(seat), value)
    elif prompt == "tell":
        telling = match.own_telling(seat)
        telling.skipped = value == ("" if table.typed else "skip")
        telling.story = None if telling.skipped else value if table.typed else ""
        if table.typed:
            table.checkpoint = None  # Going back would now lose a story.
    elif prompt == "question":
        _take_the_talking_as_done(match, table)
        bot.ask(table, match.tellings[0], seat, "" if not table.typed and value == "skip" else value)
    elif prompt == "answer":
        match.tellings[0].answers[flow.unanswered(match, table)[0]] = value
    elif prompt == "vote":
        _take_the_talking_as_done(match, table)
        match.tellings[0].votes[seat] = value
    else:
        match.tellings[0].reasons[seat] = value if table.typed else ""


def _take_the_talking_as_done(match: Memoria, table: Table) -> None:
    telling = match.tellings[0]
    if not table.typed:
        telling.story, telling.answers = "", dict.fromkeys(telling.questions, "")


def _tell_all(match: Memoria, table: Table, reveal: Reveal, behind: str) -> None:
    """If there is something to read, the people are given time to, however soon they were ready to go on."""
    speaker = match.tellings[0].speaker
    match.tellings[0].reasons[speaker] = behind
    if behind:
        reveal.ready = [seat.id for seat in table.players if seat.id in reveal.ready and seat.bot]
        keeping.remember(match, table, reveal)
    else:
        reveal.ready.append(speaker)


def _commit(match: Memoria, table: Table, telling: Telling, value: str) -> None:
    if value == "skip":
        telling.skipped = True
    elif value == "redraw":
        drawn = cards.draw(match, table, 1)
        if not drawn:
            raise Refusal("no_cards", msg("Every card of this deck is on the table. You can skip your turn instead."))
        telling.pictures = drawn
        match.redrawn.append(telling.speaker)
    else:
        telling.committed = value
        telling.used = [] if match.lap == CITY else [telling.pictures[0].id]


def lapse(match: Memoria, table: Table, seat: int, prompt: str) -> None:
    """The clock never picks truth or lie for anyone."""
    if not isinstance(match.phase, Preparing):
        answer(match, table, seat, prompt, "")
        return
    telling = match.own_telling(seat)
    if prompt == "tell" and not table.typed and table.roster.is_active(seat):
        telling.story = ""
    elif telling.overtime:
        table.save_checkpoint()
        telling.skipped = True
    else:
        telling.overtime = True
