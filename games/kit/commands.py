"""How a command is defined: its label, its checks and its effect, together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from decks.library.catalog import Catalog
from decks.model import Deck
from games.kit.game_table import GameTable
from games.protocol.frames import Kind, MenuGroup, Option, Prompt
from games.protocol.requests import Command, Reason, Refusal
from words.message import Message, msg

# A game's command is given a GameTable and a seat's id. The table's own commands are given the whole Table and Seat.
T = TypeVar("T", default=GameTable)
S = TypeVar("S", default=int)
V = TypeVar("V")

Who = Literal["anyone", "player", "host", "owner"]
When = Literal["any time", "lobby", "playing", "over"]
NOT_IN_LOBBY = Reason("not_in_lobby", msg("That can be done only in the lobby."))

Check = Callable[[T, S], Reason | None]  # Gives the reason why this seat may not, if there is one.


@dataclass(frozen=True)
class Invocation(Generic[T, S]):
    """One use of a command, which has passed its checks."""

    table: T
    seat: S
    sent: Command
    catalog: Catalog


Effect = Callable[[Invocation[T, S]], None]


@dataclass(frozen=True)
class Argument(Generic[T, S]):
    """How a front end asks for a field of the command. With no options to choose from, it is text."""

    field: str
    question: Message
    options: Callable[[T, S], Iterable[Option]] | None = None
    kind: Kind = "choice"
    limit: int | None = None


class Shortcut(NamedTuple):
    """One of `SHORTCUT_KEYS`, and a word or two for the row of key hints."""

    key: str
    hint: Message
    when: When = "any time"  # At other times the command is only in the menu.
    is_a_move: bool = False  # The game may be waiting for it, so it is shown as a prompt would be.


@dataclass(frozen=True)
class Definition(Generic[T, S]):
    effect: Effect[T, S]
    label: Message | None  # None for a command that is not put in a menu.
    group: MenuGroup
    who: Who
    when: When
    checks: tuple[Check[T, S], ...]
    argument: Argument[T, S] | None
    confirm: Callable[[T], Prompt | None] | None  # What a person is asked first, if anything.
    shortcut: Shortcut | None  # A command that has one is prominent: it is also shown beside the prompt.
    # The rules never touch the disk, so the session saves these cards as the deck named in `text`, before the effect.
    saves_deck: Callable[[T], Deck] | None
    takes_photo: bool  # Only the session sends it, with an uploaded photo's name as `value`.


class Commands(Generic[T, S]):
    """One group of commands, in the order that a menu shows them."""

    def __init__(self, group: MenuGroup = "game") -> None:
        self._group = group
        self.by_name: dict[str, Definition[T, S]] = {}

    def define(
        self,
        name: str,
        label: Message | None,
        *checks: Check[T, S],
        who: Who = "anyone",
        when: When = "any time",
        argument: Argument[T, S] | None = None,
        confirm: Callable[[T], Prompt | None] | None = None,
        shortcut: Shortcut | None = None,
        saves_deck: Callable[[T], Deck] | None = None,
        takes_photo: bool = False,
    ) -> Callable[[Effect[T, S]], Effect[T, S]]:
        def add(effect: Effect[T, S]) -> Effect[T, S]:
            self.by_name[name] = Definition(
                effect, label, self._group, who, when, checks, argument, confirm, shortcut, saves_deck, takes_photo
            )
            return effect

        return add


def must(is_true: Callable[[T, S], object], otherwise: Reason) -> Check[T, S]:
    """A check that refuses the command unless `is_true`."""
    return lambda table, seat: None if is_true(table, seat) else otherwise


def given(argument: V | None, field: str) -> V:
    """The argument. The command is refused if it was sent without one."""
    if argument is None:
        raise Refusal("missing_argument", msg('That command needs "{field}".', field=field))
    return argument
