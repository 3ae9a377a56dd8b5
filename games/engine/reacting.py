"""The command `react`. The rules only check it: a reaction is never saved, and the hub passes it on."""

from games.engine.table_commands import TableCall, TableCommands
from games.kit.commands import Argument, given, must
from games.protocol.frames import Option
from games.protocol.reactions import REACT, REACTIONS
from games.protocol.requests import Reason, Refusal
from words.message import msg

COMMANDS = TableCommands("reactions")
_OPTIONS = tuple(Option(value, kind.label) for value, kind in REACTIONS.items())


@COMMANDS.define(
    REACT,
    msg("React"),
    must(
        lambda table, _: table.settings["reactions"] == "on",
        Reason("reactions_off", msg("The host has turned reactions off.")),
    ),
    argument=Argument("value", msg("React how?"), lambda table, seat: _OPTIONS),
)
def _react(call: TableCall) -> None:
    if str(given(call.sent.value, "value")) not in REACTIONS:
        raise Refusal("bad_value", msg("A reaction is one of: {values}.", values=", ".join(REACTIONS)))
