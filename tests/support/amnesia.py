"""A game of Amnesia that a test can set up as a position and play a turn at a time."""

from games.amnesia.panels import CardVerdict
from tests.support.party import Party

SLIP = "Nothing like the card"
WRONG_STEAL = "Not it either"


class AmnesiaParty(Party):
    def __init__(self, people=3, on=None, **settings):
        """`on` puts pawns on spaces before the first roll."""
        super().__init__("amnesia", people, **settings)
        self.start()
        self.place(**on or {})

    def place(self, **spaces):
        match = self.table.match
        for name, space in spaces.items():
            match.pawns[match.pawn_of(self.id(name))].space = space

    def hear_the_phrases(self):
        self.answer_all("roll", "category", "level", "read")
        return self

    @property
    def hand(self):
        return self.table.match.phase.hand(self.table.match)

    @property
    def speaker(self):
        return self.table.name(self.hand.speaker)

    @property
    def verifier(self):
        return self.hand.verifier and self.table.name(self.hand.verifier)

    @property
    def verdict(self):
        return self.frame(self.table.seats[0].name).panel(CardVerdict)

    def repeat(self, exact):
        self.answer(self.speaker, "done" if not self.typed else self.hand.text if exact else SLIP)

    def turn(self, exact, steal_right=False, **calls):
        """Play the turn in hand up to its verdict. Whoever is not named passes."""
        card, findings = self.hand.text, {"judge": exact, "judge_steal": steal_right}
        self.repeat(exact)
        while self.verdict is None:
            name, prompt = next(iter(self.asked().items()))
            if prompt == "declare":
                self.answer(name, calls.get(name, "pass"))
            elif prompt == "steal":
                self.answer(name, "done" if not self.typed else card if steal_right else WRONG_STEAL)
            else:
                self.answer(name, "exact" if findings[prompt] else "changed")
        return {move.seat: move.by for move in self.verdict.moves}

    def go_on(self):
        self.answer_all("ready")

    def finish_the_round(self):
        """The speakers who are left repeat exactly, and turn any Long Shot down."""
        self.go_on()
        while {"recall", "long_shot"} & set(self.asked().values()):
            for name in [name for name, prompt in self.asked().items() if prompt == "long_shot"]:
                self.answer(name, "decline")
            if "recall" in self.asked().values():
                self.turn(exact=True)
                self.go_on()
