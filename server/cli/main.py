"""The `misremember` command and its arguments. Each command imports its code when it runs, so --help stays quick."""

import sys
from pathlib import Path
from typing import Any

import click

from server.cli import options
from server.config import Options


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    epilog="Each option of the server is also an environment variable: --port is MISREMEMBER_PORT, and so on.",
)
def main() -> None:
    """Party games of memory and bluffing, played over SSH and in a browser."""
    if sys.platform == "win32":
        raise click.ClickException(
            "Misremember's server needs Linux or macOS. On Windows, run it in WSL; guests need only a browser."
        )


@main.command()
@options.server_options
def serve(**given: Any) -> None:
    """Run the server until Ctrl+C."""
    from server.cli import hosting

    hosting.host(Options(**given), seated=False)


@main.command()
@options.server_options
def play(**given: Any) -> None:
    """Run the server and take a seat at it, in this terminal."""
    from server.cli import hosting

    hosting.host(Options(**given), seated=True)


@main.group("decks")
def decks_group() -> None:
    """List, check, show, share and remove decks."""


@decks_group.command("list")
@options.folder_options
def list_decks(data: Path, decks: Path) -> None:
    """List the built-in decks, yours, and your guests'."""
    from server.cli import deck_commands

    deck_commands.list_all(decks)


@decks_group.command("check")
@click.argument("file")
@options.reading_options
@options.folder_options
def check_deck(file: str, data: Path, decks: Path, **chosen: str | None) -> None:
    """Show how a deck is read.

    That is its first cards, the choices that it is read by, and what is left out. FILE is a file, a folder or zip of
    photos, or a deck's name.
    """
    from server.cli import deck_commands

    deck_commands.check(decks, file, chosen)


@decks_group.command("show")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@options.reading_options
@options.folder_options
def show_deck(file: str, as_json: bool, data: Path, decks: Path, **chosen: str | None) -> None:
    """Print a deck's cards, as a file that is always read in the same way.

    FILE is a file, a folder or zip of photos, or a deck's name.
    """
    from server.cli import deck_commands

    deck_commands.show(decks, file, chosen, as_json)


@decks_group.command("share")
@click.argument("name")
@options.folder_options
def share_deck(name: str, data: Path, decks: Path) -> None:
    """Offer a guest's deck to every table."""
    from server.cli import deck_commands

    deck_commands.share(decks, name)


@decks_group.command("remove")
@click.argument("name")
@options.folder_options
def remove_deck(name: str, data: Path, decks: Path) -> None:
    """Delete a deck from the decks folder."""
    from server.cli import deck_commands

    deck_commands.remove(Options(data, decks), name)


@main.group()
def tables() -> None:
    """List, close and restore tables."""


@main.group()
def albums() -> None:
    """List, export and delete albums."""


@main.group()
def standings() -> None:
    """List, delete and clear standings."""


def _add_owner_command(group: click.Group, verb: str, description: str, takes: str | None = None) -> None:
    """These all work alike: `server.frontends.owner` does the work. `takes` names the argument, if there is one."""

    @group.command(verb, help=description)
    @options.folder_options
    def command(data: Path, decks: Path, argument: str = "") -> None:
        from server.cli import owner_commands

        owner_commands.run(Options(data, decks), f"{group.name} {verb}", argument)

    if takes:
        command.params.append(click.Argument(["argument"], metavar=takes, type=options.not_empty))


_add_owner_command(tables, "list", "List the tables, and those that were set aside.")
_add_owner_command(tables, "close", "Close a table, or delete one that was set aside.", takes="CODE")
_add_owner_command(tables, "restore", "Bring back a table that was set aside.", takes="CODE")
_add_owner_command(albums, "list", "List the albums.")
_add_owner_command(albums, "export", "Print a table's album, as one page of HTML.", takes="CODE")
_add_owner_command(albums, "delete", "Delete a table's album.", takes="CODE")
_add_owner_command(standings, "list", "List each guest's wins and games.")
_add_owner_command(standings, "delete", "Delete the standings of the guests of that name.", takes="NAME")
_add_owner_command(standings, "clear", "Delete everybody's standings.")
