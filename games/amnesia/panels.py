"""Amnesia's panels."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.amnesia.board import SpaceKind, space_on
from games.protocol.frames import Panel, Timed
from games.protocol.panels import HIDDEN, Piece, Verdict
from words.message import Message, Text


class Written(Panel, frozen=True, tag="written"):
    """The phrases that this seat wrote in the lobby, shown to it alone."""

    phrases: tuple[str, ...]


class PawnView(Struct, frozen=True):
    seats: tuple[str, ...]
    space: int


class Board(Panel, frozen=True, tag="board"):
    spaces: tuple[SpaceKind, ...]
    pawns: tuple[PawnView, ...]
    round: int

    def space_at(self, position: int) -> SpaceKind:
        return space_on(self.spaces, position)


class Roll(Struct, frozen=True):
    seat: str
    face: int | None
    category: Text | None
    level: int | None


class Deal(Panel, frozen=True, tag="deal"):
    rolls: tuple[Roll, ...]


class Phrase(Timed, frozen=True, tag="phrase"):
    seat: str
    text: str
    time: int
    times: int
    long_shot: bool
    language: str | None = None


class Verifier(Panel, frozen=True, tag="verifier"):
    seat: str
    text: str
    reference: str | None
    said: tuple[Piece, ...] = ()
    stolen: tuple[Piece, ...] = ()


class OpenCard(Panel, frozen=True, tag="open_card"):
    """A card that has been turned over for the table to judge together."""

    seat: str
    text: str


class NoNotes(Panel, frozen=True, tag="no_notes"):
    """A reminder, at the first typed reading."""


class Declaration(Struct, frozen=True):
    seat: str
    call: str | None  # None while they decide.


class TurnView(Panel, frozen=True, tag="turn"):
    speaker: str
    verifier: str | None
    said: str | None
    given: bool
    category: Text
    long_shot: bool
    calls: tuple[Declaration, ...]
    thief: str | None
    stolen: str | None
    blank: bool  # The taker of a Long Shot gave nothing.
    aloud: bool
    language: str | None = None

    def without_typed_words(self) -> Self:
        return replace(self, said=self.said and HIDDEN, stolen=self.stolen and HIDDEN)


class CardVerdict(Verdict, frozen=True, tag="verdict"):
    card: str
    exact: bool
    blank: bool  # The speaker gave nothing.
    reference: str | None
    author: str | None
    said: tuple[Piece, ...]
    calls: tuple[Declaration, ...]
    thief: str | None
    stolen: tuple[Piece, ...]
    long_shot: bool
    overruled: tuple[Message, ...]

    def without_typed_words(self) -> Self:
        return replace(self, said=(), stolen=())
