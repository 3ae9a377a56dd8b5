"""In typed play, each listener may ask the speaker one question in round 1. They all write at once."""

from games.kit.asks import Ask, named, timer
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
    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        speaker = [match.telling.speaker] if _unanswered(match, table) else []
        return speaker + listening.yet_to_ask(match, table)

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        telling = match.telling
        if seat != telling.speaker:
            text = msg("Ask {name} one question.", name=table.name(telling.speaker))
            limit = timer(table, "ask", listening.seconds_to_listen(match, table))
            return Ask(listening.one_line_prompt("question", text, msg("ask nothing")), limit)
        asker = _unanswered(match, table)[0]
        text = msg("{name} asks: {text}", name=table.name(asker), text=telling.questions[asker])
        limit = timer(table, f"answer {asker}", 50)
        return Ask(listening.one_line_prompt("answer", text, msg("not answer")), limit, about=asker)

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if prompt.id == "answer":
            match.telling.answers[_unanswered(match, table)[0]] = str(value)
        else:
            match.telling.questions[seat] = str(value)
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
        if seat in awaited:
            return msg("Questions for {name} are being written and answered.", name=speaker)
        return msg("Questions for {name}: waiting for {names}.", name=speaker, names=named(table, awaited))


def _unanswered(match: Memoria, table: GameTable) -> list[int]:
    """Askers in the order that their questions came, so that a new one never changes the speaker's prompt."""
    telling = match.telling
    if not table.is_active(telling.speaker):
        return []
    return [seat for seat, question in telling.questions.items() if question and seat not in telling.answers]
