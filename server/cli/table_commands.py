"""`misremember tables ...`, whether or not a server is running. The hub is imported only once one of these runs."""

import argparse
import io
import sys

from server.cli.options import add_folder_options, decks_folder
from server.config import CannotStart, Options

_VERBS = {
    "list": "list the tables, and those that were set aside",
    "close": "close a table, or delete one that was set aside",
    "restore": "bring back a table that was set aside",
}


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    tables = commands.add_parser("tables", help="list, close and restore tables")
    actions = tables.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for verb, meaning in _VERBS.items():
        parser = actions.add_parser(verb, help=meaning, description=meaning)
        add_folder_options(parser)
        parser.set_defaults(run=_run, verb=verb, code="")
        if verb != "list":
            parser.add_argument("code", metavar="CODE")


def _run(args: argparse.Namespace) -> int:
    import asyncio

    from server.cli import logs
    from server.cli.startup import opened_hub
    from server.hub import owner
    from server.hub.database import StoreError
    from server.hub.real_clock import RealClock
    from server.transports import owner_socket

    async def with_no_server() -> str:
        if not (args.data / "tables.sqlite3").exists():
            raise CannotStart(f"No server has saved anything in {args.data}. Name its folder with --data.")
        async with opened_hub(Options(args.data, decks_folder(args)), RealClock()) as hub:
            return await owner.obey(hub, args.verb, args.code)

    logs.log_to(sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Players' names are in any script.
        sys.stdout.reconfigure(errors="replace")
    try:
        print(owner_socket.ask(args.data, args.verb, args.code) or asyncio.run(with_no_server()))
    except (owner.OwnerError, CannotStart, StoreError, OSError) as error:
        print(f"misremember: {error}", file=sys.stderr)
        return 1
    return 0
