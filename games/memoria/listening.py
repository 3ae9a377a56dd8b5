"""The listeners to the story that the table is on: who they are, and their questions and votes.

In spoken play a vote can come early, while the speaker is still talking, so several phases use them.
"""

from games.kit.asks import Ask, early
from games.kit.game_table import GameTable, clockwise_from
from games.memoria import classroom
from games.memoria.state import Memoria
from games.protocol.frames import Option, Prompt
from games.protocol.requests import LONGEST_CHAT_LINE
from words.message import Message, msg

CARDS = (
    Option("memory", msg("Memoria"), msg("it really happened"), "green"),
    Option("bluff", msg("Bluff"), msg("at least one detail is false"), "red"),
)


def listeners(match: Memoria, table: GameTable) -> list[int]:
    """Everyone but the speaker, from the speaker's left."""
    speaker = match.telling.speaker
    return [seat for seat in clockwise_from(match.order, speaker) if seat != speaker and not table.has_left(seat)]


def talkers(table: GameTable, seats: list[int]) -> list[int]:
    """The seats that can be asked to talk: people, not bots, whom the game still waits for."""
    return [seat for seat in seats if table.is_active(seat) and not table.is_bot(seat)]


def yet_to_ask(match: Memoria, table: GameTable) -> list[int]:
    return [seat for seat in talkers(table, listeners(match, table)) if seat not in match.telling.questions]


def yet_to_vote(match: Memoria, table: GameTable) -> list[int]:
    return [seat for seat in listeners(match, table) if seat not in match.telling.votes]


def yet_to_give_a_reason(match: Memoria, table: GameTable) -> list[int]:
    voters = [seat for seat in listeners(match, table) if match.telling.votes.get(seat)]
    return [seat for seat in talkers(table, voters) if seat not in match.telling.reasons]


def one_line_prompt(name: str, text: Message, blank: Message) -> Prompt:
    """A prompt for one typed line, which may be left empty."""
    return Prompt(name, text, "text", limit=LONGEST_CHAT_LINE, blank=blank)


def vote_prompt(match: Memoria, table: GameTable, seat: int) -> Prompt:
    if classroom.is_on(table):
        return Prompt("vote", msg("{name}, hold up your card. Which is it?", name=table.name(seat)), options=CARDS)
    text = msg("{name}'s story: a memory, or a bluff?", name=table.name(match.telling.speaker))
    return Prompt("vote", text, options=CARDS, secret=True)


def seconds_to_listen(match: Memoria, table: GameTable) -> float:
    """Long enough to read the story, or to hear its end if somebody has voted too soon."""
    if not table.typed:
        return 120
    reading_seconds = len(match.telling.story or "") // 25
    return 50 + reading_seconds


def early_votes(match: Memoria, table: GameTable) -> dict[int, Ask]:
    """While the speaker talks. Questions are asked aloud, so a listener has nothing else to press."""
    return {seat: early(vote_prompt(match, table, seat)) for seat in talkers(table, yet_to_vote(match, table))}
