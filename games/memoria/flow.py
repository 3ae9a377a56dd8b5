"""The order of play: laps of the table, and the steps of one story."""

from games.kit.table import Table, clockwise_from
from games.memoria import bot, cards, keeping, scoring
from games.memoria.state import (
    CITY,
    TIE_BREAK,
    Memoria,
    Over,
    Phase,
    Preparing,
    Questions,
    Reveal,
    Telling,
    Thinking,
    Turning,
    Voting,
)

LAPS_BACK = {"full": 2, "short": 1, "quick": 0}


def start(table: Table) -> Memoria:
    match = Memoria(Preparing(), first=table.players[0].id, scores={})
    _begin_lap(match, table)
    return match


def stop(match: Memoria) -> None:
    match.phase, match.tellings, match.shared = Over(), [], []


def undone(match: Memoria, later: Memoria, table: Table) -> None:
    """Whoever ran out of time has it again. After a verdict, the speaker's card and the votes are put down again."""
    for telling in match.tellings:
        telling.final = telling.story is not None
        if telling.overtime and telling.story is None:
            telling.overtime = telling.skipped = False
    if isinstance(match.phase, Voting | Turning):
        match.phase, telling = Voting(), match.tellings[0]
        telling.committed, telling.votes = telling.committed if bot.is_bot(table, telling.speaker) else None, {}
        if later.lap == match.lap and (since := later.telling_of(telling.speaker)):
            telling.struck, telling.objection = since.struck, since.objection


def laps_back(table: Table) -> int:
    return LAPS_BACK[table.settings["length"]]


def listeners(match: Memoria, table: Table) -> list[int]:
    """Everyone but the speaker, from the speaker's left."""
    speaker = match.tellings[0].speaker
    return [seat for seat in clockwise_from(match.order, speaker) if seat != speaker and table.seat(seat)]


def talkers(table: Table, seats: list[int]) -> list[int]:
    """Those of the seats that are people, since bots are never asked to talk, and that the game still waits for."""
    here = {seat.id for seat in table.players if seat.human and not seat.gone}
    return [seat for seat in seats if seat in here]


def unprepared(match: Memoria, table: Table) -> list[Telling]:
    due = match.tellings if table.typed else match.tellings[:1]
    return [each for each in due if each.story is None and not each.skipped and table.seat(each.speaker)]


def unasked(match: Memoria, table: Table) -> list[int]:
    return [seat for seat in talkers(table, listeners(match, table)) if seat not in match.tellings[0].questions]


def unanswered(match: Memoria, table: Table) -> list[int]:
    """Askers in the order that their questions came, so that the speaker's prompt never changes under them."""
    telling = match.tellings[0]
    if not table.roster.is_active(telling.speaker):
        return []
    return [seat for seat, question in telling.questions.items() if question and seat not in telling.answers]


def yet_to_vote(match: Memoria, table: Table) -> list[int]:
    return [seat for seat in listeners(match, table) if seat not in match.tellings[0].votes]


def yet_to_explain(match: Memoria, table: Table) -> list[int]:
    telling = match.tellings[0]
    voters = [seat for seat in listeners(match, table) if telling.votes.get(seat)]
    return [seat for seat in talkers(table, voters) if seat not in telling.reasons]


def next_up(match: Memoria, table: Table) -> tuple[str, list[int]]:
    """While the speaker talks: the next prompt, and the people whose answer to it says that the talking is done."""
    if match.lap == CITY and (askers := unasked(match, table)):
        return "question", askers[:1]
    return "vote", talkers(table, yet_to_vote(match, table))


def awaited(match: Memoria, table: Table) -> list[int]:
    match match.phase:
        case Thinking(ready=ready):
            return [seat for seat in talkers(table, match.order) if seat not in ready]
        case Preparing():
            return [telling.speaker for telling in unprepared(match, table)]
        case Questions():
            speaker = [match.tellings[0].speaker] if unanswered(match, table) else []
            everyone = speaker + unasked(match, table)
            return everyone if table.typed else everyone[:1]
        case Voting():
            speaker = [] if match.tellings[0].committed else [match.tellings[0].speaker]
            return speaker + yet_to_vote(match, table) + (yet_to_explain(match, table) if table.typed else [])
        case Turning():
            return yet_to_explain(match, table)[:1]
        case Reveal(ready=ready):
            return [seat.id for seat in table.players if seat.id not in ready and not seat.gone]
    return []


