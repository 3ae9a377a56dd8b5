"""Pawns that have landed on LONG SHOT are offered one. The first to take it has it, and there is one a round."""

from games.amnesia import guide, roles, scene
from games.amnesia.state import Amnesia
from games.kit.asks import Ask, named, timer
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import msg

_LONG_SHOT = Prompt(
    "long_shot",
    msg("LONG SHOT! Hear a long phrase twice when this round ends, and repeat it: +4 if exact, -1 if not."),
    options=(Option("take", msg("Take it")), Option("decline", msg("No thanks"))),
)


class Offer(Phase[Amnesia], tag="offer"):
    pawns: list[int]

    def awaited(self, match: Amnesia, table: GameTable) -> list[int]:
        if match.taker is not None:
            return []
        return [seat for pawn in self.pawns for seat in roles.active_members(match, table, pawn)]

    def ask(self, match: Amnesia, table: GameTable, seat: int) -> Ask:
        return Ask(_LONG_SHOT, timer(table, "offer", 20))

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if value == "take":
            match.taker = match.pawn_of(seat)
            table.announce("long_shot_taken", name=table.name(seat))
        else:
            self.pawns.remove(match.pawn_of(seat))

    def timeout(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt) -> None:
        if table.is_connected(seat):
            table.save_checkpoint()
        self.answer(match, table, seat, prompt, "decline")

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        names = named(table, self.awaited(match, table))
        headline = msg("Waiting for {names} to accept or refuse a Long Shot.", names=names)
        return scene.with_the_board(match, table, headline, [], guide.LONG_SHOT)
