"""Each listener votes in secret: a memory, or a bluff?"""

from games.kit.asks import Ask, named, timer
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.memoria import classroom, guide, listening, scene
from games.memoria.phases.reveal import turn_the_card
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.phases.turning import TurningVotes
from games.memoria.state import ROUND_1, Memoria
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from words.message import msg

_COMMIT_AGAIN = Prompt(
    "commit", msg("Put your card down again. True, or a bluff?"), options=listening.CARDS, secret=True
)


class Voting(StoryPhase, tag="voting"):
    def continues_prompts(self, table: GameTable) -> bool:
        return not table.typed

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        voters = listening.yet_to_vote(match, table)
        speaker = [] if match.telling.committed else [match.telling.speaker]  # An undo takes their card back.
        if classroom.is_on(table):  # The teacher enters one card at a time, and the speaker's last.
            return [*voters, *speaker][:1]
        return speaker + voters

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        if seat != match.telling.speaker:
            prompt = listening.vote_prompt(match, table, seat)
        elif classroom.is_on(table):
            text = msg("{name}, turn your card over. Which is it?", name=table.name(seat))
            prompt = Prompt("commit", text, options=listening.CARDS)
        else:
            prompt = _COMMIT_AGAIN
        return Ask(prompt, timer(table, "vote", listening.seconds_to_listen(match, table)))

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        telling = match.telling
        if prompt.id == "commit":
            telling.committed = str(value) or None
            telling.skipped = not value
        else:
            telling.votes[seat] = str(value)

    def next_for_this_story(self, match: Memoria, table: GameTable) -> StoryPhase:
        return turn_the_card(match, table) if table.typed or classroom.is_on(table) else TurningVotes()

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        voters = listening.yet_to_vote(match, table)
        if voters and not table.typed and match.lap == ROUND_1:
            headline = msg("Ask {name} one question each, and then vote.", name=table.name(match.telling.speaker))
        elif voters:
            headline = msg("Waiting for {names} to vote.", names=named(table, voters))
        else:
            headline = msg("Everyone has voted. Waiting for {names}.", names=named(table, self.awaited(match, table)))
        panels = [
            *scene.story(match, table),
            scene.votes(match, table, face_up=match.telling.votes if classroom.is_on(table) else ()),
            *scene.own_cards(match, table, seat),
        ]
        bots_are_voting = table.practice and not table.is_bot(match.telling.speaker)
        return Scene(
            headline, panels, scene.lap_name(match, table), guide.BOTS_VOTE if bots_are_voting else guide.VOTING
        )
