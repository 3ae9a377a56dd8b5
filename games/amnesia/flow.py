"""The order of play: each round is an agenda of phases, and `proceed` works through it."""

from decks.model import LONG_SHOT
from games.amnesia import board, cards, roles, verdict
from games.amnesia.state import Amnesia, Dealing, Hand, Levelling, Offer, Over, Phase, Reading, Reveal, Turn
from games.kit.table import Table, clockwise_from

PRACTICE_ROUNDS = 2


def start(table: Table) -> Amnesia:
    match = Amnesia(roles.first_pawns(table), cards.die_faces(table), Dealing())
    _enter(match, table, Dealing())
    return match


def proceed(match: Amnesia, table: Table) -> None:
    while _finished(match, table):
        phase = match.phase
        if isinstance(phase, Turn) and not match.hand(phase).void:
            _reveal(match, table, phase)
            continue
        if isinstance(phase, Levelling):
            hands = [hand for hand in match.hands if not hand.void]
            match.agenda = [reading for hand in hands for reading in _readings(hand)]
            match.agenda += [Turn(hand.pawn, long_shot=False) for hand in hands]
        if match.agenda:
            _enter(match, table, match.agenda.pop(0))
        elif table.practice and match.round == PRACTICE_ROUNDS:
            furthest = max(pawn.space for pawn in match.pawns)
            table.chat.announce("practice_over", rounds=PRACTICE_ROUNDS)
            _finish(match, table, Over(), furthest)
        else:
            _plan_next_round(match, table)


def awaited(match: Amnesia, table: Table) -> list[int]:
    """Whoever has yet to answer, in the phases where several may at once."""
    match match.phase:
        case Dealing():
            return [hand.speaker for hand in match.hands if not hand.void and hand.card is None]
        case Levelling():
            return [hand.speaker for hand in match.hands if not hand.void and hand.level is None]
        case Reading(done=done) if not roles.read_from_the_screen(table, match.hand(match.phase)):
            verifier = match.hand(match.phase).verifier
            return [] if done or verifier is None else [verifier]
        case Reading(done=done) | Reveal(ready=done):
            return [seat.id for seat in table.players if seat.id not in done and not seat.gone]
        case Offer(pawns=pawns) if match.taker is None:
            return [seat for pawn in pawns for seat in roles.active(match, table, pawn)]
    return []


def _finished(match: Amnesia, table: Table) -> bool:
    phase = match.phase
    if isinstance(phase, Over):
        return False
    if isinstance(phase, Dealing | Levelling):
        for hand in match.hands:
            if hand.card is None or hand.level is None:
                _keep_speaker(match, table, hand)
    if isinstance(phase, Reading | Turn):
        hand = match.hand(phase)
        _replace_the_absent(match, table, hand, phase if isinstance(phase, Turn) else None)
        if hand.void:
            return True
    if isinstance(phase, Turn):
        return _judged(match, table, phase)
    return not awaited(match, table)


def _keep_speaker(match: Amnesia, table: Table, hand: Hand) -> None:
    """A team-mate stands in for a speaker who has gone. With none, the pawn sits the round out at no cost."""
    if not table.roster.is_active(hand.speaker):
        stand_in = roles.on_duty(match, table, hand.pawn)
        if stand_in is None or stand_in in roles.knowers(table, hand):
            hand.void = True
        else:
            hand.speaker = stand_in


def _replace_the_absent(match: Amnesia, table: Table, hand: Hand, turn: Turn | None) -> None:
    if turn is None or (turn.said is None and not turn.gave_up):
        _keep_speaker(match, table, hand)
    if not roles.seated(match, table, hand.pawn):
        hand.void = True
    if not hand.void and hand.verifier is not None and not table.roster.is_active(hand.verifier):
        roles.pass_card(match, table, hand, turn)
    if turn and (thief := roles.pending_thief(turn)) and table.seat(thief) is None:
        turn.thief_gave_up = True


def _judged(match: Amnesia, table: Table, turn: Turn) -> bool:
    if turn.gave_up and not turn.long_shot:
        return True
    if not roles.calls_are_in(match, table, turn):
        return False
    if not table.typed and match.hand(turn).verifier is None and not turn.card_shown:
        turn.card_shown, table.checkpoint = True, None  # There is no going back to before it was turned.
    if table.typed and not roles.judges(match, table, turn):
        accept_findings(table, match.hand(turn), turn)
    judged = turn.exact is not None and (turn.stolen is None or turn.steal_right is not None)
    if not judged and not table.typed and not roles.judges(match, table, turn):
        match.hand(turn).void = True  # Only latecomers are left, and they have not heard it.
        return True
    return judged


