"""How Memoria Bluff looks on every screen: the blocks for each of its panels."""

from collections.abc import Iterator

from games.kit.timeline import Timeline
from games.memoria.panels import Afterword, Objection, OwnCards, Pictures, Story, StoryVerdict, Vote, VotesCast, Writers
from games.protocol.blocks import Ballot, Block, Card, Face, Gallery, Note, Reply, Speech, Votes
from games.protocol.frames import Frame, Panel
from words.message import msg, plural

_FACES = {"memory": Face(msg("Memoria"), "green"), "bluff": Face(msg("Bluff"), "red")}


def blocks(panel: Panel, frame: Frame) -> Iterator[Block]:
    match panel:
        case Pictures():
            yield from _gallery(panel, frame)
        case OwnCards():
            yield from _own_card(panel, frame)
        case Story():
            yield _speech(panel, frame)
        case Objection():
            text = msg("{name} objects that {picture} was not in the story. {speaker} or the host may agree.")
            yield Note(text.filled(name=panel.seat, picture=panel.picture, speaker=panel.speaker), "notice")
        case Afterword():
            yield Note(msg("{name}, about their last story: {text}", name=panel.seat, text=panel.text), "notice")
        case VotesCast():
            yield Votes(tuple(map(_ballot, panel.votes)))
        case Writers():
            ballots = tuple(Ballot(name, cast=name in panel.finished) for name in panel.seats)
            yield Votes(ballots, handed_in=msg("{name} has finished writing."))
        case StoryVerdict():
            yield from _reveal(panel, frame)


def _gallery(pictures: Pictures, frame: Frame) -> Iterator[Gallery]:
    """Once some have been picked for a story, only those are shown."""
    choosing = frame.prompt is not None and frame.prompt.id == "cards"
    used = tuple(card for card in pictures.cards if card.used)
    shown = used if used or frame.panel(Story) else pictures.cards
    if len(shown) < len(pictures.cards):
        title = msg("The story uses")
    elif pictures.private:
        title = plural("Your picture", "Your pictures", len(shown))
    else:
        title = plural("The picture", "The pictures", len(shown))
    if shown:
        yield Gallery(title, shown, choosing, region="private" if pictures.private else "main")


def _own_card(hand: OwnCards, frame: Frame) -> Iterator[Card]:
    """What this seat has put face down for the story that the table is on."""
    story = frame.panel(Story)
    if story and story.speaker != frame.you:
        title = msg("Your vote")
        played = hand.vote
    else:
        title = msg("Your story")
        played = hand.committed
    if played and not frame.panel(StoryVerdict):
        yield Card(title, _FACES[played].word, _FACES[played].colour, face_down=hand.aloud, region="private")


def _speech(story: Story, frame: Frame) -> Speech:
    return Speech(
        name=story.speaker,
        title=frame.about(story.speaker, msg("Your story"), msg("{name}'s story")),
        text=story.text,
        instead=msg("This story is told aloud."),
        long=True,
        replies=tuple(Reply(each.seat, each.question, each.answer) for each in story.questions),
    )


def _ballot(vote: Vote) -> Ballot:
    return Ballot(vote.seat, vote.voted, _FACES[vote.vote] if vote.vote else None, vote.reason)


def _reveal(verdict: StoryVerdict, frame: Frame) -> Iterator[Block]:
    timeline = Timeline()
    ballots = tuple(map(_ballot, verdict.votes))
    yield Votes(ballots) if verdict.votes_shown else timeline.turn_votes(ballots)
    face = _FACES[verdict.truth]
    title = frame.about(verdict.speaker, msg("Your card"), msg("{name}'s card"))
    yield Card(
        title, face.word, face.colour, turns_at=timeline.turn_card(), name=verdict.speaker, remark=verdict.reason
    )
    if verdict.truth == "memory":
        yield timeline.stamp(msg("TRUE!"), verdict.headline, "good")
    else:
        yield timeline.stamp(msg("BLUFF!"), verdict.headline, "bad")
    yield timeline.moves(verdict.moves, frame)
