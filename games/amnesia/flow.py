"""How a game starts, what comes between its rounds, and what an undo does."""

from decks.model import LONG_SHOT
from games.amnesia import cards, roles
from games.amnesia.phases.deal import Dealing
from games.amnesia.phases.levels import ChoosingLevels
from games.amnesia.phases.offer import Offer
from games.amnesia.phases.reading import Reading, readings_of
from games.amnesia.phases.reveal import Over, Reveal
from games.amnesia.phases.turn import Turn
from games.amnesia.state import PRACTICE_ROUNDS, Amnesia, Hand
from games.kit.game_table import GameTable
from games.kit.phase import Phase

PHASES = (Dealing, ChoosingLevels, Reading, Turn, Reveal, Offer, Over)


def start(table: GameTable) -> Amnesia:
    return Amnesia(roles.first_pawns(table), cards.die_faces(table))


def what_next(match: Amnesia, table: GameTable) -> Phase[Amnesia]:
    """The next round's deal. If a Long Shot has been taken, it is read first."""
    if table.practice and match.round == PRACTICE_ROUNDS:
        table.announce("practice_over", rounds=PRACTICE_ROUNDS)
        return Over()
    taker = match.taker
    match.taker = match.long_shot = None
    speaker = None if taker is None else roles.member_for_round(match, table, taker)
    if taker is None or speaker is None:
        return Dealing()
    match.long_shot = Hand(taker, speaker, level=1, long_shot=True)
    cards.deal(match, table, match.long_shot, LONG_SHOT)
    first, second = readings_of(match.long_shot)
    match.agenda = [second, Dealing()]
    return first


def stop(match: Amnesia) -> Over:
    return Over()


def undone(match: Amnesia, later: Amnesia, table: GameTable) -> None:
    """An undo can't make anybody forget a card that they have seen."""
    playing = {seat for pawn in match.pawns for seat in pawn.members}
    for hand in match.every_hand():
        later_hand = next((other for other in later.every_hand() if other.card == hand.card), hand)
        hand.seen_by += [seat for seat in later_hand.seen_by if seat in playing and seat not in hand.seen_by]
    if isinstance(match.phase, Turn) and match.phase.card_shown:
        _judge_again(match.phase, match.phase.hand(match), table)


def _judge_again(turn: Turn, hand: Hand, table: GameTable) -> None:
    """Everyone has seen the card, so nobody can try its words again.

    If the speaker gave no words, the turn does not count. If a thief gave none, the steal does not.
    """
    hand.void = turn.gave_up
    turn.exact = turn.steal_right = turn.judge = None
    if turn.thief_gave_up:
        turn.forget_the_steal()
        turn.calls = [(seat, call) for seat, call in turn.calls if call != "steal"]
        turn.out_of_time = [role for role in turn.out_of_time if role != "thief"]
    if hand.verifier not in table.players or table.is_bot(hand.verifier):
        hand.verifier = None  # A bot would only agree with the server again.
