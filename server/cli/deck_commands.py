"""`misremember decks ...`. The readers are imported only once one of these commands runs."""

import argparse
import io
import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from server.cli import owner_commands
from server.cli.options import add_folder_options, decks_folder
from words.language import ENGLISH
from words.message import NOTHING, Message, listing, msg, plural

if TYPE_CHECKING:
    from decks.library.catalog import GuestDeck
    from decks.library.folder import DeckFile
    from decks.model import Deck

_Command = Callable[[argparse.Namespace], None]


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    decks = commands.add_parser("decks", help="list, check, show, share and remove decks")
    actions = decks.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, command: _Command, meaning: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=meaning, description=meaning)
        add_folder_options(parser)
        parser.set_defaults(run=partial(_run, command))
        return parser

    add("list", _list, "list the built-in decks, yours, and your guests'")
    check = add("check", _check, "show how a deck is read: its first cards, each guess, and what is left out")
    show = add("show", _show, "print a deck as it was understood")
    for parser in (check, show):
        parser.add_argument("file", metavar="FILE", help="a file, a folder or zip of photos, or a deck's name")
        # These are decks.model.KINDS, which would make --help import msgspec.
        parser.add_argument("--game", choices=("amnesia", "memoria"), help="the game that a list is for")
        parser.add_argument("--column", metavar="NAME", help="the column or key that holds the phrases, or its number")
    show.add_argument("--json", action="store_true", help="print JSON")
    add("share", _share, "offer a guest's deck to every table").add_argument("name", metavar="NAME")
    add("remove", _remove, "delete a deck from the decks folder").add_argument("name", metavar="NAME")


def _run(command: _Command, args: argparse.Namespace) -> int:
    from decks.model import DeckError

    if isinstance(sys.stdout, io.TextIOWrapper):  # JSON is UTF-8, whatever the terminal can show.
        sys.stdout.reconfigure(encoding="utf-8" if getattr(args, "json", False) else None, errors="replace")
    try:
        command(args)
        sys.stdout.flush()
    except DeckError as error:
        print(ENGLISH.say(error.message), file=sys.stderr)
        return 1
    except BrokenPipeError:  # As with `| head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _list(args: argparse.Namespace) -> None:
    from rich.cells import cell_len, set_cell_size

    from decks.library.library import Library
    from decks.model import Deck

    catalog = Library(decks_folder(args)).scan(lambda name, number, total: _show_progress(number, total))
    rows = [(name, outcome, NOTHING) for name, outcome in (catalog.decks | catalog.broken).items()]
    rows += [(each.name, each.outcome, _whose(each)) for each in catalog.uploads]
    width = max(cell_len(name) for name, _, _ in rows)
    for name, outcome, whose in rows:
        if isinstance(outcome, Deck):
            size = plural("{count} card", "{count} cards", outcome.size)
            about = f"{outcome.game}  {ENGLISH.say(size):>12}  {ENGLISH.say(whose)}"
        else:
            about = ENGLISH.say(msg("can't be used. {problem}", problem=outcome.problems[0]))
        print(f"{set_cell_size(name, width)}  {about}".rstrip())
    print()
    print(ENGLISH.say(msg("Your own decks go in {folder}", folder=str(decks_folder(args)))))


def _whose(upload: "GuestDeck") -> Message:
    if upload.shared:
        return msg("a guest's, shared with every table")
    return msg("a guest's, private") if upload.owner else msg("nobody's, and waits for `decks share`")


def _check(args: argparse.Namespace) -> None:
    from decks.library.report import summary

    for line in summary(_find(args)):
        print(ENGLISH.say(line))
    if args.column:
        print(ENGLISH.say(msg("For a server to read it so, head that column 'phrase', or upload it with --column.")))


def _show(args: argparse.Namespace) -> None:
    from decks.library.report import as_json, as_text, notes

    deck = _find(args)
    print(json.dumps(as_json(deck), ensure_ascii=False, indent=1) if args.json else as_text(deck))
    for note in notes(deck):
        print(ENGLISH.say(note), file=sys.stderr)


