"""In spoken play the votes are turned over one at a time, so that each voter can say why."""

from msgspec.structs import replace

from games.kit.asks import Ask, show, timer
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.memoria import guide, listening, scene
from games.memoria.phases.reveal import Reveal, turn_the_card
from games.memoria.phases.story_phase import StoryPhase
from games.memoria.state import Memoria
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import NOTHING, msg

_ALL = Option("all", msg("Turn them all"))


class TurningVotes(StoryPhase, tag="turning"):
    """The speaker turns them, so that a listener has nothing to press but their vote."""

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        return listening.talkers(table, [match.telling.speaker]) if listening.yet_to_give_a_reason(match, table) else []

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        voter, *others = listening.yet_to_give_a_reason(match, table)
        text = msg("Ask {name} why.", name=table.name(voter))
        turn = Option("ready", msg("Turn the next vote") if others else msg("Turn my card"))
        prompt = Prompt("ready", text, options=(turn,), extras=(_ALL,) if others else ())
        # A crowd gets less time each. Anybody with more to say can hold the table.
        seconds = max(3, min(8, 40 // len(match.order)))
        talk_has_a_clock = timer(table, "why", seconds) is not None
        ask = show(table, seat, seconds, prompt) if talk_has_a_clock else Ask(prompt, kind="talk")
        return replace(ask, about=voter, for_all=False)

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        voters = listening.yet_to_give_a_reason(match, table)
        match.telling.reasons |= dict.fromkeys(voters if value == _ALL.id else voters[:1], "")

    def next_for_this_story(self, match: Memoria, table: GameTable) -> Reveal:
        return turn_the_card(match, table)

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        voters = listening.listeners(match, table)
        headline = NOTHING
        face_up = []
        for talker in listening.yet_to_give_a_reason(match, table)[:1]:
            headline = msg("{name} gives a reason.", name=table.name(talker))
            face_up = voters[: voters.index(talker) + 1]
        panels = [*scene.story(match, table), scene.votes(match, table, face_up), *scene.own_cards(match, table, seat)]
        return Scene(headline, panels, scene.lap_name(match, table), guide.VOTING)
