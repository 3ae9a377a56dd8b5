"""What a seat may send to its table."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from words.language import ENGLISH
from words.message import Message, msg
from words.text import one_line

Value = str | list[str]

LONGEST_NAME = 24
LONGEST_CHAT_LINE = 500
LONGEST_STORY = 4000
_LONGEST_ID = 200
_MOST_IDS = 200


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
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return ENGLISH.say(self.message)


def cleaned(text: str, limit: int, clean: Callable[[str], str] = one_line) -> str:
    """Somebody's own words, fit for any screen. Cleaning is slow, so a text far over the limit is refused first."""
    if len(text) <= longest_uncleaned(limit):
        text = clean(text)
    return within(limit, text)


def longest_uncleaned(limit: int) -> int:
    """Cleaning drops spare spaces and control codes, so a text that is longer than its limit may still fit."""
    return 2 * limit + 1000


def within(limit: int, text: str) -> str:
    if len(text) > limit:
        too_long = msg("That can be at most {limit} characters; this one has {length}.", limit=limit, length=len(text))
        raise Refusal("too_long", too_long)
    return text


def check_lengths(request: Request) -> None:
    """For the fields that name something. A field of somebody's own words has its own limit: see `cleaned`."""
    if isinstance(request, Answer):
        _check_ids(request.token)
        if isinstance(request.answer, list):
            _check_ids(request.answer)
    elif isinstance(request, Command):
        for field in (request.command, request.seat, request.seats, request.key, request.token):
            _check_ids(field)
        _check_ids(request.value, longest=LONGEST_STORY)  # It may name many decks.


def _check_ids(field: Value | int | None, longest: int = _LONGEST_ID) -> None:
    if isinstance(field, str):
        within(longest, field)
    elif isinstance(field, list):
        if len(field) > _MOST_IDS:
            raise Refusal("too_long", msg("A list can have at most {most} items.", most=_MOST_IDS))
        for each in field:
            within(_LONGEST_ID, each)
