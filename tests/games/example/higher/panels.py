"""What a seat is told. Programs and bots read these, and `look.py` says how they are shown."""

from games.protocol.frames import Panel
from games.protocol.panels import Move
from words.message import Message


class Numbers(Panel, frozen=True, tag="numbers"):
    face_up: int
    voted: tuple[tuple[str, bool], ...]  # Whether each player has, and never how.
    own_vote: str | None


class Result(Panel, frozen=True, tag="result"):
    headline: Message
    moves: tuple[Move, ...]
    number: int
    answer: str
    votes: tuple[tuple[str, str], ...]