def proceed(match: Memoria, table: Table) -> None:
    while not isinstance(match.phase, Over):
        if isinstance(match.phase, Questions | Voting | Turning) and _is_dropped(table, match.tellings[0]):
            match.tellings.pop(0)
            _next_story(match, table)
        elif awaited(match, table):
            return
        else:
            _advance(match, table)


def _is_dropped(table: Table, telling: Telling) -> bool:
    return telling.skipped or not table.seat(telling.speaker)


def _advance(match: Memoria, table: Table) -> None:
    match match.phase:
        case Thinking():
            _next_story(match, table)
        case Preparing() if table.typed:
            match.tellings = [telling for telling in match.tellings if telling.story]
            _next_story(match, table)
        case Preparing() if match.tellings[0].story is not None:
            match.phase = _after_telling(match)  # The same moment, so that prompts offered early keep their tokens.
        case Questions() if not table.typed:
            match.phase = Voting()
        case Questions():
            _enter(match, table, Voting())
        case Voting() if not table.typed:
            _enter(match, table, Turning())
        case Voting() | Turning():
            table.save_checkpoint()
            reveal = scoring.deliver(match, table, listeners(match, table))
            keeping.remember(match, table, reveal)
            _enter(match, table, reveal)
            if objection := match.tellings[0].objection:
                table.clock.hold(objection[0])
        case Preparing() | Reveal():
            match.tellings.pop(0)
            _next_story(match, table)


def _after_telling(match: Memoria) -> Phase:
    return Questions() if match.lap == CITY else Voting()


def _enter(match: Memoria, table: Table, phase: Phase) -> None:
    match.phase = phase
    table.clock.next_step()


def _next_story(match: Memoria, table: Table) -> None:
    if not match.tellings:
        _end_lap(match, table)
    elif table.typed:
        _enter(match, table, _after_telling(match) if match.tellings[0].story else Preparing())
    else:
        _give_pictures(match, table, match.tellings[0])
        _enter(match, table, Preparing())


def _end_lap(match: Memoria, table: Table) -> None:
    contenders = [seat.id for seat in table.players if match.lap != TIE_BREAK or seat.id in match.tied]
    best = max((match.scores[seat] for seat in contenders), default=0)
    leaders = [seat for seat in contenders if match.scores[seat] == best]
    match.lap = match.lap + 1 if match.lap < laps_back(table) or match.lap == TIE_BREAK else TIE_BREAK
    if match.lap == TIE_BREAK and len(leaders) > 1:
        match.tied = leaders
    if match.lap < TIE_BREAK or (match.lap == TIE_BREAK and match.tied):
        _begin_lap(match, table)
    else:
        stop(match)
        table.checkpoint = None
        table.finish(leaders)


def _begin_lap(match: Memoria, table: Table) -> None:
    if match.lap != TIE_BREAK:
        table.roster.admit_latecomers()
    match.order = clockwise_from([seat.id for seat in table.players], match.first)
    match.scores = dict.fromkeys(match.order, 0) | match.scores
    match.tellings, match.shared = [], []
    if match.lap == CITY and table.settings["hands"] == "shared":
        match.shared = cards.draw(match, table, int(table.settings["cards"]))
    elif match.lap != CITY and table.settings["same_picture"] == "yes":
        match.shared = cards.draw(match, table, 1)
    tellers = (
        [seat for seat in match.order if table.roster.is_active(seat)]
        if table.practice
        else talkers(table, match.order)
    )
    match.tellings = [Telling(seat) for seat in tellers if not match.tied or seat in match.tied]
    if table.typed or match.lap == CITY:
        for telling in match.tellings:
            _give_pictures(match, table, telling)
    if table.practice:
        bot.take_part(match, table)
    if table.practice or not (table.typed or match.lap == CITY):
        _next_story(match, table)
    else:
        _enter(match, table, Preparing() if table.typed else Thinking())


def _give_pictures(match: Memoria, table: Table, telling: Telling) -> None:
    count = int(table.settings["cards"]) if match.lap == CITY else 1
    telling.pictures = telling.pictures or list(match.shared) or cards.draw(match, table, count)
    telling.skipped = not telling.pictures
