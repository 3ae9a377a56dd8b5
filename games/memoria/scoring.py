"""Turning the speaker's card over: who scores, and why."""

from games.kit.table import Table
from games.memoria import cards
from games.memoria.panels import StoryVerdict, Vote
from games.memoria.state import CITY, TIE_BREAK, BestBluff, Memoria, Telling
from games.protocol.panels import Move
from words.text import counted

WAY_BACK_STAKE = 3


def stake(match: Memoria, telling: Telling) -> int:
    return len(telling.used) if match.lap == CITY else WAY_BACK_STAKE


def deliver(match: Memoria, table: Table, telling: Telling, voters: list[int]) -> StoryVerdict:
    assert telling.committed is not None
    points = stake(match, telling)
    voters = [seat for seat in voters if telling.votes.get(seat)]
    right = [seat for seat in voters if telling.votes[seat] == telling.committed]
    wrong = [seat for seat in voters if seat not in right]
    each = counted(points, "picture") if match.lap == CITY else None
    rate = f" x {each}" if each else f" at {points} each"
    fooled = f"for {counted(len(wrong), 'wrong voter')}{rate}" if wrong else "for fooling nobody"
    gains = [(telling.speaker, points * len(wrong), fooled)]
    gains += [(seat, points, f"for a right vote on {each}" if each else "for a right vote") for seat in right]
    moves = []
    for seat, by, why in gains:
        if match.lap != TIE_BREAK or seat in match.tied:
            before = match.scores[seat]
            match.scores[seat] += by
            moves.append(Move(table.name(seat), by, f"{f'+{by}' if by else 0} {why}", before, before + by))
    _remember(match, table, telling, right, wrong)
    return StoryVerdict(
        speaker=table.name(telling.speaker),
        headline=_headline(telling.committed == "bluff", len(right), len(wrong)),
        moves=tuple(moves),
        truth=telling.committed,
        votes=tuple(
            Vote(table.name(seat), True, telling.votes[seat], telling.reasons.get(seat, "")) for seat in voters
        ),
        reason=telling.reasons.get(telling.speaker, ""),
        votes_shown=not table.typed,
    )


def _headline(bluff: bool, right: int, wrong: int) -> str:
    if not right and not wrong:
        return f"{'A bluff' if bluff else 'All true'}, and nobody voted"
    if not right:
        return "A bluff, and everyone fell for it" if bluff else "All true, and nobody believed it"
    if not wrong:
        return "A bluff, and it fooled nobody" if bluff else "All true, and it showed"
    return f"A bluff, and {wrong} fell for it" if bluff else f"All true, and {wrong} doubted it"


def _remember(match: Memoria, table: Table, telling: Telling, right: list[int], wrong: list[int]) -> None:
    bluff, record = telling.committed == "bluff", match.record(telling.speaker)
    record.stories += 1
    record.bluffs += bluff
    record.fooled += len(wrong) * bluff
    record.doubted += len(wrong) * (not bluff)
    for seat in right:
        match.record(seat).right += 1
    for seat in wrong:
        match.record(seat).wrong += 1
    if bluff and len(wrong) > (len(match.best_bluff.fooled) if match.best_bluff else 0):
        labels = [cards.picture(table, snatch).label for snatch in telling.pictures if snatch.id in telling.used]
        match.best_bluff = BestBluff(table.name(telling.speaker), labels, list(map(table.name, wrong)))
