"""What a seat may send to its table."""

from msgspec import Struct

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


class Refusal(Exception):
    """A request that changed nothing. The message tells the player why."""


def within(limit: int, text: str, what: str) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can be at most {limit:,} characters; this one has {len(text):,}.")
    return text
