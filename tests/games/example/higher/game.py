"""Everyone votes in secret on whether the next card is higher or lower. A right vote scores a point."""

from games.kit.asks import Ask, show, timer, waiting_for
from games.kit.game import Game
from games.kit.game_table import GameTable
from games.kit.phase import GameOver, Phase, Scene
from games.kit.state import Match
from games.protocol.frames import Option, Prompt
from games.protocol.panels import Move
from games.protocol.requests import Value
from words.message import Message, msg

from .look import FACES, look
from .panels import Numbers, Result

ROUNDS = 3
OPTIONS = tuple(Option(name, face.word, colour=face.colour) for name, face in FACES.items())
VOTE = Prompt("vote", msg("The cards go from 1 to 99. Is the next one higher, or lower?"), options=OPTIONS, secret=True)


class Higher(Match):
    cards: list[int]  # The first is face up in round 1, and the rest are secret.
    scores: dict[int, int]
    round: int = 0


class Voting(Phase[Higher], tag="voting"):
    votes: dict[int, str]

    def awaited(self, match: Higher, table: GameTable) -> list[int]:
        return [seat for seat in table.players if seat not in self.votes]

    def ask(self, match: Higher, table: GameTable, seat: int) -> Ask:
        return Ask(VOTE, timer(table, "vote", 20))

    def answer(self, match: Higher, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.votes[seat] = str(value)

    def next(self, match: Higher, table: GameTable) -> "Reveal":
        return Reveal(self.votes, ready=[])

    def scene(self, match: Higher, table: GameTable, seat: int) -> Scene:
        voted = tuple((table.name(player), player in self.votes) for player in table.players)
        panel = Numbers(match.cards[match.round - 1], voted, self.votes.get(seat))
        return Scene(waiting_for(table, self.awaited(match, table), seat), [panel], round_name(match))


class Reveal(Phase[Higher], tag="reveal"):
    votes: dict[int, str]
    ready: list[int]

    def right_voters(self, match: Higher) -> list[int]:
        return [seat for seat, vote in self.votes.items() if vote == right_answer(match)]

    def begin(self, match: Higher, table: GameTable) -> None:
        for seat in self.right_voters(match):
            match.scores[seat] += 1

    def awaited(self, match: Higher, table: GameTable) -> list[int]:
        return [seat for seat in table.players if seat not in self.ready]

    def ask(self, match: Higher, table: GameTable, seat: int) -> Ask:
        return show(table, seat, seconds=8)

    def answer(self, match: Higher, table: GameTable, seat: int, prompt: Prompt, value: Value) -> None:
        self.ready.append(seat)

    def scene(self, match: Higher, table: GameTable, seat: int) -> Scene:
        before, number = match.cards[match.round - 1 : match.round + 1]
        moves = (
            Move(table.name(voter), 1, msg("+1 for a right vote"), match.scores[voter] - 1, match.scores[voter])
            for voter in self.right_voters(match)
        )
        result = Result(
            headline=msg("From {before} to {number}", before=before, number=number),
            moves=tuple(moves),
            number=number,
            answer=right_answer(match),
            votes=tuple((table.name(voter), vote) for voter, vote in self.votes.items()),
        )
        return Scene(waiting_for(table, self.awaited(match, table), seat), [result], round_name(match))


def right_answer(match: Higher) -> str:
    return "higher" if match.cards[match.round] > match.cards[match.round - 1] else "lower"


def round_name(match: Higher) -> Message:
    return msg("round {round} of {rounds}", round=match.round, rounds=ROUNDS)


def start(table: GameTable) -> Higher:
    cards = table.dealer.luck().sample(range(1, 100), ROUNDS + 1)
    return Higher(cards, scores=dict.fromkeys(table.players, 0))


def what_next(match: Higher, table: GameTable) -> Phase[Higher]:
    if match.round == ROUNDS:
        best = max(match.scores[seat] for seat in table.players)
        table.finish([seat for seat in table.players if match.scores[seat] == best])
        return GameOver()
    match.round += 1
    match.scores |= dict.fromkeys(table.admit_latecomers(), 0)
    return Voting(votes={})


GAME = Game(
    id="higher",
    title=msg("Higher or Lower"),
    blurb=msg("Will the next card be higher or lower? Vote in secret, and score when you are right."),
    state=Higher,
    phases=(Voting, Reveal),
    start=start,
    what_next=what_next,
    scores=lambda match: match.scores,
    look=look,
)
