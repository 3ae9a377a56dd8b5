"""Amnesia's panels."""

from collections.abc import Iterable

from msgspec import Struct

from games.amnesia.board import Space, space_on
from games.protocol.frames import Panel, Timed, listing
from games.protocol.panels import Verdict

SPACE_NAMES = {
    "start": "START",
    "memory": "MEMORY",
    "long_shot": "LONG SHOT",
    "choice": "YOUR CHOICE",
    "bluff": "BLUFF",
    "steal": "STEAL",
    "centre": "the centre",
}


class Piece(Struct, frozen=True):
    """One step along a card and a repeat of it, side by side. Either side may be empty."""

    card: str
    said: str
    same: bool


def differences(pieces: Iterable[Piece]) -> str:
    changes = [(piece.card.strip(), piece.said.strip()) for piece in pieces if not piece.same]
    return listing(
        f'"{said}" for "{card}"' if card and said else f'"{said}" added' if said else f'"{card}" left out'
        for card, said in changes
    )


class PawnView(Struct, frozen=True):
    seats: tuple[str, ...]
    space: int


class Board(Panel, frozen=True, tag="board"):
    spaces: tuple[Space, ...]
    pawns: tuple[PawnView, ...]

    def space_at(self, position: int) -> Space:
        return space_on(self.spaces, position)

    def sentences(self) -> Iterable[str]:
        yield f"The first to space {len(self.spaces) - 1} wins."
        for pawn in self.pawns:
            name = SPACE_NAMES.get(self.space_at(pawn.space))
            yield f"{listing(pawn.seats)}: space {pawn.space}{f', {name}' if name else ''}."


class Roll(Struct, frozen=True):
    seat: str
    face: int | None
    category: str | None
    level: int | None


class Deal(Panel, frozen=True, tag="deal"):
    rolls: tuple[Roll, ...]

    def sentences(self) -> Iterable[str]:
        for roll in self.rolls:
            if roll.category:
                yield f"{roll.seat} {f'rolled {roll.face}:' if roll.face else 'chose'} {roll.category}."


class Phrase(Timed, frozen=True, tag="phrase"):
    seat: str
    text: str
    time: int
    times: int
    long_shot: bool

    def sentences(self) -> Iterable[str]:
        what = "Long Shot" if self.long_shot else "phrase"
        yield f"{self.seat}'s {what}{', once more' if self.time > 1 else ''}: {self.text}"


class Verifier(Panel, frozen=True, tag="verifier"):
    seat: str
    text: str
    reference: str | None
    said: tuple[Piece, ...] = ()
    stolen: tuple[Piece, ...] = ()

    def sentences(self) -> Iterable[str]:
        yield f"Only you see this. {self.seat}'s card says: {self.text}"
        for what, pieces in (("repeat", self.said), ("steal", self.stolen)):
            if pieces:
                exact = all(piece.same for piece in pieces)
                yield f"The {what} matches it." if exact else f"The {what} has {differences(pieces)}."


class Call(Struct, frozen=True):
    seat: str
    call: str | None  # None while they decide.


class Turn(Panel, frozen=True, tag="turn"):
    speaker: str
    verifier: str | None
    said: str | None
    given: bool
    category: str
    long_shot: bool
    calls: tuple[Call, ...]
    thief: str | None
    stolen: str | None

    def sentences(self) -> Iterable[str]:
        judge = self.verifier or "The server"
        yield f"{self.speaker}'s {'Long Shot' if self.long_shot else 'turn'}. {judge} holds the card."
        if self.said:
            yield f"{self.speaker} says: {self.said}"
        for call in self.calls:
            if call.call:
                yield f"{call.seat} {call.call}{'es' if call.call == 'pass' else 's'}."
        if self.stolen:
            yield f"{self.thief} thinks the card says: {self.stolen}"


class CardVerdict(Verdict, frozen=True, tag="verdict"):
    card: str
    exact: bool
    blank: bool  # The speaker gave nothing.
    reference: str | None
    author: str | None
    said: tuple[Piece, ...]
    calls: tuple[Call, ...]
    thief: str | None
    stolen: tuple[Piece, ...]
    long_shot: bool

    def sentences(self) -> Iterable[str]:
        yield f"The card says: {self.card}"
        if self.author or self.reference:
            yield f"Written by {self.author}." if self.author else f"From: {self.reference}."
        for who, pieces in ((self.speaker, self.said), (self.thief, self.stolen)):
            if not all(piece.same for piece in pieces):
                yield f"{who} had {differences(pieces)}."
        yield from super().sentences()
