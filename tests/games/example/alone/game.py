"""All Alone: everyone picks a number in secret, and scores it if nobody else picked it too."""

from collections.abc import Iterable

from games.kit.asks import Ask, timer, waiting_for
from games.kit.game import Game, Scene
from games.kit.table import Match, Table
from games.protocol.frames import Option, Panel, Prompt
from games.protocol.requests import Value
from words.message import Message, msg

ROUNDS = 3
PICK = Prompt("pick", msg("Pick a number that nobody else will."), options=tuple(Option(n, n) for n in "12345"))


class Alone(Match):
    scores: dict[int, int]
    picks: dict[int, int]  # This round's, which are secret.
    last_picks: dict[int, int]
    round: int = 1


class Picks(Panel, frozen=True, tag="picks"):
    mine: int | None
    last_round: tuple[tuple[str, int, int], ...]  # Each player's name, pick and score.

    def sentences(self) -> Iterable[Message]:
        for name, pick, score in self.last_round:
            yield msg("{name} picked {pick}, and is on {score}.", name=name, pick=pick, score=score)
        if self.mine:
            yield msg("Only you see this. You picked {pick}.", pick=self.mine)


def start(table: Table) -> Alone:
    return Alone({seat.id: 0 for seat in table.players}, {}, {})


def awaited(match: Alone, table: Table) -> list[int]:
    return [seat.id for seat in table.players if seat.id not in match.picks]


def asks(match: Alone, table: Table) -> dict[int, Ask]:
    return dict.fromkeys(awaited(match, table), Ask(PICK, timer(table, "pick", 20)))


def answer(match: Alone, table: Table, seat: int, prompt: str, value: Value) -> None:
    match.picks[seat] = int(str(value))


def proceed(match: Alone, table: Table) -> None:
    if awaited(match, table):
        return
    for seat, pick in match.picks.items():
        if list(match.picks.values()).count(pick) == 1:
            match.scores[seat] += pick
    match.last_picks, match.picks = match.picks, {}
    if match.round == ROUNDS:
        best = max(match.scores[seat.id] for seat in table.players)
        table.finish([seat.id for seat in table.players if match.scores[seat.id] == best])
    else:
        match.round += 1
        match.scores |= dict.fromkeys(table.roster.admit_latecomers(), 0)
        table.clock.next_step()


def scene(match: Alone, table: Table, seat: int) -> Scene:
    last_round = tuple((table.name(each), pick, match.scores[each]) for each, pick in match.last_picks.items())
    panel = Picks(match.picks.get(seat), last_round)
    return Scene(
        waiting_for(table, awaited(match, table), seat), [panel], stage=msg("round {round}", round=match.round)
    )


GAME = Game(
    id="alone",
    title=msg("All Alone"),
    blurb=msg("Pick a number. It is yours to keep, if nobody else picks it."),
    state=Alone,
    start=start,
    asks=asks,
    answer=answer,
    proceed=proceed,
    scene=scene,
    scores=lambda match: match.scores,
)
