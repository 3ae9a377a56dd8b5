"""`misremember tables`, `albums` and `standings`, whether or not a server is running. They import the hub late."""

import argparse
import io
import sys

from server.cli.options import add_folder_options, decks_folder, not_empty
from server.config import CannotStart, Options

# Each noun's verbs, with the argument that each takes and what it does.
_COMMANDS: dict[str, dict[str, tuple[str | None, str]]] = {
    "tables": {
        "list": (None, "list the tables, and those that were set aside"),
        "close": ("CODE", "close a table, or delete one that was set aside"),
        "restore": ("CODE", "bring back a table that was set aside"),
    },
    "albums": {
        "list": (None, "list the albums"),
        "export": ("CODE", "print a table's album, as one page of HTML"),
        "delete": ("CODE", "delete a table's album"),
    },
    "standings": {
        "list": (None, "list each guest's wins and games"),
        "delete": ("NAME", "delete the standings of the guests of that name"),
        "clear": (None, "delete everybody's standings"),
    },
}


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    for noun, verbs in _COMMANDS.items():
        group = commands.add_parser(noun, help=", ".join(verbs))
        actions = group.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for verb, (argument, meaning) in verbs.items():
            parser = actions.add_parser(verb, help=meaning, description=meaning)
            add_folder_options(parser)
            parser.set_defaults(run=_run, command=f"{noun} {verb}", argument="")
            if argument:
                parser.add_argument("argument", metavar=argument, type=not_empty)


def ask(args: argparse.Namespace, command: str, argument: str = "") -> str:
    """Have the running server do it, or else open its data folder. Raises OwnerError."""
    import asyncio

    from server.cli import logs
    from server.cli.startup import opened_at_rest
    from server.frontends import owner
    from server.hub.database import StoreError
    from server.hub.real_clock import RealClock
    from server.transports import owner_socket

    async def with_no_server() -> str:
        if not has_a_store(args):
            raise CannotStart(f"No server has saved anything in {args.data}. Name its folder with --data.")
        async with opened_at_rest(Options(args.data, decks_folder(args)), RealClock()) as services:
            return await owner.run_command(services, command, argument)

    logs.log_to(sys.stderr)
    try:
        return owner_socket.ask(args.data, command, argument) or asyncio.run(with_no_server())
    except (CannotStart, StoreError, OSError) as error:
        raise owner.OwnerError(str(error)) from None


def has_a_store(args: argparse.Namespace) -> bool:
    return bool((args.data / "tables.sqlite3").exists())


def _run(args: argparse.Namespace) -> int:
    from server.frontends.owner import OwnerError

    if isinstance(sys.stdout, io.TextIOWrapper):  # Names are in any script, and an album says that it is UTF-8.
        sys.stdout.reconfigure(encoding="utf-8" if args.command == "albums export" else None, errors="replace")
    try:
        print(ask(args, args.command, args.argument))
    except OwnerError as error:
        print(f"misremember: {error}", file=sys.stderr)
        return 1
    return 0