def _share(args: argparse.Namespace) -> None:
    from decks.library import uploads
    from decks.model import DeckError

    found = _installed(args, args.name)
    if found is None or not found.is_upload:
        none = msg("No guest has a deck called {name}. Your own and the built-in ones are on offer to every table.")
        raise DeckError(none.filled(name=repr(args.name)))
    try:
        uploads.set_shared(found.path, True)
    except OSError as error:
        raise DeckError(uploads.cannot_save(error)) from error
    print(ENGLISH.say(msg("{name} is on offer to every table.", name=found.name)))


def _remove(args: argparse.Namespace) -> None:
    from decks.library.built_in import BUILT_IN
    from decks.library.library import Library
    from decks.model import DeckError
    from decks.parsing.draft import quoted

    found = _installed(args, args.name)
    if found is None and args.name in BUILT_IN:
        raise DeckError(msg("The deck {name} is built in, and can't be removed.", name=quoted(args.name)))
    if found is None:
        raise DeckError(msg("The deck {name} is not in the decks folder.", name=quoted(args.name)))
    Library(decks_folder(args)).remove(found)
    print(ENGLISH.say(msg("Removed {name}.", name=args.name)))
    if owner_commands.has_a_store(args):
        _delete_its_photos(args)


def _delete_its_photos(args: argparse.Namespace) -> None:
    from decks.model import DeckError
    from server.frontends.owner import OwnerError

    try:
        owner_commands.ask(args, "pictures tidy")
    except OwnerError as error:
        kept = msg("Its photos, if it had any, are deleted when the server next starts. {cause}", cause=str(error))
        raise DeckError(kept) from None


def _installed(args: argparse.Namespace, name: str) -> "DeckFile | None":
    """The file of that name in the decks folder. Two owners may use one name, and then it asks which."""
    from decks.library import folder
    from decks.model import DeckError

    found = folder.named(decks_folder(args), name)
    if len(found) > 1:
        files = listing(map(_described, found), "commas")
        raise DeckError(msg("Several files have that name: {files}. Which one? Name it in full.", files=files))
    return found[0] if found else None


def _described(file: "DeckFile") -> str:
    from decks.parsing.draft import quoted

    saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.path.lstat().st_mtime))
    return f"{quoted(file.path.name)} ({saved})"


def _find(args: argparse.Namespace) -> "Deck":
    """The deck that FILE stands for: a built-in deck's name, a path, or a name in the decks folder."""
    from decks.library import folder, isolation
    from decks.library.built_in import BUILT_IN, RESERVED, builtin
    from decks.limits import MAX_BYTES
    from decks.model import DeckError

    if args.file in RESERVED and not os.path.isfile(args.file):
        return builtin(args.file)
    # The reader's process can't open a pipe of ours, such as /dev/stdin.
    if os.path.exists(args.file) and Path(args.file).is_fifo():
        with open(args.file, "rb") as pipe:
            return isolation.read(isolation.Job("deck", args.game, args.column, data=pipe.read(MAX_BYTES + 1)))
    if os.path.lexists(args.file):
        found = folder.entry(Path(os.path.abspath(args.file)))
    elif installed := _installed(args, args.file):
        found = installed
    elif args.file in BUILT_IN:
        return builtin(args.file)
    else:
        raise DeckError(
            msg("There is no file or deck called {name}. Try: misremember decks list", name=repr(args.file))
        )
    return isolation.read(isolation.Job.for_path(found.name, found.path, args.game, args.column), _show_progress)


def _show_progress(number: int, total: int) -> None:
    """At a terminal each line replaces the last, and the next thing printed replaces that."""
    from decks.library.report import PHOTOS_BETWEEN_LINES, progress

    if sys.stderr.isatty():
        print(ENGLISH.say(progress(number, total)) if number < total else "\x1b[K", end="\r", file=sys.stderr)
    elif number % PHOTOS_BETWEEN_LINES == 0:
        print(ENGLISH.say(progress(number, total)), file=sys.stderr)
