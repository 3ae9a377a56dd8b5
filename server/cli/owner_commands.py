"""`misremember tables`, `albums` and `standings`, whether or not a server is running."""

import asyncio
import sys

import click

from server.cli import logs, output
from server.cli.startup import opened_at_rest
from server.config import CannotStart, Options
from server.frontends import owner
from server.frontends.owner import OwnerError
from server.hub.database import StoreError
from server.hub.real_clock import RealClock
from server.transports import owner_socket


def run(options: Options, command: str, argument: str) -> None:
    output.replace_unprintable_characters()
    if command == "albums export":
        output.use_utf8()
    try:
        print(ask(options, command, argument))
    except OwnerError as error:
        raise click.ClickException(str(error)) from None


def ask(options: Options, command: str, argument: str = "") -> str:
    """Have the running server do it, or else open its data folder. Raises OwnerError."""
    logs.log_to(sys.stderr)
    try:
        reply = owner_socket.ask(options.data, command, argument)
        if reply is None:
            reply = asyncio.run(_run_with_no_server(options, command, argument))
    except (CannotStart, StoreError, OSError) as error:
        raise OwnerError(str(error)) from None
    return reply


async def _run_with_no_server(options: Options, command: str, argument: str) -> str:
    if not options.store_file.exists():
        raise OwnerError(f"No server has saved anything in {options.data}. Name its folder with --data.")
    async with opened_at_rest(options, RealClock()) as services:
        return await owner.run_command(services, command, argument)
