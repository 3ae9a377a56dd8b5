"""In mixed play, each speaker chooses an easy phrase or a hard one. Otherwise nobody is asked."""

from games.amnesia import guide, roles, scene
from games.amnesia.phases.reading import readings_of
from games.amnesia.phases.turn import Turn
from games.amnesia.state import Amnesia, Room
from games.kit.asks import Ask, timer, waiting_for
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import msg

_LEVELS = (
    Option("1", msg("Easy"), msg("read once")),
    Option("2", msg("Hard"), msg("read twice; wins 1 more space")),
)


class ChoosingLevels(Phase[Amnesia], tag="levelling"):
    def awaited(self, match: Amnesia, table: GameTable) -> list[int]:
        return [hand.speaker for hand in match.hands if not hand.void and hand.level is None]

    def ask(self, match: Amnesia, table: GameTable, seat: int) -> Ask:
        last_choice = table.between_games(Room).levels.get(seat, "1")
        prompt = Prompt("level", msg("Easy phrase or hard?"), options=_LEVELS, default=last_choice)
        return Ask(prompt, timer(table, "level", 20))

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        match.hand_of(seat).level = int(str(value))
        table.between_games(Room).levels[seat] = str(value)

    def update(self, match: Amnesia, table: GameTable) -> None:
        roles.replace_gone_speakers_before_the_readings(match, table)

    def next(self, match: Amnesia, table: GameTable) -> None:
        """Every card is read, and only then does each pawn have its turn."""
        hands = [hand for hand in match.hands if not hand.void]
        match.agenda = [reading for hand in hands for reading in readings_of(hand)]
        match.agenda += [Turn(hand.pawn, long_shot=False) for hand in hands]

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        headline = waiting_for(table, self.awaited(match, table), seat)
        return scene.with_the_board(match, table, headline, [scene.deal(match, table)], guide.LEVEL)
