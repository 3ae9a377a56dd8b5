"""A round begins: each pawn's speaker rolls for a category, or picks one, and is dealt a card."""

from msgspec.structs import replace

from games.amnesia import board, cards, guide, roles, scene
from games.amnesia.phases.levels import ChoosingLevels
from games.amnesia.phases.turn import Turn
from games.amnesia.state import Amnesia, Hand
from games.kit.asks import Ask, timer, waiting_for
from games.kit.game_table import GameTable, clockwise_from
from games.kit.phase import Phase, Scene
from games.protocol.frames import Option, Prompt
from games.protocol.requests import Value
from words.message import msg

_ROLL = Prompt("roll", msg("Roll for your category."), options=(Option("roll", msg("Roll the die")),))
# The first reading follows the last of these rolls, so it waits longer for those who are still finding their way.
_FIRST_ROLL = replace(_ROLL, text=msg("Roll when you are ready: each phrase is shown only once."))
_SECONDS, _SECONDS_TO_GET_READY = 25, 90


class Dealing(Phase[Amnesia], tag="dealing"):
    def begin(self, match: Amnesia, table: GameTable) -> None:
        roles.seat_latecomers(match, table)
        match.order = _next_order(match, table)
        match.round += 1
        level = None if table.settings["level"] == "mixed" else int(table.settings["level"])
        speakers = {pawn: roles.member_for_round(match, table, pawn) for pawn in match.order}
        match.hands = [Hand(pawn, speaker, level=level) for pawn, speaker in speakers.items() if speaker is not None]
        # A Long Shot that was read before this deal is repeated straight after it.
        match.agenda = [Turn(match.long_shot.pawn, long_shot=True)] if match.long_shot else []
        match.agenda.append(ChoosingLevels())

    def awaited(self, match: Amnesia, table: GameTable) -> list[int]:
        return [hand.speaker for hand in match.hands if not hand.void and hand.card is None]

    def ask(self, match: Amnesia, table: GameTable, seat: int) -> Ask:
        if board.space_at(match.space_of(seat), table.settings["length"]) == "choice":
            options = tuple(Option(name, name) for name in dict.fromkeys(match.faces))
            prompt = Prompt("category", msg("YOUR CHOICE: pick your category."), options=options)
            return Ask(prompt, timer(table, "deal", _SECONDS))
        if match.round == 1 and table.typed:
            return Ask(_FIRST_ROLL, timer(table, "deal", _SECONDS_TO_GET_READY))
        return Ask(_ROLL, timer(table, "deal", _SECONDS))

    def answer(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        if prompt.id == "roll":
            cards.roll(match, table, match.hand_of(seat))
        else:
            cards.deal(match, table, match.hand_of(seat), str(value))

    def timeout(self, match: Amnesia, table: GameTable, seat: int, prompt: Prompt) -> None:
        cards.roll(match, table, match.hand_of(seat))

    def update(self, match: Amnesia, table: GameTable) -> None:
        roles.replace_gone_speakers_before_the_readings(match, table)

    def scene(self, match: Amnesia, table: GameTable, seat: int) -> Scene:
        headline = waiting_for(table, self.awaited(match, table), seat)
        tip = guide.LONG_SHOT_DEAL if match.long_shot else guide.DEAL
        if match.round == 1:
            tip = guide.HOOK
        return scene.with_the_board(match, table, headline, [scene.deal(match, table)], tip)


def _next_order(match: Amnesia, table: GameTable) -> list[int]:
    """The pawns, clockwise from the one after the last round's starter."""
    in_seat_order = roles.pawns_in_seat_order(match, table)
    still_here = [pawn for pawn in match.order if pawn in in_seat_order]
    if not still_here:
        return in_seat_order
    order = clockwise_from(in_seat_order, still_here[0])
    starter_has_left = still_here[0] != match.order[0]
    return order if starter_has_left else [*order[1:], order[0]]
