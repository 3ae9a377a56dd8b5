"""What a reading and a turn share."""

from games.amnesia.state import Amnesia, Hand
from games.kit.phase import Phase


class CardPhase(Phase[Amnesia]):
    """A phase about one pawn's card."""

    pawn: int
    long_shot: bool

    def hand(self, match: Amnesia) -> Hand:
        if self.long_shot and match.long_shot:
            return match.long_shot
        return next(hand for hand in match.hands if hand.pawn == self.pawn)
