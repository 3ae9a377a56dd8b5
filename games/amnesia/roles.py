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
    team_count = int(table.settings["teams"])
    return {seat: index % team_count + 1 for index, seat in enumerate(table.seated)}


def first_pawns(table: GameTable) -> list[Pawn]:
    seats = table.players
    count = len(seats) if table.settings["teams"] == "no" else min(len(seats), int(table.settings["teams"]))
    return [Pawn(seats[first::count]) for first in range(count)]


def seat_latecomers(match: Amnesia, table: GameTable) -> None:
    for seat in table.admit_latecomers():
        if table.settings["teams"] == "no" or len(match.pawns) < int(table.settings["teams"]):
            match.pawns.append(Pawn([seat]))
        else:
            smallest_team = min(match.pawns, key=lambda pawn: sum(map(table.is_active, pawn.members)))
            smallest_team.members.append(seat)


def seated_members(match: Amnesia, table: GameTable, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if not table.has_left(seat)]


def active_members(match: Amnesia, table: GameTable, pawn: int) -> list[int]:
    return [seat for seat in match.pawns[pawn].members if table.is_active(seat)]


def pawns_in_seat_order(match: Amnesia, table: GameTable) -> list[int]:
    """The pawns that still have somebody, in the seats' order."""
    pawns = {seat: index for index, pawn in enumerate(match.pawns) for seat in pawn.members}
    return list(dict.fromkeys(pawns[seat] for seat in table.players))


def member_for_round(match: Amnesia, table: GameTable, pawn: int, shift: int = 0) -> int | None:
    """The member whose turn it is this round, or `shift` rounds later. Connected members are preferred."""
    members = active_members(match, table, pawn)
    connected = [seat for seat in members if table.is_connected(seat)]
    candidates = connected or members
    if not candidates:
        return None
    return candidates[(match.round - 1 + shift) % len(candidates)]


def other_pawns_clockwise(match: Amnesia, pawn: int) -> list[int]:
    return [other for other in clockwise_from(match.order, pawn) if other != pawn]


def who_has_seen(table: GameTable, hand: Hand) -> set[int]:
    """Whoever has seen the card, in the seat that they saw it from and in any that they have taken since."""
    seen_by = set(hand.seen_by)
    return seen_by | {seat for seat in table.players if not seen_by.isdisjoint(table.seats_of(seat))}


def appoint_verifier(match: Amnesia, table: GameTable, hand: Hand) -> None:
    """The verifier is the card's author, or else the player on the left, if that leaves somebody to make a call."""
    other_pawns = other_pawns_clockwise(match, hand.pawn)
    one_from_each_pawn = [member_for_round(match, table, pawn, shift=1) for pawn in other_pawns]
    candidates = [seat for seat in one_from_each_pawn if seat is not None]
    if not table.typed:  # A team-mate reads for somebody who can't.
        team_mates = [seat for pawn in other_pawns for seat in active_members(match, table, pawn)]
        candidates = list(filter(table.reads, dict.fromkeys([*candidates, *team_mates])))
    connected = [seat for seat in candidates if table.is_connected(seat)]
    if table.typed:
        player_verifies = len(connected) >= 2 and table.settings["verifier"] == "player"
    else:
        player_verifies = sum(len(active_members(match, table, pawn)) for pawn in other_pawns) >= 2
    if hand.author is not None:
        hand.seen_by.append(hand.author)
    if hand.author is not None and table.is_connected(hand.author):
        hand.verifier = hand.author
    elif player_verifies:
        preferred = connected or candidates
        hand.verifier = preferred[0] if preferred else None
    if hand.verifier is not None and hand.verifier not in hand.seen_by:
        hand.seen_by.append(hand.verifier)


def replace_speaker_if_gone(match: Amnesia, table: GameTable, hand: Hand) -> None:
    """A team-mate stands in for a speaker who has gone. With none, the pawn misses the round at no cost."""
    if table.is_active(hand.speaker):
        return
    stand_in = member_for_round(match, table, hand.pawn)
    if stand_in is None or stand_in in who_has_seen(table, hand):
        hand.void = True
    else:
        hand.speaker = stand_in


def replace_gone_speakers_before_the_readings(match: Amnesia, table: GameTable) -> None:
    for hand in match.hands:
        if hand.card is None or hand.level is None:
            replace_speaker_if_gone(match, table, hand)


def verifier_is_gone(table: GameTable, hand: Hand) -> bool:
    return not hand.void and hand.verifier is not None and not table.is_active(hand.verifier)


def replace_verifier(match: Amnesia, table: GameTable, hand: Hand, have_called: Collection[int]) -> None:
    """The verifier can't go on. In typed play the server takes over, and in spoken play another player does.

    Nobody is given a card on which their pawn has called. If that leaves nobody, the card is turned over for all.
    """
    hand.verifier = None
    if table.typed:
        return
    already_out = {match.pawn_of(seat) for seat in who_has_seen(table, hand)}
    # The best is connected, can't make a call in this turn anyway, and sits nearest.
    candidates = [
        (not table.is_connected(seat), pawn not in already_out, place, seat)
        for place, pawn in enumerate(other_pawns_clockwise(match, hand.pawn))
        for seat in active_members(match, table, pawn)
        if seat not in hand.seen_by and pawn not in have_called and table.reads(seat)
    ]
    if candidates:
        hand.verifier = min(candidates)[-1]
        hand.seen_by.append(hand.verifier)
    elif not have_called:
        hand.void = True
