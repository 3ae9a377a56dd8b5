"""The listeners to the story that the table is on: who they are, and their questions and votes.

In spoken play these can come early, while the speaker is still talking, so several phases use them.
"""

from games.kit.asks import Ask, early
from games.kit.game_table import GameTable, clockwise_from
from games.memoria.state import CITY, Memoria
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


def question_prompt(match: Memoria, table: GameTable) -> Prompt:
    text = msg("Ask {name} one question.", name=table.name(match.telling.speaker))
    if table.typed:
        return one_line_prompt("question", text, msg("ask nothing"))
    asked = Option("done", msg("I have asked"))
    no_question = Option("skip", msg("No question"))
    return Prompt("question", text, options=(asked,), extras=(no_question,))


def vote_prompt(match: Memoria, table: GameTable) -> Prompt:
    text = msg("{name}'s story: a memory, or a bluff?", name=table.name(match.telling.speaker))
    return Prompt("vote", text, options=CARDS, secret=True)


def seconds_to_listen(match: Memoria, table: GameTable) -> float:
    """Long enough to read the story, or to hear its end if somebody has voted too soon."""
    if not table.typed:
        return 120
    reading_seconds = len(match.telling.story or "") // 25
    return 50 + reading_seconds


def early_asks(match: Memoria, table: GameTable) -> dict[int, Ask]:
    """While the speaker talks: the next question, or else everyone's vote."""
    askers = yet_to_ask(match, table) if match.lap == CITY else []
    if askers:
        return {askers[0]: early(question_prompt(match, table))}
    return dict.fromkeys(talkers(table, yet_to_vote(match, table)), early(vote_prompt(match, table)))


def take_question_or_vote(match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: str) -> None:
    telling = match.telling
    if not table.typed:  # In spoken play, a question or a vote also means that the speaker has finished talking.
        telling.story = ""
        telling.answers = dict.fromkeys(telling.questions, "")
    if prompt.id == "vote":
        telling.votes[seat] = value
    elif not table.typed and value == "skip":
        telling.questions[seat] = ""
    else:
        telling.questions[seat] = value
