"""Who shares a pawn, and who speaks, verifies and declares."""

from games.amnesia.state import Amnesia, Hand, Pawn, Turn
from games.kit.table import Table, clockwise_from

MOST_PAWNS = 8


def teams(table: Table) -> dict[int, int]:
    """Each seat's team, from 1. In the lobby the seats are dealt round the teams in order."""
    if table.settings["teams"] == "no":
        return {}
    if isinstance(table.match, Amnesia):
        return {seat: index + 1 for index, pawn in enumerate(table.match.pawns) for seat in pawn.members}
    return {seat.id: at % int(table.settings["teams"]) + 1 for at, seat in enumerate(table.seats)}


def first_pawns(table: Table) -> list[Pawn]:
    seats = [seat.id for seat in table.players]
    count = len(seats) if table.settings["teams"] == "no" else min(len(seats), int(table.settings["teams"]))
    return [Pawn(seats[at::count]) for at in range(count)]


def seat_latecomers(match: Amnesia, table: Table) -> None:
    for seat in table.roster.admit_latecomers():
        if table.settings["teams"] == "no" or len(match.pawns) < int(table.settings["teams"]):
            match.pawns.append(Pawn([seat]))
        else:
            min(match.pawns, key=lambda pawn: sum(map(table.roster.is_active, pawn.members))).members.append(seat)


def seated(match: Amnesia, table: Table, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if table.seat(seat)]


def active(match: Amnesia, table: Table, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if table.roster.is_active(seat)]


def circle(match: Amnesia, table: Table) -> list[int]:
    """The pawns that still have somebody, in the seats' order."""
    pawns = {seat: index for index, pawn in enumerate(match.pawns) for seat in pawn.members}
    return list(dict.fromkeys(pawns[seat.id] for seat in table.players))


def on_duty(match: Amnesia, table: Table, pawn: int, shift: int = 0) -> int | None:
    """The member whose turn it is this round, passing over any who are away."""
    members = active(match, table, pawn)
    members = [seat for seat in members if table.roster.is_connected(seat)] or members
    return members[(match.round - 1 + shift) % len(members)] if members else None


def to_the_left(match: Amnesia, pawn: int) -> list[int]:
    return [other for other in clockwise_from(match.order, pawn) if other != pawn]


def knowers(table: Table, hand: Hand) -> set[int]:
    """Whoever has seen the card, in the seat that they saw it from and in any that they have taken since."""
    seen_by = set(hand.seen_by)
    return seen_by | {seat.id for seat in table.players if not seen_by.isdisjoint(seat.earlier_seats)}


def appoint_verifier(match: Amnesia, table: Table, hand: Hand) -> None:
    """The card goes to its author, or to the left, so long as that leaves somebody to declare."""
    pawns = to_the_left(match, hand.pawn)
    others = [seat for pawn in pawns if (seat := on_duty(match, table, pawn, shift=1)) is not None]
    here = [seat for seat in others if table.roster.is_connected(seat)]
    if table.typed:
        wanted = len(here) >= 2 and table.settings["verifier"] == "player"
    else:
        wanted = sum(len(active(match, table, pawn)) for pawn in pawns) >= 2
    if hand.author is not None:
        hand.seen_by.append(hand.author)
    if hand.author is not None and table.roster.is_connected(hand.author):
        hand.verifier = hand.author
    elif wanted:
        hand.verifier = next(iter(here or others), None)
    if hand.verifier is not None and hand.verifier not in hand.seen_by:
        hand.seen_by.append(hand.verifier)


def read_from_the_screen(table: Table, hand: Hand) -> bool:
    return table.typed or hand.verifier is None


def pass_card(match: Amnesia, table: Table, hand: Hand, turn: Turn | None) -> None:
    """The verifier can't go on. The server takes over, or in spoken play whoever has least at stake."""
    hand.verifier = None
    if table.typed:
        return
    staked = {match.pawn_of(seat) for seat, call in turn.calls if call != "pass"} if turn else set()
    barred = {match.pawn_of(seat) for seat in knowers(table, hand)}
    # Best first: connected, already out of this turn, with no call at stake, and nearest.
    candidates = [
        (not table.roster.is_connected(seat), pawn not in barred, pawn in staked, place, seat)
        for place, pawn in enumerate(to_the_left(match, hand.pawn))
        for seat in active(match, table, pawn)
        if seat not in hand.seen_by
    ]
    if not candidates:
        hand.void = True
        return
    hand.verifier = min(candidates)[-1]
    hand.seen_by.append(hand.verifier)
    if turn:
        _withdraw_calls(match, hand, turn)


def _withdraw_calls(match: Amnesia, hand: Hand, turn: Turn) -> None:
    """Take back, at no cost, the calls of those who have since been given the card."""
    barred = {match.pawn_of(seat) for seat in hand.seen_by}
    turn.calls = [(seat, call) for seat, call in turn.calls if match.pawn_of(seat) not in barred]
    if turn.caller("steal") is None:
        turn.stolen, turn.thief_gave_up, turn.steal_right = None, False, None


def declarers(match: Amnesia, table: Table, turn: Turn) -> list[int]:
    """Those who may pass, challenge or steal for the next pawn, once the speaker has finished."""
    if turn.card_shown or turn.caller("steal") is not None:
        return []
    knowing = knowers(table, match.hand(turn))
    # With two teams aloud there would be nobody left to declare, so the verifier's team-mates do.
    sitting_out = knowing if table.typed or len(match.order) > 2 else set()
    out = {match.pawn_of(seat) for seat in (*sitting_out, *(seat for seat, _ in turn.calls))}
    for pawn in to_the_left(match, turn.pawn):
        if pawn not in out and (seats := [seat for seat in active(match, table, pawn) if seat not in knowing]):
            return seats
    return []


def judges(match: Amnesia, table: Table, turn: Turn) -> list[int]:
    """The verifier. With none, the server judges typed words, and otherwise the table does once the card is turned."""
    verifier = match.hand(turn).verifier
    if verifier is not None:
        return [verifier]
    return [seat.id for seat in table.players if seat.human and not seat.gone] if turn.card_shown else []


def pending_thief(turn: Turn) -> int | None:
    return turn.caller("steal") if turn.stolen is None and not turn.thief_gave_up else None


def calls_are_in(match: Amnesia, table: Table, turn: Turn) -> bool:
    return turn.said is not None and not declarers(match, table, turn) and pending_thief(turn) is None
