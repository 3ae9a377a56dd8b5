"""Who shares a pawn, and who speaks and who verifies."""

from collections.abc import Collection

from games.amnesia.state import Amnesia, Hand, Pawn
from games.kit.game_table import GameTable, clockwise_from

MOST_PAWNS = 8


def teams(table: GameTable) -> dict[int, int]:
    """Each seat's team, from 1. In the lobby the seats are dealt round the teams in order."""
    if table.settings["teams"] == "no":
        return {}
    if isinstance(table.match, Amnesia):
        return {seat: index + 1 for index, pawn in enumerate(table.match.pawns) for seat in pawn.members}
    return {seat: at % int(table.settings["teams"]) + 1 for at, seat in enumerate(table.seated)}


def first_pawns(table: GameTable) -> list[Pawn]:
    seats = table.players
    count = len(seats) if table.settings["teams"] == "no" else min(len(seats), int(table.settings["teams"]))
    return [Pawn(seats[at::count]) for at in range(count)]


def seat_latecomers(match: Amnesia, table: GameTable) -> None:
    for seat in table.admit_latecomers():
        if table.settings["teams"] == "no" or len(match.pawns) < int(table.settings["teams"]):
            match.pawns.append(Pawn([seat]))
        else:
            min(match.pawns, key=lambda pawn: sum(map(table.is_active, pawn.members))).members.append(seat)


def seated(match: Amnesia, table: GameTable, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if not table.has_left(seat)]


def active(match: Amnesia, table: GameTable, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if table.is_active(seat)]


def circle(match: Amnesia, table: GameTable) -> list[int]:
    """The pawns that still have somebody, in the seats' order."""
    pawns = {seat: index for index, pawn in enumerate(match.pawns) for seat in pawn.members}
    return list(dict.fromkeys(pawns[seat] for seat in table.players))


def on_duty(match: Amnesia, table: GameTable, pawn: int, shift: int = 0) -> int | None:
    """The member whose turn it is this round, passing over any who are away."""
    members = active(match, table, pawn)
    members = [seat for seat in members if table.is_connected(seat)] or members
    return members[(match.round - 1 + shift) % len(members)] if members else None


def to_the_left(match: Amnesia, pawn: int) -> list[int]:
    return [other for other in clockwise_from(match.order, pawn) if other != pawn]


def knowers(table: GameTable, hand: Hand) -> set[int]:
    """Whoever has seen the card, in the seat that they saw it from and in any that they have taken since."""
    seen_by = set(hand.seen_by)
    return seen_by | {seat for seat in table.players if not seen_by.isdisjoint(table.seats_of(seat))}


def appoint_verifier(match: Amnesia, table: GameTable, hand: Hand) -> None:
    """The card goes to its author, or to the left, so long as that leaves somebody to declare."""
    pawns = to_the_left(match, hand.pawn)
    others = [seat for pawn in pawns if (seat := on_duty(match, table, pawn, shift=1)) is not None]
    here = [seat for seat in others if table.is_connected(seat)]
    if table.typed:
        wanted = len(here) >= 2 and table.settings["verifier"] == "player"
    else:
        wanted = sum(len(active(match, table, pawn)) for pawn in pawns) >= 2
    if hand.author is not None:
        hand.seen_by.append(hand.author)
    if hand.author is not None and table.is_connected(hand.author):
        hand.verifier = hand.author
    elif wanted:
        hand.verifier = next(iter(here or others), None)
    if hand.verifier is not None and hand.verifier not in hand.seen_by:
        hand.seen_by.append(hand.verifier)


def replace_speaker_if_gone(match: Amnesia, table: GameTable, hand: Hand) -> None:
    """A team-mate stands in for a speaker who has gone. With none, the pawn misses the round at no cost."""
    if table.is_active(hand.speaker):
        return
    stand_in = on_duty(match, table, hand.pawn)
    if stand_in is None or stand_in in knowers(table, hand):
        hand.void = True
    else:
        hand.speaker = stand_in


def replace_gone_speakers_before_the_readings(match: Amnesia, table: GameTable) -> None:
    for hand in match.hands:
        if hand.card is None or hand.level is None:
            replace_speaker_if_gone(match, table, hand)


def verifier_is_gone(table: GameTable, hand: Hand) -> bool:
    return not hand.void and hand.verifier is not None and not table.is_active(hand.verifier)


def pass_card(match: Amnesia, table: GameTable, hand: Hand, staked: Collection[int]) -> None:
    """The verifier can't go on. The server takes over, or in spoken play a player. `staked` pawns have made a call."""
    hand.verifier = None
    if table.typed:
        return
    already_out = {match.pawn_of(seat) for seat in knowers(table, hand)}
    # Best first: connected, already out of this turn, with no call at stake, and nearest.
    candidates = [
        (not table.is_connected(seat), pawn not in already_out, pawn in staked, place, seat)
        for place, pawn in enumerate(to_the_left(match, hand.pawn))
        for seat in active(match, table, pawn)
        if seat not in hand.seen_by
    ]
    if not candidates:
        hand.void = True
        return
    hand.verifier = min(candidates)[-1]
    hand.seen_by.append(hand.verifier)
