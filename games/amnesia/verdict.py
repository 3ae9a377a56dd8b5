"""Turning the card over: who moves, what is remembered for the awards, and how it is shown."""

from games.amnesia import board, cards, roles, scoring, wording
from games.amnesia.panels import CardVerdict, Declaration
from games.amnesia.state import Amnesia, BestBluff, Outcome, PawnMove, Result, Role
from games.kit.game_table import GameTable
from games.kit.records import Fact, Highlight
from games.protocol.panels import Move, Piece
from words.message import Message, listing, msg, verbatim


def move_pawns(match: Amnesia, table: GameTable, result: Result) -> None:
    """The moves are added to the result."""
    callers = {call: seat for seat, call in result.calls}
    seats = {"speaker": result.speaker, "challenger": callers.get("challenge"), "thief": callers.get("steal")}
    for role, score in scoring.scores(result.outcome).items():
        seat = seats[role]
        if seat is None or not roles.seated_members(match, table, match.pawn_of(seat)):
            continue
        pawn = match.pawns[match.pawn_of(seat)]
        before = pawn.space
        points = sum(part.points for part in _points_with_bonuses(table, result.outcome, role, before))
        pawn.space = max(board.BOTTOM, before + points)
        result.moves.append(PawnMove(seat, role, before, pawn.space))
        if role != "speaker" and score.points > 0:
            match.record(seat).catches += 1
    _record_for_the_awards(match, result, cards.language(table, result.author))


def panel(table: GameTable, result: Result) -> CardVerdict:
    outcome = result.outcome
    language = cards.language(table, result.author)
    return CardVerdict(
        speaker=table.name(result.speaker),
        headline=scoring.headline(outcome),
        moves=tuple(_explained(table, outcome, move) for move in result.moves),
        card=result.card,
        exact=outcome.repeat == "exact",
        blank=outcome.repeat == "nothing",
        reference=result.reference,
        author=None if result.author is None else table.name(result.author),
        said=pieces(result.card, result.said, language),
        calls=calls(table, result.calls),
        thief=next((table.name(seat) for seat, call in result.calls if call == "steal"), None),
        stolen=pieces(result.card, result.stolen, language),
        long_shot=outcome.long_shot,
        overruled=tuple(_overruling(table, result, what) for what in result.overruled),
    )


def pieces(card: str, given: str | None, language: str | None = None) -> tuple[Piece, ...]:
    return wording.compare(card, given, language) if given else ()


def calls(table: GameTable, made: list[tuple[int, str]]) -> tuple[Declaration, ...]:
    return tuple(Declaration(table.name(seat), call) for seat, call in made)


def _overruling(table: GameTable, result: Result, what: str) -> Message:
    if what == "repeat" and result.outcome.repeat == "exact":
        words = msg("{name} overruled the server: the repeat counts as exact.")
    elif what == "repeat":
        words = msg("{name} overruled the server: the repeat counts as changed.")
    elif result.outcome.steal == "right":
        words = msg("{name} overruled the server: the steal counts as exact.")
    else:
        words = msg("{name} overruled the server: the steal counts as changed.")
    return words.filled(name=msg("The verifier") if result.judge is None else table.name(result.judge))


def _points_with_bonuses(table: GameTable, outcome: Outcome, role: Role, before: int) -> list[scoring.Points]:
    standing_on = board.space_at(before, table.settings["length"])
    return scoring.with_bonuses(scoring.scores(outcome)[role], outcome, standing_on)


def _explained(table: GameTable, outcome: Outcome, move: PawnMove) -> Move:
    parts = _points_with_bonuses(table, outcome, move.role, move.before)
    spaces_moved = move.after - move.before
    reasons = listing((part.reason.filled(points=_signed(part.points)) for part in parts), "commas")
    if spaces_moved == sum(part.points for part in parts):
        why = verbatim(reasons)
    else:
        why = msg("{reasons}, but {bottom} is the lowest space", reasons=reasons, bottom=board.BOTTOM)
    return Move(table.name(move.seat), spaces_moved, why, move.before, move.after)


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def _record_for_the_awards(match: Amnesia, result: Result, language: str | None) -> None:
    record = match.record(result.speaker)
    outcome = result.outcome
    bluffed = outcome.repeat == "bluff" and not outcome.long_shot
    bluff_scored = bluffed and scoring.scores(outcome)["speaker"].points > 0
    record.turns += 1
    if bluffed:
        record.bluffs += 1
        what = Fact("bluff_of", {"text": result.said}) if result.said else Fact("bluff_on", {"text": result.card})
        match.highlights.append(Highlight(result.speaker, what))
    if outcome.repeat == "exact":
        record.exact += 1
    elif bluff_scored:
        record.unnoticed += 1
        _update_best_bluff(match, result, language)
    else:
        record.forgot += 1


def _update_best_bluff(match: Amnesia, result: Result, language: str | None) -> None:
    """The best bluff is the one that changed the most words and fooled the most people."""
    changed_words = sum(not piece.same for piece in pieces(result.card, result.said, language))
    merit = (1 + changed_words) * (1 + len(result.calls))
    if match.best_bluff is None or merit > match.best_bluff.merit:
        match.best_bluff = BestBluff(merit, result)
