"""The panels that several phases show."""

from collections.abc import Sequence

from games.amnesia import board, cards, roles, verdict
from games.amnesia.panels import Board, Deal, PawnView, Roll, Verifier
from games.amnesia.state import PRACTICE_ROUNDS, Amnesia, Hand
from games.kit.game_table import GameTable
from games.kit.phase import Scene
from games.protocol.frames import Panel
from words.message import Message, Text, msg


def with_the_board(match: Amnesia, table: GameTable, headline: Message, panels: Sequence[Panel], tip: Message) -> Scene:
    if table.practice:
        round_name = msg("round {round} of {rounds}", round=match.round, rounds=PRACTICE_ROUNDS)
    else:
        round_name = msg("round {round}", round=match.round)
    return Scene(headline, [_board(match, table), *panels], round_name, tip)


def _board(match: Amnesia, table: GameTable) -> Board:
    pawns = []
    for pawn in roles.pawns_in_seat_order(match, table):
        names = tuple(map(table.name, roles.seated_members(match, table, pawn)))
        pawns.append(PawnView(names, match.pawns[pawn].space))
    return Board(board.track(table.settings["length"]), tuple(pawns), match.round)


def deal(match: Amnesia, table: GameTable) -> Deal:
    mixed = table.settings["level"] == "mixed"
    rolls = (
        Roll(table.name(hand.speaker), hand.face, category(hand), hand.level if mixed else None)
        for hand in match.hands
        if not hand.void
    )
    return Deal(tuple(rolls))


def category(hand: Hand) -> Text | None:
    if hand.long_shot:
        return msg("Long Shot")
    return hand.category if hand.author is None else msg("From the room")


def verifiers_card(table: GameTable, hand: Hand, said: str | None = None, stolen: str | None = None) -> Verifier:
    assert hand.card is not None
    language = cards.language(table, hand.author)
    return Verifier(
        seat=table.name(hand.speaker),
        text=hand.text,
        reference=hand.card.reference,
        said=verdict.pieces(hand.text, said, language),
        stolen=verdict.pieces(hand.text, stolen, language),
    )
