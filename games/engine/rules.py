"""Running the game's current phase, and going from one phase to the next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.kit.asks import Ask, SpectatorQuestion, Timer
from games.kit.phase import Phase, Scene
from games.kit.state import Match
from games.protocol.requests import Value
from games.table.table import Round, Table

_SECONDS_AFTER_AN_ASIDE = 10
_MOST_PHASES = 1000  # Far more than can pass with nobody asked. It stops an endless loop from freezing the server.


class RulesFault(Exception):
    """A game has done something that no game may do."""


def start(table: Table) -> None:
    game = GAMES[table.game]
    table.match = game.start(NarrowTable(table))
    table.screen.round = Round()
    _enter(table, game.what_next(table.match, NarrowTable(table)))


def proceed(table: Table) -> None:
    """Go on until somebody has to answer, or the game is over."""
    narrow = NarrowTable(table)
    for _ in range(_MOST_PHASES):
        match, phase = _match_and_phase(table)
        phase.update(match, narrow)
        if table.status != "playing" or not phase.is_done(match, narrow):
            _note_the_round(table)
            return
        following = phase.next(match, narrow)
        if following is None and match.agenda:
            following = match.agenda.pop(0)
        _enter(table, following or GAMES[table.game].what_next(match, narrow))
    raise RulesFault("The game goes from phase to phase, and asks nobody anything.")


def stop(table: Table) -> None:
    match, _ = _match_and_phase(table)
    match.phase = GAMES[table.game].stop(match)


def asks(table: Table) -> Mapping[int, Ask]:
    match, phase = _match_and_phase(table)
    narrow = NarrowTable(table)
    found = dict(phase.asks(match, narrow))
    for seat, aside in GAMES[table.game].asides(match, narrow).items():
        if behind_it := found.get(seat):  # The game waits for this seat after all.
            prompt = replace(aside.prompt, optional=False)
            aside = replace(aside, prompt=prompt, timer=_timer_before(behind_it.timer), kind="talk")
        found[seat] = replace(aside, is_aside=True)
    return found


def _timer_before(timer: Timer | None) -> Timer | None:
    """An aside ends sooner than the ask behind it, so that there is time to answer that too."""
    if timer is None:
        return None
    return Timer(f"before {timer.name}", max(timer.seconds / 2, timer.seconds - _SECONDS_AFTER_AN_ASIDE))


def answer(table: Table, seat: int, ask: Ask, value: Value) -> None:
    match, phase = _match_and_phase(table)
    if ask.is_aside:
        GAMES[table.game].answer_aside(match, NarrowTable(table), seat, str(value))
    else:
        phase.answer(match, NarrowTable(table), seat, ask.prompt, value)


def timeout(table: Table, seat: int, ask: Ask) -> None:
    match, phase = _match_and_phase(table)
    if ask.is_aside:
        answer(table, seat, ask, "")
    else:
        phase.timeout(match, NarrowTable(table), seat, ask.prompt)


def scene(table: Table, seat: int) -> Scene:
    match, phase = _match_and_phase(table)
    return phase.scene(match, NarrowTable(table), seat)


def spectator_question(table: Table) -> SpectatorQuestion | None:
    match, phase = _match_and_phase(table)
    return phase.spectator_question(match, NarrowTable(table))


def is_muted(table: Table, seat: int) -> bool:
    if table.status != "playing":
        return False
    match, phase = _match_and_phase(table)
    return phase.mutes(match, seat)


def sides(table: Table) -> Iterable[Sequence[int]]:
    """The seats that win or lose together. Unless the game says otherwise, each is alone."""
    game = GAMES[table.game]
    if game.sides:
        return game.sides(table.match)
    return [[seat] for seat in {*(seat.id for seat in table.players), *table.winners}]


def _note_the_round(table: Table) -> None:
    game = GAMES[table.game]
    last = table.screen.round
    number = game.round(table.match)
    if number > last.number:
        table.screen.round = Round(number, table.clock.step, dict(game.scores(table.match)), last.scores)
    elif number < last.number:  # An undo has gone back into the last round.
        table.screen.round = Round(number, scores=last.scores_before)


def _enter(table: Table, phase: Phase[Any]) -> None:
    narrow = NarrowTable(table)
    assert table.match is not None
    table.match.phase = phase
    if not phase.continues_prompts(narrow):
        table.clock.next_step()
    phase.begin(table.match, narrow)


def _match_and_phase(table: Table) -> tuple[Match, Phase[Any]]:
    assert table.match is not None
    return table.match, table.match.phase
