"""How the game looks, on every screen."""

from collections.abc import Iterator

from games.kit.timeline import Timeline
from games.protocol.blocks import Ballot, Block, Card, Face, Votes
from games.protocol.frames import Frame, Panel
from words.message import msg

from .panels import Numbers, Result

FACES = {"higher": Face(msg("Higher"), "blue"), "lower": Face(msg("Lower"), "orange")}


def look(panel: Panel, frame: Frame) -> Iterator[Block]:
    match panel:
        case Numbers():
            yield Card(msg("The card to beat"), str(panel.face_up))
            yield Votes(tuple(Ballot(name, cast=voted) for name, voted in panel.voted))
            if face := FACES.get(panel.own_vote or ""):
                yield Card(msg("Your vote"), face.word, face.colour, region="private")
        case Result():
            timeline = Timeline()
            yield timeline.turn_votes([Ballot(name, face=FACES[vote]) for name, vote in panel.votes])
            yield Card(msg("The next card"), str(panel.number), turns_at=timeline.turn_card())
            word = msg("HIGHER!") if panel.answer == "higher" else msg("LOWER!")
            yield timeline.stamp(word, panel.headline, "accent")
            yield timeline.moves(panel.moves, frame)