def accept_findings(table: Table, hand: Hand, turn: Turn) -> None:
    """Whatever the verifier has not judged is as the server finds it."""
    if turn.exact is None and turn.said is not None:
        turn.exact = cards.is_exact(table, hand, turn.said)
    if turn.steal_right is None and turn.stolen is not None:
        turn.steal_right = cards.is_exact(table, hand, turn.stolen)


def _enter(match: Amnesia, table: Table, phase: Phase) -> None:
    match.phase = phase
    table.clock.next_step()
    if isinstance(phase, Dealing):
        _deal_round(match, table)


def _readings(hand: Hand) -> list[Phase]:
    return [Reading(hand.pawn, hand.long_shot, time) for time in range(1, hand.readings + 1)]


def _plan_next_round(match: Amnesia, table: Table) -> None:
    """A Long Shot is read now, and repeated only after the next deal."""
    taker, match.taker, match.long_shot = match.taker, None, None
    speaker = None if taker is None else roles.on_duty(match, table, taker)
    if taker is None or speaker is None:
        _enter(match, table, Dealing())
        return
    match.long_shot = Hand(taker, speaker, level=1, long_shot=True)
    cards.deal(match, table, match.long_shot, LONG_SHOT)
    first, second = _readings(match.long_shot)
    match.agenda = [second, Dealing()]
    _enter(match, table, first)


def _deal_round(match: Amnesia, table: Table) -> None:
    roles.seat_latecomers(match, table)
    circle = roles.circle(match, table)
    # The last starter may have left, so look for the first pawn from theirs that is still here.
    last = next((pawn for pawn in match.order if pawn in circle), None)
    order = circle if last is None else clockwise_from(circle, last)
    match.order = [*order[1:], order[0]] if match.order[:1] == [last] else order
    match.round += 1
    level = None if table.settings["level"] == "mixed" else int(table.settings["level"])
    speakers = {pawn: roles.on_duty(match, table, pawn) for pawn in match.order}
    match.hands = [Hand(pawn, speaker, level=level) for pawn, speaker in speakers.items() if speaker is not None]
    match.agenda = [Turn(match.long_shot.pawn, long_shot=True)] if match.long_shot else []
    match.agenda.append(Levelling())


def _reveal(match: Amnesia, table: Table, turn: Turn) -> None:
    turn.card_shown = True
    table.save_checkpoint()
    result = verdict.deliver(match, table, turn)
    moved = [match.pawn_of(move.seat) for move in result.moves if move.after != move.before]
    spaces = {pawn: board.space_at(match.pawns[pawn].space, table.settings["length"]) for pawn in moved}
    if "centre" in spaces.values():
        _finish(match, table, Over(result), len(board.track(table.settings["length"])) - 1)
        return
    match.agenda.insert(0, Offer([pawn for pawn, space in spaces.items() if space == "long_shot"]))
    _enter(match, table, Reveal(result))


def _finish(match: Amnesia, table: Table, over: Over, goal: int) -> None:
    _enter(match, table, over)
    pawns = [index for index, pawn in enumerate(match.pawns) if pawn.space >= goal]
    table.finish([seat for pawn in pawns for seat in roles.seated(match, table, pawn)])


def undone(match: Amnesia, later: Amnesia, table: Table) -> None:
    """Once a card has been turned nobody can play against it, so a silence is struck out and the rest judged again."""
    known = {seat for pawn in match.pawns for seat in pawn.members}
    for hand in match.every_hand():
        since = next((other for other in later.every_hand() if other.card == hand.card), hand)
        hand.seen_by += [seat for seat in since.seen_by if seat in known and seat not in hand.seen_by]
    turn = match.phase
    if not isinstance(turn, Turn) or not turn.card_shown:
        return
    hand = match.hand(turn)
    hand.void = turn.gave_up
    turn.exact = turn.steal_right = turn.judge = None
    if turn.thief_gave_up:
        turn.calls, turn.thief_gave_up = [(seat, call) for seat, call in turn.calls if call != "steal"], False
        turn.out_of_time = [role for role in turn.out_of_time if role != "thief"]
    if not any(seat.id == hand.verifier and seat.human for seat in table.players):
        hand.verifier = None  # A bot would only agree with the server again.


def stop(match: Amnesia) -> None:
    match.phase = Over()
