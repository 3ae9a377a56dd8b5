"""In spoken play the votes are turned over one at a time, so that each voter can say why."""

from games.kit.asks import DONE, Ask, show
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.memoria import guide, listening, scene
from games.memoria.phases.reveal import Reveal, turn_the_card
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.state import Memoria
from games.protocol.frames import Prompt
from games.protocol.requests import Value
from words.message import NOTHING, msg

_SAY_WHY = Prompt("reason", msg("Say why, if you like."), options=(DONE,))


class TurningVotes(StoryPhase, tag="turning"):
    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        return listening.yet_to_give_a_reason(match, table)[:1]

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        # A crowd gets less time each. Anybody with more to say can hold the table.
        seconds = max(3, min(8, 40 // len(match.order)))
        return show(table, seat, seconds, _SAY_WHY)

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        match.telling.reasons[seat] = ""

    def next_for_this_story(self, match: Memoria, table: GameTable) -> Reveal:
        return turn_the_card(match, table)

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        voters = listening.listeners(match, table)
        headline = NOTHING
        face_up = []
        for talker in self.awaited(match, table):
            headline = msg("{name} gives a reason.", name=table.name(talker))
            face_up = voters[: voters.index(talker) + 1]
        panels = [*scene.story(match, table), scene.votes(match, table, face_up), *scene.own_cards(match, table, seat)]
        return Scene(headline, panels, scene.lap_name(match, table), guide.VOTING)
