"""In round 1 each listener may ask the speaker one question: all at once when typing, and in turn when talking."""

from games.kit.asks import DONE, Ask, named, talk, timer, waiting_for
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.memoria import bot, guide, listening, scene
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.phases.voting import Voting
from games.memoria.state import Memoria
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from words.message import Message, msg


class Questions(StoryPhase, tag="questions"):
    def continues_prompts(self, table: GameTable) -> bool:
        return not table.typed

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        speaker = [match.telling.speaker] if _unanswered(match, table) else []
        everyone = speaker + listening.yet_to_ask(match, table)
        return everyone if table.typed else everyone[:1]

    def asks(self, match: Memoria, table: GameTable) -> dict[int, Ask]:
        awaited = self.awaited(match, table)
        speaker = match.telling.speaker
        asks = _ask_for_an_answer(match, table) if speaker in awaited else {}
        return asks | {seat: _ask_for_a_question(match, table, seat) for seat in awaited if seat != speaker}

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if prompt.id == "answer":
            match.telling.answers[_unanswered(match, table)[0]] = str(value)
        else:
            listening.take_question_or_vote(match, table, seat, prompt, str(value))
            bot.answer_questions(table, match.telling)

    def next_for_this_story(self, match: Memoria, table: GameTable) -> Voting:
        return Voting()

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        # Somebody who is still writing their own question is shown nobody else's.
        answered = [asker for asker in listening.listeners(match, table) if asker in match.telling.answers]
        askers = [] if seat in listening.yet_to_ask(match, table) else answered
        panels = [*scene.story(match, table, askers), *scene.own_cards(match, table, seat)]
        tip = guide.BOTS_STORY if table.is_bot(match.telling.speaker) else guide.QUESTIONS
        return Scene(self._headline(match, table, seat), panels, scene.lap_name(match, table), tip)

    def _headline(self, match: Memoria, table: GameTable, seat: int) -> Message:
        awaited = self.awaited(match, table)
        speaker = table.name(match.telling.speaker)
        if table.typed and seat in awaited:
            return msg("Questions for {name} are being written and answered.", name=speaker)
        if table.typed:
            return msg("Questions for {name}: waiting for {names}.", name=speaker, names=named(table, awaited))
        if askers := _unanswered(match, table):
            return msg("{name} answers {asker}.", name=speaker, asker=table.name(askers[0]))
        if awaited:
            return msg("{asker} may ask {name} a question.", asker=table.name(awaited[0]), name=speaker)
        return waiting_for(table, awaited, seat)


def _unanswered(match: Memoria, table: GameTable) -> list[int]:
    """Askers in the order that their questions came, so that a new one never changes the speaker's prompt."""
    telling = match.telling
    if not table.is_active(telling.speaker):
        return []
    return [seat for seat, question in telling.questions.items() if question and seat not in telling.answers]


def _ask_for_a_question(match: Memoria, table: GameTable, seat: int) -> Ask:
    prompt = listening.question_prompt(match, table)
    if table.typed:
        return Ask(prompt, timer(table, "ask", listening.seconds_to_listen(match, table)))
    return Ask(prompt, timer(table, f"ask {seat}", 40))


def _ask_for_an_answer(match: Memoria, table: GameTable) -> dict[int, Ask]:
    telling = match.telling
    asker = _unanswered(match, table)[0]
    limit = timer(table, f"answer {asker}", 50)
    if table.typed:
        text = msg("{name} asks: {text}", name=table.name(asker), text=telling.questions[asker])
        return {telling.speaker: Ask(listening.one_line_prompt("answer", text, msg("not answer")), limit, about=asker)}
    asks = listening.early_asks(match, table)
    prompt = Prompt("answer", msg("Answer {name}'s question.", name=table.name(asker)), options=(DONE,))
    return asks | {telling.speaker: talk(prompt, limit, somebody_follows=bool(asks), about=asker)}
