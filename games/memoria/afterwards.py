"""What can be typed without holding the table up: a voter's reason, and the story behind a story."""

from msgspec.structs import replace

from games.kit.asks import Ask
from games.kit.game_table import GameTable
from games.memoria import keeping, listening
from games.memoria.phases.reveal import Reveal
from games.memoria.phases.voting import Voting
from games.memoria.state import Memoria
from words.message import Message, msg


def asks(match: Memoria, table: GameTable) -> dict[int, Ask]:
    if not table.typed:
        return {}
    reason = _ask(msg("Add a reason, if you like."), msg("say nothing"), early=True)
    found = dict.fromkeys(_may_give_a_reason(match, table), reason)
    for speaker in listening.talkers(table, list(match.owed)):
        text = msg("Which detail was false?") if match.owed[speaker].bluff else msg("What is the story behind it?")
        found[speaker] = _ask(text, msg("go on"), early=False)
    return found


def answer(match: Memoria, table: GameTable, seat: int, text: str) -> None:
    owed = match.owed.pop(seat, None)
    phase = match.phase
    if owed and not (isinstance(phase, Reveal) and match.telling.speaker == seat):
        table.add_to_story(owed.story_id, text)
        match.afterword = (seat, text) if text else match.afterword
        return
    match.telling.reasons[seat] = text
    if not isinstance(phase, Reveal):
        return
    keeping.note_story(match, table, phase.voters)
    if owed and text:  # There is something new to read, so people are given time for it, however soon they were ready.
        phase.ready = [each for each in phase.ready if table.is_bot(each)]
    elif owed:
        phase.ready.append(seat)


def _ask(text: Message, blank: Message, early: bool) -> Ask:
    prompt = replace(listening.one_line_prompt("reason", text, blank), optional=True, early=early)
    return Ask(prompt, kind="early", about=early)


def _may_give_a_reason(match: Memoria, table: GameTable) -> list[int]:
    """While the votes come in. Somebody who has begun one may finish it during the reveal."""
    if isinstance(match.phase, Voting):
        return listening.yet_to_give_a_reason(match, table)
    if isinstance(match.phase, Reveal):
        return [seat for seat in listening.yet_to_give_a_reason(match, table) if table.draft_of(seat)]
    return []
