"""Finding a command's definition, checking it, and offering it to a front end."""

from collections.abc import Iterable

from games.engine import stories
from games.engine.commands import FOR_PLAY, FOR_THE_TABLE
from games.engine.registry import GAMES
from games.engine.seat_commands import FOR_PEOPLE
from games.kit.commands import HOST, Definition
from games.kit.seat import Seat
from games.kit.table import Table
from games.protocol.frames import Control, Kind, Prompt
from games.protocol.panels import SettingView
from games.protocol.requests import Reason, Refusal
from words.message import msg
from words.text import excerpt


def definitions(table: Table) -> dict[str, Definition]:
    """In the order that a menu shows them."""
    return FOR_PLAY | GAMES[table.game].commands | stories.COMMANDS | FOR_PEOPLE | FOR_THE_TABLE


def allowed(table: Table, seat: Seat, command: str) -> Definition:
    """The definition of a command that this seat may send now."""
    known = definitions(table)
    if command not in known:
        unknown = msg(
            "There is no command '{name}'. The commands are: {names}.", name=excerpt(command), names=", ".join(known)
        )
        raise Refusal("unknown_command", unknown)
    if reason := _why_not(table, seat, known[command]):
        raise Refusal(*reason)
    return known[command]


def offer(table: Table, seat: Seat, command: str, definition: Definition) -> Control | None:
    if definition.label is None or _why_not(table, seat, definition):
        return None
    argument = definition.argument
    if argument is None:
        return Control(command, definition.label, confirm=definition.confirm(table))
    if argument.options is None:
        prompt = Prompt(command, argument.question, "text", limit=argument.limit)
    elif options := tuple(argument.options(table, seat)):
        prompt = Prompt(command, argument.question, argument.kind, options)
    else:
        return None
    return Control(command, definition.label, argument.field, prompt, confirm=definition.confirm(table))


def offered(table: Table, seat: Seat, settings: Iterable[SettingView]) -> tuple[Control, ...]:
    hosting = seat.id == table.roster.host
    # Most commands are the host's, and this runs for every seat at every move.
    candidates = (each for each in definitions(table).items() if hosting or HOST not in each[1].checks)
    controls = [control for each in candidates if (control := offer(table, seat, *each))]
    if hosting:
        controls += map(_setting_control, settings)
    return tuple(controls)


def _why_not(table: Table, seat: Seat, definition: Definition) -> Reason | None:
    for check in definition.checks:
        if reason := check(table, seat):
            return reason
    return None


def _setting_control(setting: SettingView) -> Control:
    kind: Kind = "choices" if setting.key == "deck" else "choice"
    prompt = Prompt("set", setting.label, kind, setting.options, default=setting.value)
    return Control("set", setting.summary, "value", prompt, setting.key)
