"""The types of the table's own commands. Unlike a game's, they are given the whole table and the whole seat."""

from games.kit.commands import Check, Commands, Invocation
from games.table.seat import Seat
from games.table.table import Table

TableCommands = Commands[Table, Seat]
TableCheck = Check[Table, Seat]
TableCall = Invocation[Table, Seat]
