"""All Alone: everyone picks a number in secret, and scores it if nobody else picked it too."""

from collections.abc import Iterable

from games.kit.asks import Ask, timer, waiting_for
from games.kit.game import Game
from games.kit.phase import GameOver, Phase, Scene
from games.kit.state import Match
from games.protocol.frames import Option, Panel, Prompt
from words.message import Message, msg

ROUNDS = 3
PICK = Prompt("pick", msg("Pick a number that nobody else will."), options=tuple(Option(n, n) for n in "12345"))


class Alone(Match):
    scores: dict[int, int]
    picks: dict[int, int]  # This round's, which are secret.
    last_picks: dict[int, int]
    round: int = 0


class Picks(Panel, frozen=True, tag="picks"):
    mine: int | None
    last_round: tuple[tuple[str, int, int], ...]  # Each player's name, pick and score.

    def sentences(self) -> Iterable[Message]:
        for name, pick, score in self.last_round:
            yield msg("{name} picked {pick}, and is on {score}.", name=name, pick=pick, score=score)
        if self.mine:
            yield msg("Only you see this. You picked {pick}.", pick=self.mine)


class Picking(Phase[Alone], tag="picking"):
    def awaited(self, match, table):
        return [seat for seat in table.players if seat not in match.picks]

    def ask(self, match, table, seat):
        return Ask(PICK, timer(table, "pick", 20))

    def answer(self, match, table, seat, prompt, value):
        match.picks[seat] = int(value)

    def next(self, match, table):
        for seat, pick in match.picks.items():
            if list(match.picks.values()).count(pick) == 1:
                match.scores[seat] += pick
        match.last_picks, match.picks = match.picks, {}

    def scene(self, match, table, seat):
        last_round = tuple((table.name(each), pick, match.scores[each]) for each, pick in match.last_picks.items())
        headline = waiting_for(table, self.awaited(match, table), seat)
        return Scene(headline, [Picks(match.picks.get(seat), last_round)], msg("round {round}", round=match.round))


def what_next(match, table):
    if match.round == ROUNDS:
        best = max(match.scores[seat] for seat in table.players)
        table.finish([seat for seat in table.players if match.scores[seat] == best])
        return GameOver()
    match.round += 1
    match.scores |= dict.fromkeys(table.admit_latecomers(), 0)
    return Picking()


GAME = Game(
    id="alone",
    title=msg("All Alone"),
    blurb=msg("Pick a number. It is yours to keep, if nobody else picks it."),
    state=Alone,
    phases=(Picking,),
    start=lambda table: Alone(dict.fromkeys(table.players, 0), {}, {}),
    what_next=what_next,
    scores=lambda match: match.scores,
)
