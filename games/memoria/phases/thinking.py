"""In spoken play, everyone has some time with the pictures before the first story is told."""

from games.kit.asks import Ask, waiting_for
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.memoria import guide, listening, scene
from games.memoria.state import Memoria
from games.memoria.timers import thinking_timer
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import msg

_THINK = Prompt("ready", msg("Think of a story, true or not."), options=(Option("ready", msg("I have one")),))


class Thinking(Phase[Memoria], tag="thinking"):
    ready: list[int] = []

    def awaited(self, match: Memoria, table: GameTable) -> list[int]:
        return [seat for seat in listening.talkers(table, match.order) if seat not in self.ready]

    def ask(self, match: Memoria, table: GameTable, seat: int) -> Ask:
        return Ask(_THINK, thinking_timer(table, 90), "talk", for_all=table.settings["hands"] == "shared")

    def answer(self, match: Memoria, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.ready.append(seat)

    def scene(self, match: Memoria, table: GameTable, seat: int) -> Scene:
        headline = waiting_for(table, self.awaited(match, table), seat)
        panels = [*scene.own_pictures(match, table, seat), *scene.own_cards(match, table, seat)]
        return Scene(headline, panels, scene.lap_name(match, table), guide.TELLING)
