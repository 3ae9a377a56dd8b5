"""How a command is defined: its label, its checks and its effect, together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from decks.library.catalog import Catalog
from decks.model import Deck
from games.kit import owners
from games.kit.seat import Seat
from games.kit.table import Table
from games.protocol.frames import Kind, Option, Prompt
from games.protocol.requests import Command, Reason, Refusal
from words.message import Message, msg

T = TypeVar("T")

Check = Callable[[Table, Seat], Reason | None]  # Gives the reason why this seat may not, if there is one.


@dataclass(frozen=True)
class Invocation:
    """One use of a command, which has passed its checks."""

    table: Table
    seat: Seat
    sent: Command
    catalog: Catalog


Effect = Callable[[Invocation], None]
Confirmation = Callable[[Table], Prompt | None]  # What a person is asked first, if anything.


@dataclass(frozen=True)
class Argument:
    """How a front end asks for a field of the command. With no options to choose from, it is text."""

    field: str
    question: Message
    options: Callable[[Table, Seat], Iterable[Option]] | None = None
    kind: Kind = "choice"
    limit: int | None = None


@dataclass(frozen=True)
class Definition:
    effect: Effect
    label: Message | None  # None for a command that is not put in a menu.
    checks: tuple[Check, ...]
    argument: Argument | None
    confirm: Confirmation
    # The rules never touch the disk, so the session saves these cards as the deck named in `text`, before the effect.
    keeps: Callable[[Table], Deck] | None
    takes_photo: bool  # Only the session sends it, with an uploaded photo's name as `value`.


class Commands(dict[str, Definition]):
    """Definitions by name, in the order that a menu shows them."""

    def define(
        self,
        name: str,
        label: Message | None,
        *checks: Check,
        argument: Argument | None = None,
        confirm: Confirmation = lambda table: None,
        keeps: Callable[[Table], Deck] | None = None,
        takes_photo: bool = False,
    ) -> Callable[[Effect], Effect]:
        def add(effect: Effect) -> Effect:
            self[name] = Definition(effect, label, checks, argument, confirm, keeps, takes_photo)
            return effect

        return add


def must(holds: Callable[[Table, Seat], object], otherwise: Reason) -> Check:
    return lambda table, seat: None if holds(table, seat) else otherwise


def given(argument: T | None, field: str) -> T:
    if argument is None:
        raise Refusal("missing_argument", msg('That command needs "{field}".', field=field))
    return argument


def note_no_key(call: Invocation) -> None:
    """For a command that has kept a deck."""
    if call.seat.key is None:
        call.table.chat.announce("deck_has_no_key", host=call.seat.name, deck=call.sent.text or "")


HOST = must(lambda table, seat: seat.id == table.roster.host, Reason("not_host", msg("Only the host can do that.")))
OWNS_THE_TABLE = must(
    owners.may_keep_the_rooms_cards, Reason("not_host", msg("You only host while the table's owner is away."))
)
SEATED = must(lambda _, seat: seat.role != "watcher", Reason("not_seated", msg("Only a player can do that.")))
IN_LOBBY = must(
    lambda table, _: table.status == "lobby", Reason("not_in_lobby", msg("That can be done only in the lobby."))
)
PLAYING = must(lambda table, _: table.status == "playing", Reason("not_playing", msg("No game is under way.")))
OVER = must(
    lambda table, _: table.status == "over", Reason("not_over", msg("That can be done only when the game is over."))
)
