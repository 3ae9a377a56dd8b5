"""What one seat may see of a game of Amnesia."""

from games.amnesia import board, flow, guide, roles, verdict, wording
from games.amnesia import panels as shown
from games.amnesia.state import Amnesia, Dealing, Hand, Levelling, Offer, Over, Reading, Reveal, Turn
from games.kit.game import Scene, waiting_for
from games.kit.table import Table
from games.protocol.frames import Option, Panel, Prompt

_RIDDLE = Prompt(
    "guess", "Guess along: was that exact?", options=(Option("exact", "Exact"), Option("changed", "A bluff"))
)


def scene(match: Amnesia, table: Table, seat: int) -> Scene:
    panels: list[Panel] = [_board(match, table)]
    headline = waiting_for(table, flow.awaited(match, table))
    match match.phase:
        case Dealing():
            panels.append(_deal(match, table))
            tip = guide.LONG_SHOT_DEAL if match.long_shot else guide.DEAL
        case Levelling():
            panels.append(_deal(match, table))
            tip = guide.LEVEL
        case Reading() as reading:
            headline = _reading_headline(match, table, reading)
            panels += _reading_panels(match, table, reading, seat)
            tip = guide.LONG_SHOT if reading.long_shot else guide.READING
        case Turn() as turn:
            headline = _turn_headline(match, table, turn)
            panels += _turn_panels(match, table, turn, seat)
            tip = _turn_tip(match, table, turn, seat)
        case Offer():
            headline = f"{headline[:-1]} to take or leave a Long Shot."
            tip = guide.LONG_SHOT
        case Reveal(verdict=last) | Over(verdict=last):
            panels += [last] if last else []
            mine = (
                board.space_at(pawn.space, table.settings["length"]) for pawn in match.pawns if seat in pawn.members
            )
            tip = guide.STANDING_ON.get(next(mine, "plain"), guide.VERDICT)
    of_rounds = f" of {flow.PRACTICE_ROUNDS}" if table.practice else ""
    return Scene(f"round {match.round}{of_rounds}", headline, tip, panels)


def _board(match: Amnesia, table: Table) -> shown.Board:
    pawns = (
        shown.PawnView(tuple(map(table.name, roles.seated(match, table, pawn))), match.pawns[pawn].space)
        for pawn in roles.circle(match, table)
    )
    return shown.Board(board.track(table.settings["length"]), tuple(pawns))


def _deal(match: Amnesia, table: Table) -> shown.Deal:
    mixed = table.settings["level"] == "mixed"
    return shown.Deal(
        tuple(
            shown.Roll(table.name(hand.speaker), hand.face, hand.category, hand.level if mixed else None)
            for hand in match.hands
            if not hand.void
        )
    )


def _reading_headline(match: Amnesia, table: Table, reading: Reading) -> str:
    hand = match.hand(reading)
    what = f"{table.name(hand.speaker)}'s {'Long Shot' if hand.long_shot else 'phrase'}"
    again = ", once more" if reading.time > 1 else ""
    if table.typed or hand.verifier is None:
        return f"That was {what}. Hold on to it."
    return f"Listen: {table.name(hand.verifier)} reads {what}{again}."


def _reading_panels(match: Amnesia, table: Table, reading: Reading, seat: int) -> list[Panel]:
    hand = match.hand(reading)
    panels: list[Panel] = [] if hand.long_shot else [_deal(match, table)]
    if hand.card is None:
        return panels
    if table.typed and seat not in reading.done and not table.paused:
        chunks, seconds = wording.reading(hand.text)
        name = table.name(hand.speaker)
        panels.append(shown.Phrase(seconds, chunks, name, hand.text, reading.time, hand.readings, hand.long_shot))
    elif not table.typed and seat == hand.verifier:
        panels.append(_private_card(table, hand, None))
    return panels


def _turn_headline(match: Amnesia, table: Table, turn: Turn) -> str:
    hand = match.hand(turn)
    if turn.said is None:
        return f"{table.name(hand.speaker)} is trying to remember."
    if (pawn := roles.declarer(match, table, turn)) is not None:
        return f"{waiting_for(table, roles.active(match, table, pawn))[:-1]} to call it."
    if (thief := roles.pending_thief(turn)) is not None:
        return f"{table.name(thief)} is stealing it!"
    return f"{'The server' if hand.verifier is None else table.name(hand.verifier)} is checking the card."


def _turn_panels(match: Amnesia, table: Table, turn: Turn, seat: int) -> list[Panel]:
    hand = match.hand(turn)
    calls = verdict.calls(table, turn)
    if (pawn := roles.declarer(match, table, turn)) is not None:
        calls += (shown.Call(" & ".join(map(table.name, roles.active(match, table, pawn))), None),)
    thief = turn.caller("steal")
    public = shown.Turn(
        speaker=table.name(hand.speaker),
        verifier=None if hand.verifier is None else table.name(hand.verifier),
        said=turn.said or None,
        given=turn.said is not None,
        category=hand.category or "",
        long_shot=hand.long_shot,
        calls=calls,
        thief=None if thief is None else table.name(thief),
        stolen=turn.stolen or None,
    )
    return [public, _private_card(table, hand, turn)] if seat == hand.verifier else [public]


def _private_card(table: Table, hand: Hand, turn: Turn | None) -> shown.Verifier:
    assert hand.card is not None
    said, stolen = (verdict.pieces(hand, turn.said), verdict.pieces(hand, turn.stolen)) if turn else ((), ())
    return shown.Verifier(table.name(hand.speaker), hand.text, hand.card.reference, said, stolen)


def _turn_tip(match: Amnesia, table: Table, turn: Turn, seat: int) -> str:
    hand = match.hand(turn)
    if seat == hand.verifier:
        return guide.VERIFY_TYPED if table.typed else guide.VERIFY_SPOKEN
    if turn.long_shot:
        return guide.LONG_SHOT
    if seat == hand.speaker:
        return guide.RECALL if turn.said is None else guide.SPOKEN_FOR
    return guide.STEAL if seat == roles.pending_thief(turn) else guide.DECLARE


def riddle(match: Amnesia, table: Table) -> Prompt | None:
    return _RIDDLE if isinstance(match.phase, Turn) and match.phase.said is not None else None


def solution(match: Amnesia) -> str | None:
    if isinstance(match.phase, Reveal | Over) and match.phase.verdict:
        return "exact" if match.phase.verdict.exact else "changed"
    return None


def muted(match: Amnesia, seat: int) -> bool:
    return isinstance(match.phase, Turn) and match.hand(match.phase).verifier == seat
