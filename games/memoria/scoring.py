"""Turning the speaker's card over: who scores, and how it is shown."""

from games.kit.game_table import GameTable
from games.kit.records import Fact, Highlight
from games.memoria import cards
from games.memoria.panels import StoryVerdict, Vote
from games.memoria.state import ROUND_1, TIE_BREAK, BestBluff, Gain, Memoria, Telling
from games.protocol.panels import Move
from words.message import Message, msg, plural

ROUND_2_STAKE = 3


def stake(match: Memoria, telling: Telling) -> int:
    """The points that each vote on this story is worth."""
    return len(telling.used) - len(telling.struck) if match.lap == ROUND_1 else ROUND_2_STAKE


def gains(match: Memoria, voters: list[int]) -> list[Gain]:
    """The speaker's, and then each right voter's. In a tie-break only those who tied can score."""
    telling = match.telling
    right, wrong = _right_and_wrong(telling, voters)
    points_per_vote = stake(match, telling)
    points = {telling.speaker: points_per_vote * len(wrong)}
    for seat in right:
        points[seat] = points_per_vote
    scorers = [seat for seat in points if match.lap != TIE_BREAK or seat in match.tied]
    return [Gain(seat, match.scores[seat], match.scores[seat] + points[seat]) for seat in scorers]


def panel(match: Memoria, table: GameTable, voters: list[int], made: list[Gain]) -> StoryVerdict:
    telling = match.telling
    assert telling.committed is not None
    right, wrong = _right_and_wrong(telling, voters)
    moves = (
        Move(table.name(gain.seat), gain.after - gain.before, _why(match, gain, len(wrong)), gain.before, gain.after)
        for gain in made
    )
    votes = (Vote(table.name(seat), True, telling.votes[seat], telling.reasons.get(seat, "")) for seat in voters)
    return StoryVerdict(
        speaker=table.name(telling.speaker),
        headline=_headline(telling.committed == "bluff", len(right), len(wrong)),
        moves=tuple(moves),
        truth=telling.committed,
        votes=tuple(votes),
        reason=telling.reasons.get(telling.speaker, ""),
        votes_shown=not table.typed,
    )


def _right_and_wrong(telling: Telling, voters: list[int]) -> tuple[list[int], list[int]]:
    right = [seat for seat in voters if telling.votes[seat] == telling.committed]
    return right, [seat for seat in voters if seat not in right]


def _why(match: Memoria, gain: Gain, wrong: int) -> Message:
    telling = match.telling
    points = gain.after - gain.before
    points_per_vote = stake(match, telling)
    pictures = plural("{count} picture", "{count} pictures", points_per_vote)
    voters = plural("{count} wrong voter", "{count} wrong voters", wrong)
    if gain.seat != telling.speaker and match.lap == ROUND_1:
        return msg("+{points} for a right vote on {pictures}", points=points, pictures=pictures)
    if gain.seat != telling.speaker:
        return msg("+{points} for a right vote", points=points)
    if not wrong:
        return msg("0: nobody was fooled")
    if match.lap == ROUND_1:
        return msg("+{points} for {voters} x {pictures}", points=points, voters=voters, pictures=pictures)
    return msg("+{points} for {voters} x {each} points", points=points, voters=voters, each=points_per_vote)


def _headline(bluff: bool, right: int, wrong: int) -> Message:
    if not right and not wrong:
        return msg("A bluff, and nobody voted") if bluff else msg("True, and nobody voted")
    if not right:
        return msg("A bluff, and everyone believed it") if bluff else msg("True, and nobody believed it")
    if not wrong:
        return msg("A bluff, and nobody believed it") if bluff else msg("True, and everyone believed it")
    if bluff:
        return plural("A bluff, and {count} believed it", "A bluff, and {count} believed it", wrong)
    return plural("True, and {count} doubted it", "True, and {count} doubted it", wrong)


def record_for_the_awards(match: Memoria, table: GameTable, voters: list[int]) -> None:
    telling = match.telling
    right, wrong = _right_and_wrong(telling, voters)
    bluff = telling.committed == "bluff"
    record = match.record(telling.speaker)
    record.stories += 1
    if bluff:
        record.bluffs += 1
        record.fooled += len(wrong)
    else:
        record.doubted += len(wrong)
    for seat in right:
        match.record(seat).right += 1
    for seat in wrong:
        match.record(seat).wrong += 1
    most_fooled = len(match.best_bluff.fooled) if match.best_bluff else 0
    labels = [cards.picture(table, snatch).label for snatch in telling.pictures if snatch.id in telling.used]
    match.highlights.append(Highlight(telling.speaker, Fact("story_about", {"pictures": labels})))
    if bluff and len(wrong) > most_fooled:
        match.best_bluff = BestBluff(telling.speaker, labels, wrong)
