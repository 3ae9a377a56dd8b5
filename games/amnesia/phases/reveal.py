"""The card is turned over and the pawns move: in a reveal, or at the end of the game."""

from games.amnesia import board, guide, roles, scene, verdict
from games.amnesia.phases.offer import Offer
from games.amnesia.state import Amnesia, Result
from games.kit.asks import Ask, SpectatorQuestion, show, waiting_for
from games.kit.game_table import GameTable
from games.kit.phase import Phase, Scene
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import NOTHING, Message, msg

SECONDS = 9
GUESS = Prompt(
    "guess",
    msg("Your guess: was that exact?"),
    options=(Option("exact", msg("Exact"), colour="green"), Option("changed", msg("A bluff"), colour="red")),
)


class Reveal(Phase[Amnesia], tag="reveal"):
    result: Result
    ready: list[int] = []

    def awaited(self, match: Amnesia, table: GameTable) -> list[int]:
        return [seat for seat in table.players if seat not in self.ready and table.is_active(seat)]

    def ask(self, match: Amnesia, table: GameTable, seat: int) -> Ask:
        return show(table, seat, SECONDS)

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.ready.append(seat)

    def next(self, match: Amnesia, table: GameTable) -> Offer:
        moved = [move for move in self.result.moves if move.after != move.before]
        landed = [move for move in moved if board.space_at(move.after, table.settings["length"]) == "long_shot"]
        return Offer([match.pawn_of(move.seat) for move in landed])

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        headline = waiting_for(table, self.awaited(match, table), seat)
        return scene.with_the_board(
            match, table, headline, [verdict.panel(table, self.result)], _tip(match, table, seat)
        )

    def spectator_question(self, match: Amnesia, table: GameTable) -> SpectatorQuestion:
        return _solved(match, self.result)


class Over(Phase[Amnesia], tag="over"):
    result: Result | None = None  # The verdict that took a pawn to the centre.

    def begin(self, match: Amnesia, table: GameTable) -> None:
        """Every pawn that has reached the centre wins. With none there, the furthest do."""
        furthest = max(pawn.space for pawn in match.pawns)
        goal = min(furthest, board.centre(table.settings["length"]))
        pawns = [index for index, pawn in enumerate(match.pawns) if pawn.space >= goal]
        table.finish([seat for pawn in pawns for seat in roles.seated_members(match, table, pawn)])

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        panels = [verdict.panel(table, self.result)] if self.result else []
        return scene.with_the_board(match, table, NOTHING, panels, _tip(match, table, seat))

    def spectator_question(self, match: Amnesia, table: GameTable) -> SpectatorQuestion | None:
        return _solved(match, self.result) if self.result else None


def guess_is_about(match: Amnesia, pawn: int, long_shot: bool) -> str:
    return f"{match.round}:{pawn}:{long_shot:d}"


def _solved(match: Amnesia, result: Result) -> SpectatorQuestion:
    about = guess_is_about(match, match.pawn_of(result.speaker), result.outcome.long_shot)
    return SpectatorQuestion(about, GUESS, solution="exact" if result.outcome.repeat == "exact" else "changed")


def _tip(match: Amnesia, table: GameTable, seat: int) -> Message:
    for pawn in match.pawns:
        if seat in pawn.members:
            return guide.STANDING_ON.get(board.space_at(pawn.space, table.settings["length"]), guide.VERDICT)
    return guide.VERDICT
