"""What a seat may send to its table."""

from typing import NamedTuple

from msgspec import Struct

from words.language import ENGLISH
from words.message import Message, msg

Value = str | list[str]

LONGEST_NAME = 24
LONGEST_CHAT_LINE = 500
LONGEST_STORY = 4000


class Answer(Struct, frozen=True):
    token: str
    answer: Value


class Say(Struct, frozen=True):
    say: str


class Command(Struct, frozen=True):
    """A command, and whichever of these arguments it takes."""

    command: str
    seat: str | None = None
    seats: list[str] | None = None
    key: str | None = None
    value: Value | int | None = None
    text: str | None = None
    token: str | None = None


Request = Answer | Say | Command


class Reason(NamedTuple):
    """Why something can't be done. Programs rely on the code, so one that has been released never changes."""

    code: str
    message: Message


class Refusal(Exception):
    """A request that changed nothing."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return ENGLISH.say(self.message)


def within(limit: int, text: str) -> str:
    if len(text) > limit:
        too_long = msg("That can be at most {limit} characters; this one has {length}.", limit=limit, length=len(text))
        raise Refusal("too_long", too_long)
    return text
