"""Each kind of block as short sentences, for plain lines."""

from collections.abc import Iterator
from math import inf

from games.protocol.blocks import (
    Block,
    Calls,
    Card,
    Comparison,
    Dice,
    FlashCard,
    Gallery,
    Logo,
    Moves,
    Note,
    OwnPhotos,
    Podium,
    Poll,
    Setup,
    Slide,
    Speech,
    Stamp,
    Track,
    Votes,
)
from games.protocol.frames import Frame
from games.protocol.panels import sentence
from games.protocol.stage import Stage
from words.message import Message, Text, listing, msg, verbatim

_TITLED = msg("{title}: {text}")
_SAYS = msg("{name} says: {text}")


def sentences_of(block: Block, frame: Frame, stage: Stage, time: float) -> list[Message]:
    """Sentences for all of the block that can be seen at that time."""
    if time < block.at:
        return []
    sentences = list(_sentences(block, frame, stage, time))
    if block.region == "private" and sentences:
        sentences[0] = msg("Only you see this. {text}", text=sentences[0])
    return sentences


def _sentences(block: Block, frame: Frame, stage: Stage, time: float) -> Iterator[Message]:
    match block:
        case Note():
            yield msg("Tip: {tip}", tip=block.text) if block.kind == "tip" else block.text
        case Card():
            yield from _card(block, time)
        case FlashCard():
            yield _TITLED.filled(title=block.title, text=block.text)
        case Comparison():
            yield from _comparison(block, time)
        case Speech():
            yield from _speech(block)
        case Calls():
            yield from (call.text for call in block.calls)
        case Gallery():
            yield sentence(_TITLED.filled(title=block.title, text=listing(each.label for each in block.pictures)))
        case Votes():
            yield from _votes(block, time)
        case Stamp():
            yield sentence(block.headline)
        case Moves():
            now_on = msg("{name}: {why}. Score: {score}.")
            due = (score for score in block.scores if score.at <= time)
            yield from (now_on.filled(name=score.name, why=score.why, score=score.after) for score in due)
        case Track():
            yield from _track(block, frame, stage, time)
        case Dice():
            yield from _dice(block)
        case Podium():
            yield from _podium(block, time)
        case Poll():
            shares = listing(msg("{answer} {count}", answer=each.label, count=each.count) for each in block.shares)
            yield sentence(_TITLED.filled(title=block.title, text=shares))
        case Slide():
            yield from map(sentence, filter(None, (block.title, block.subtitle)))
            yield from (verbatim(picture.label) for picture in block.pictures)
            for runner in block.race:
                yield sentence(_TITLED.filled(title=listing(runner.names), text=runner.after))
        case Logo():
            yield block.greeting
        case Setup():
            yield from filter(None, (block.lobby.blurb, block.lobby.estimate))
            yield from (verbatim(picture.label) for picture in block.lobby.lesson)
            yield from (sentence(setting.summary) for setting in block.lobby.settings)
            if samples := [sample.label for sample in block.lobby.samples]:
                yield _TITLED.filled(title=msg("Three cards from the deck"), text=listing(samples, "commas"))
            yield from block.lobby.contributions
        case OwnPhotos():
            yield block.summary
        case _:
            raise TypeError("That is no kind of block.")


def _card(card: Card, time: float) -> Iterator[Message]:
    if time < card.turns_at:
        return
    lines: list[Text] = [*card.text.splitlines()] if isinstance(card.text, str) else [card.text]
    for text in lines:
        titled = _TITLED.filled(title=card.title, text=text)
        yield sentence(titled) if card.colour else titled
    if card.footnote:
        yield _footnote(card.footnote)
    if card.name and card.remark:
        yield _SAYS.filled(name=card.name, text=card.remark)


def _comparison(card: Comparison, time: float) -> Iterator[Message]:
    private = card.region == "private"
    if not private:
        yield from (_SAYS.filled(name=attempt.name, text=attempt.text) for attempt in card.attempts)
    if time < card.turns_at:
        return
    yield _TITLED.filled(title=card.title, text=card.text)
    if card.footnote:
        yield _footnote(card.footnote)
    for attempt in card.attempts:
        if private or not attempt.matches:
            yield attempt.finding


def _footnote(text: Text) -> Message:
    return msg("({text})", text=text)


def _speech(speech: Speech) -> Iterator[Message]:
    yield sentence(_TITLED.filled(title=speech.title, text=speech.topic) if speech.topic else speech.title)
    if speech.text:
        yield _SAYS.filled(name=speech.name, text=" ".join(speech.text.split()))
    elif speech.instead:
        yield speech.instead
    for reply in speech.replies:
        yield msg("{name} asked: {text}", name=reply.name, text=reply.question)
        answer = reply.answer or msg("(nothing)")
        yield msg("{name} answered {asker}: {text}", name=speech.name, asker=reply.name, text=answer)


def _votes(votes: Votes, time: float) -> Iterator[Message]:
    for ballot in votes.ballots:
        if ballot.face and time >= ballot.turns_at:
            vote = msg("{name} votes {word}", name=ballot.name, word=ballot.face.word)
            yield _TITLED.filled(title=vote, text=ballot.reason) if ballot.reason else sentence(vote)
        elif ballot.cast:
            yield votes.handed_in.filled(name=ballot.name)


def _track(track: Track, frame: Frame, stage: Stage, time: float) -> Iterator[Message]:
    """A pawn's new place is told only when all the moves are over, and not space by space."""
    yield track.goal
    scores = {seat.name: seat.score for seat in frame.seats}
    is_over = all(change.at <= time for change in stage.score_changes)
    shown_time = inf if is_over else 0  # After all the moves, or before any.
    for names in track.pawns:
        number = stage.score_at(shown_time, names[0], scores[names[0]])
        kind = track.space(number).name
        place = msg("{names}: space {space}, {kind}.") if kind else msg("{names}: space {space}.")
        yield place.filled(names=listing(names), space=number, kind=kind)


def _dice(dice: Dice) -> Iterator[Message]:
    for die in dice.dice:
        if die.face and die.result:
            yield msg("{name} rolled {face}: {category}.", name=die.name, face=die.face, category=die.result)
        elif die.face:
            yield msg("{name} rolled {face}.", name=die.name, face=die.face)
        elif die.result:
            yield msg("{name} chose {category}.", name=die.name, category=die.result)
        if die.remark:
            yield sentence(_TITLED.filled(title=die.name, text=die.remark))


def _podium(podium: Podium, time: float) -> Iterator[Message]:
    if time < podium.headline_at:
        return
    yield podium.headline
    yield msg("Final scores: {scores}.", scores=listing(f"{each.name} {each.score}" for each in podium.placings))
    if time < podium.awards_at:
        return
    for award in podium.awards:
        yield msg("{award}: {names}, {why}.", award=award.title, names=listing(award.seats), why=award.why)
    if podium.best_bluff:
        yield sentence(msg("The best bluff"))
        yield from podium.best_bluff
    if podium.wins:
        wins = listing(f"{each.seat} {each.wins}" for each in podium.wins)
        yield sentence(msg("{question} {answer}", question=podium.wins_title, answer=wins))
    if podium.footnote:
        yield podium.footnote
