"""Turning the card over: who moves, why, and what is remembered for the awards."""

from games.amnesia import board, scoring, wording
from games.amnesia.panels import Call, CardVerdict, Piece
from games.amnesia.scoring import Outcome, Role
from games.amnesia.state import Amnesia, BestBluff, Hand, Turn
from games.kit.table import Table
from games.protocol.panels import Move


def deliver(match: Amnesia, table: Table, turn: Turn) -> tuple[CardVerdict, list[int]]:
    """Move the pawns. Gives the verdict, and the pawns that moved."""
    hand = match.hand(turn)
    assert hand.card is not None
    outcome = _outcome(table, hand, turn)
    thief = turn.caller("steal")
    seats: dict[Role, int | None] = {
        "speaker": hand.speaker,
        "challenger": turn.caller("challenge"),
        "thief": thief,
    }
    moves: dict[int, Move] = {}
    for role, score in scoring.scores(outcome).items():
        seat = seats[role]
        if seat is not None and any(map(table.seat, match.pawns[match.pawn_of(seat)].members)):
            moves[match.pawn_of(seat)] = _move(match, table, seat, score, outcome)
            match.record(seat).catches += role != "speaker" and score.points > 0
    verdict = CardVerdict(
        speaker=table.name(hand.speaker),
        headline=scoring.headline(outcome),
        moves=tuple(moves.values()),
        card=hand.text,
        exact=outcome.repeat == "exact",
        blank=outcome.repeat == "nothing",
        reference=hand.card.reference,
        author=None if hand.author is None else table.name(hand.author),
        said=pieces(hand, turn.said),
        calls=calls(table, turn),
        thief=None if thief is None else table.name(thief),
        stolen=pieces(hand, turn.stolen),
        long_shot=hand.long_shot,
    )
    _remember(match, hand, outcome, verdict)
    return verdict, [pawn for pawn, move in moves.items() if move.by]


def pieces(hand: Hand, given: str | None) -> tuple[Piece, ...]:
    return wording.compare(hand.text, given) if given else ()


def calls(table: Table, turn: Turn) -> tuple[Call, ...]:
    return tuple(Call(table.name(seat), call) for seat, call in turn.calls)


def _outcome(table: Table, hand: Hand, turn: Turn) -> Outcome:
    return Outcome(
        repeat="nothing" if turn.gave_up else "exact" if turn.exact else "bluff",
        challenged=turn.caller("challenge") is not None,
        steal=None if turn.caller("steal") is None else "right" if turn.steal_right else "wrong",
        long_shot=hand.long_shot,
        harder=table.settings["level"] == "mixed" and hand.level == 2,
    )


def _move(match: Amnesia, table: Table, seat: int, score: scoring.Score, outcome: Outcome) -> Move:
    pawn = match.pawns[match.pawn_of(seat)]
    before = pawn.space
    by, why = scoring.total(score, outcome, board.space_at(before, table.settings["length"]))
    pawn.space = max(board.BOTTOM, before + by)
    if pawn.space != before + by:
        why += f", but {board.BOTTOM} is the bottom"
    return Move(table.name(seat), pawn.space - before, why, before, pawn.space)


def _remember(match: Amnesia, hand: Hand, outcome: Outcome, verdict: CardVerdict) -> None:
    record = match.record(hand.speaker)
    bluffed = outcome.repeat == "bluff" and not outcome.long_shot
    scored = bluffed and scoring.scores(outcome)["speaker"].points > 0
    record.turns += 1
    record.exact += outcome.repeat == "exact"
    record.bluffs += bluffed
    record.unnoticed += scored
    record.forgot += outcome.repeat != "exact" and not scored
    # The boldest bluff is the one that changed most and got past the most people.
    merit = (1 + sum(not piece.same for piece in verdict.said)) * (1 + len(verdict.calls))
    if scored and (match.best_bluff is None or merit > match.best_bluff.merit):
        match.best_bluff = BestBluff(merit, verdict)
