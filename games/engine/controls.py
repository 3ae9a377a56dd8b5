"""Finding a command's definition, checking it, running it, and offering it to a front end."""

from collections.abc import Iterable
from typing import Any

from decks.library.catalog import Catalog
from decks.model import Deck
from games.engine import device_commands, favourites, reacting, shared_screen, stories
from games.engine.commands import FOR_PLAY, FOR_THE_TABLE
from games.engine.narrow_table import NarrowTable
from games.engine.registry import GAMES
from games.engine.seat_commands import FOR_PEOPLE
from games.kit.commands import NOT_IN_LOBBY, Definition, Invocation
from games.protocol.frames import Control, Kind, Prompt
from games.protocol.panels import SettingView
from games.protocol.requests import Command, Reason, Refusal
from games.table import owners
from games.table.seat import Seat
from games.table.table import Table
from words.message import NOTHING, in_lines, msg
from words.text import excerpt

_NOT_HOST = Reason("not_host", msg("Only the host can do that."))
_NOT_OWNER = Reason("not_host", msg("You only host while the table's owner is away."))
_NOT_SEATED = Reason("not_seated", msg("Only a player can do that."))
_WRONG_TIME = {
    "lobby": NOT_IN_LOBBY,
    "playing": Reason("not_playing", msg("No game is under way.")),
    "over": Reason("not_over", msg("That can be done only when the game is over.")),
}


def definitions(table: Table) -> dict[str, Definition[Any, Any]]:
    """In the order that a menu shows them."""
    return {
        **FOR_PLAY.by_name,
        **GAMES[table.game].commands,
        **stories.COMMANDS.by_name,
        **favourites.COMMANDS.by_name,
        **FOR_PEOPLE.by_name,
        **device_commands.COMMANDS.by_name,
        **shared_screen.COMMANDS.by_name,
        **FOR_THE_TABLE.by_name,
        **reacting.COMMANDS.by_name,
    }


def allowed(table: Table, seat: Seat, command: str) -> Definition[Any, Any]:
    """The definition of a command that this seat may send now."""
    known = definitions(table)
    if command not in known:
        unknown = msg("There is no command '{name}'. The commands are: {names}.")
        raise Refusal("unknown_command", unknown.filled(name=excerpt(command), names=", ".join(known)))
    if reason := _why_not(table, seat, known[command]):
        raise Refusal(*reason)
    return known[command]


def is_allowed(table: Table, seat: Seat, command: str) -> bool:
    return _why_not(table, seat, definitions(table)[command]) is None


def has_a_move(table: Table, seat: Seat) -> bool:
    moves = (each for each in GAMES[table.game].commands.values() if each.shortcut and each.shortcut.is_a_move)
    return any(_why_not(table, seat, move) is None for move in moves)


def sender(table: Table, shown: Seat, command: str) -> Seat:
    """Whose command it is. A shared device also has those of its host, and its other players' shortcuts in a game."""
    definition = definitions(table).get(command) if table.roster.device_of(shown.id) else None
    if definition is None:
        return shown
    if definition.takes_photo:
        return table.roster.sender_of_photos(shown)
    others = table.roster.sharing(shown.id)
    is_part_of_the_game = definition.group == "game" and definition.shortcut and table.status == "playing"
    if definition.who not in ("host", "owner") and not is_part_of_the_game:
        others = []
    return next((seat for seat in (shown, *others) if _why_not(table, seat, definition) is None), shown)


def run(table: Table, shown: Seat, sent: Command, catalog: Catalog) -> None:
    seat = sender(table, shown, sent.command)
    definition = allowed(table, seat, sent.command)
    definition.effect(Invocation(*_table_and_seat_for(definition, table, seat), sent, catalog))
    if definition.saves_deck and seat.key is None:
        table.chat.announce("deck_has_no_key", host=seat.name, deck=sent.text or "")


def deck_to_save(table: Table, seat: Seat, command: str) -> Deck:
    """For a command that saves one, if this seat may send it."""
    saves_deck = allowed(table, sender(table, seat, command), command).saves_deck
    assert saves_deck is not None
    return saves_deck(NarrowTable(table))


def offer(table: Table, seat: Seat, command: str, definition: Definition[Any, Any]) -> Control | None:
    if definition.label is None or _why_not(table, seat, definition):
        return None
    its_table, its_seat = _table_and_seat_for(definition, table, seat)
    argument = definition.argument
    shortcut = definition.shortcut
    if shortcut and shortcut.when not in ("any time", table.status):
        shortcut = None
    if argument is None:
        prompt = None
    elif argument.options is None:
        prompt = Prompt(command, argument.question, "text", limit=argument.limit)
    elif options := tuple(argument.options(its_table, its_seat)):
        prompt = Prompt(command, argument.question, argument.kind, options)
    else:
        return None
    return Control(
        command,
        definition.label,
        field=argument.field if argument else None,
        prompt=prompt,
        confirm=definition.confirm(its_table) if definition.confirm else None,
        group=definition.group,
        prominent=shortcut is not None,
        shortcut=shortcut.key if shortcut else None,
        hint=shortcut.hint if shortcut else NOTHING,
        is_a_move=shortcut is not None and shortcut.is_a_move,
    )


def offered(table: Table, seat: Seat, settings: Iterable[SettingView]) -> tuple[Control, ...]:
    device = table.roster.device_of(seat.id)
    is_host = table.roster.host in (device.seats if device else (seat.id,))
    controls: list[Control] = []
    for command, definition in definitions(table).items():
        # A shortcut for speed: most commands are the host's, and this runs for every seat at every move.
        if definition.who == "host" and not is_host:
            continue
        if control := offer(table, sender(table, seat, command) if device else seat, command, definition):
            controls.append(control)
    if is_host:
        controls += map(_setting_control, settings)
    return tuple(controls)


def _table_and_seat_for(definition: Definition[Any, Any], table: Table, seat: Seat) -> tuple[Any, Any]:
    """A game's command is given a GameTable and a seat's id. The table's own are given the whole Table and Seat."""
    if definition.group == "game":
        return NarrowTable(table), seat.id
    return table, seat


def _why_not(table: Table, seat: Seat, definition: Definition[Any, Any]) -> Reason | None:
    who = definition.who
    if who == "player" and seat.role == "watcher":
        return _NOT_SEATED
    if who in ("host", "owner") and seat.id != table.roster.host:
        return _NOT_HOST
    if who == "owner" and not owners.may_keep_the_rooms_cards(table, seat):
        return _NOT_OWNER
    if definition.when not in ("any time", table.status):
        return _WRONG_TIME[definition.when]
    its_table, its_seat = _table_and_seat_for(definition, table, seat)
    for check in definition.checks:
        if reason := check(its_table, its_seat):
            return reason
    return None


def _setting_control(setting: SettingView) -> Control:
    kind: Kind = "choices" if setting.key == "deck" else "choice"
    prompt = Prompt("set", in_lines([setting.label, setting.about]), kind, setting.options, default=setting.value)
    return Control("set", setting.summary, "value", prompt, setting.key, group="settings")
