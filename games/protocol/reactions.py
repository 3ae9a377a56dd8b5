"""Laughing, booing, gasping and clapping."""

from typing import NamedTuple, TypeGuard

from msgspec import Struct

from games.protocol.requests import Command
from words.message import Message, listing, msg, plural

REACT = "react"  # The command.
SHOWN_FOR = 3.0  # Seconds.
MOST_NAMES = 2


class ReactionKind(NamedTuple):
    emoji: str
    label: Message
    sentence: Message


REACTIONS = {
    "laugh": ReactionKind("😂", msg("Laugh"), plural("{names} laughs.", "{names} laugh.", 0)),
    "boo": ReactionKind("👎", msg("Boo"), plural("{names} boos.", "{names} boo.", 0)),
    "gasp": ReactionKind("😮", msg("Gasp"), plural("{names} gasps.", "{names} gasp.", 0)),
    "clap": ReactionKind("👏", msg("Clap"), plural("{names} claps.", "{names} clap.", 0)),
}


class Reaction(Struct, frozen=True):
    """Everybody who has reacted in one way at about the same time."""

    id: int
    value: str
    count: int
    seats: tuple[str, ...]  # Their names. It is empty for a crowd.

    @property
    def emoji(self) -> str:
        return REACTIONS[self.value].emoji

    @property
    def sentence(self) -> Message:
        who = listing(self.seats) if self.seats else plural("{count} person", "{count} people", self.count)
        return REACTIONS[self.value].sentence.filled(names=who, count=self.count)


def is_reaction(request: object) -> TypeGuard[Command]:
    return isinstance(request, Command) and request.command == REACT
