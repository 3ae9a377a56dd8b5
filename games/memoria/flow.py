"""How a game starts, how it goes from story to story and from lap to lap, and what an undo does."""

from games.kit.game_table import GameTable, clockwise_from
from games.kit.phase import Phase
from games.memoria import bot, cards, listening
from games.memoria.phases.preparing import Preparing, after_the_story
from games.memoria.phases.questions import Questions
from games.memoria.phases.reveal import Over, Reveal
from games.memoria.phases.thinking import Thinking
from games.memoria.phases.turning import TurningVotes
from games.memoria.phases.voting import Voting
from games.memoria.state import ROUND_1, ROUND_2_LAPS, TIE_BREAK, Memoria, Telling

PHASES = (Thinking, Preparing, Questions, Voting, TurningVotes, Reveal, Over)


def start(table: GameTable) -> Memoria:
    return Memoria(first=table.players[0], scores={})


def what_next(match: Memoria, table: GameTable) -> Phase[Memoria]:
    if match.phase is None:
        return _begin_lap(match, table)
    return _next_story(match, table)


def stop(match: Memoria) -> Over:
    """Stories are private, so they are erased from the match as soon as it ends."""
    match.tellings = []
    match.shared = []
    match.owed = {}
    match.afterword = None
    return Over()


def undone(match: Memoria, later: Memoria, table: GameTable) -> None:
    """A speaker who ran out of time gets more. If a verdict is undone, the speaker and the voters choose again."""
    for telling in match.tellings:
        telling.final = telling.is_ready
        if telling.overtime and not telling.is_ready:
            telling.overtime = telling.skipped = False
    if not isinstance(match.phase, Voting | TurningVotes):
        return
    match.phase = Voting()
    telling = match.telling
    telling.votes = {}
    if not table.is_bot(telling.speaker):
        telling.committed = None
    later_telling = later.telling_of(telling.speaker)
    if later_telling and later.lap == match.lap:
        telling.struck = later_telling.struck
        telling.objection = later_telling.objection


def _next_story(match: Memoria, table: GameTable) -> Phase[Memoria]:
    if not match.tellings:
        return _end_lap(match, table)
    if table.typed:
        return after_the_story(match, table) if match.telling.is_ready else Preparing()
    _give_pictures(match, table, match.telling)
    return Preparing()


def _end_lap(match: Memoria, table: GameTable) -> Phase[Memoria]:
    if match.lap < ROUND_2_LAPS[table.settings["length"]]:
        match.lap += 1
        return _begin_lap(match, table)
    leaders = _leaders(match, table)
    if len(leaders) > 1 and match.lap != TIE_BREAK:
        match.lap = TIE_BREAK
        match.tied = leaders
        return _begin_lap(match, table)
    table.forget_checkpoint()
    table.finish(leaders)
    return stop(match)


def _leaders(match: Memoria, table: GameTable) -> list[int]:
    contenders = [seat for seat in table.players if match.lap != TIE_BREAK or seat in match.tied]
    best = max((match.scores[seat] for seat in contenders), default=0)
    return [seat for seat in contenders if match.scores[seat] == best]


def _begin_lap(match: Memoria, table: GameTable) -> Phase[Memoria]:
    if match.lap != TIE_BREAK:
        table.admit_latecomers()
    match.order = clockwise_from(table.players, match.first)
    match.scores = dict.fromkeys(match.order, 0) | match.scores
    _deal_lap(match, table)
    if table.practice:
        bot.prepare_practice(match, table)
    if table.typed:
        return Preparing()
    return Thinking() if match.lap == ROUND_1 else _next_story(match, table)


def _deal_lap(match: Memoria, table: GameTable) -> None:
    match.tellings = []
    match.shared = []
    if match.lap == ROUND_1 and table.settings["hands"] == "shared":
        match.shared = cards.draw(match, table, int(table.settings["cards"]))
    elif match.lap != ROUND_1 and table.settings["same_picture"] == "yes":
        match.shared = cards.draw(match, table, 1)
    if table.practice:  # Bots tell stories only in a practice.
        speakers = [seat for seat in match.order if table.is_active(seat)]
    else:
        speakers = listening.talkers(table, match.order)
    match.tellings = [Telling(seat) for seat in speakers if not match.tied or seat in match.tied]
    if table.typed or match.lap == ROUND_1:
        for telling in match.tellings:
            _give_pictures(match, table, telling)


def _give_pictures(match: Memoria, table: GameTable, telling: Telling) -> None:
    count = int(table.settings["cards"]) if match.lap == ROUND_1 else 1
    if not telling.pictures:
        telling.pictures = list(match.shared) if match.shared else cards.draw(match, table, count)
    telling.skipped = not telling.pictures
