"""Each listener votes in secret: a memory, or a bluff? When typing, they may add a reason."""

from games.kit.asks import Ask, named, timer
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.memoria import guide, listening, scene
from games.memoria.phases.reveal import turn_the_card
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.phases.turning import TurningVotes
from games.memoria.state import Memoria
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from words.message import msg

_COMMIT_AGAIN = Prompt(
    "commit", msg("Put your card down again. True, or a bluff?"), options=listening.CARDS, secret=True
)
_REASON = listening.one_line_prompt("reason", msg("Your reason, for the reveal?"), msg("say nothing"))


class Voting(StoryPhase, tag="voting"):
    def continues_prompts(self, table: GameTable) -> bool:
        return not table.typed

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        speaker = [] if match.telling.committed else [match.telling.speaker]  # An undo takes their card back.
        explaining = listening.yet_to_give_a_reason(match, table) if table.typed else []
        return speaker + listening.yet_to_vote(match, table) + explaining

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        if seat == match.telling.speaker:
            prompt = _COMMIT_AGAIN
        elif seat in match.telling.votes:
            prompt = _REASON
        else:
            prompt = listening.vote_prompt(match, table)
        return Ask(prompt, timer(table, "vote", listening.seconds_to_listen(match, table)))

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        telling = match.telling
        text = str(value)
        if prompt.id == "commit":
            telling.committed = text or None
            telling.skipped = not text
        elif prompt.id == "reason":
            telling.reasons[seat] = text
        else:
            listening.take_question_or_vote(match, table, seat, prompt, text)

    def next_for_this_story(self, match: Memoria, table: GameTable) -> StoryPhase:
        return turn_the_card(match, table) if table.typed else TurningVotes()

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        if voters := listening.yet_to_vote(match, table):
            headline = msg("Waiting for {names} to vote.", names=named(table, voters))
        else:
            headline = msg("The votes are in. Waiting for {names}.", names=named(table, self.awaited(match, table)))
        panels = [
            *scene.story(match, table),
            scene.votes(match, table, face_up=[]),
            *scene.own_cards(match, table, seat),
        ]
        bots_are_voting = table.practice and not table.is_bot(match.telling.speaker)
        return Scene(
            headline, panels, scene.lap_name(match, table), guide.BOTS_VOTE if bots_are_voting else guide.VOTING
        )
