"""What `misremember decks ...` does."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from msgspec.structs import replace

from decks.library import download, folder, loading, old_uploads, report, uploads
from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import GuestDeck
from decks.library.folder import DeckFile
from decks.library.library import Library
from decks.library.loading import PhotoSink
from decks.model import Deck, DeckError
from decks.parsing.cards import quoted
from decks.parsing.reading import Reading
from server.cli import output
from server.config import Options
from words.language import ENGLISH
from words.message import Message, Text, listing, msg, plural

_ERASE_LINE = "\x1b[K"


@contextmanager
def _deck_command() -> Iterator[None]:
    """Sets up the output. A DeckError is printed, and the exit status is then 1."""
    output.replace_unprintable_characters()
    try:
        yield
        sys.stdout.flush()
    except DeckError as error:
        print(ENGLISH.say(error.message), file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:
        # The reader has stopped, as `head` does. Click would exit with 1, which here means that the deck is bad.
        # Python flushes the output again on exit, so what is left of it goes to /dev/null.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@_deck_command()
def list_all(decks_folder: Path) -> None:
    from rich.cells import cell_len, set_cell_size  # Only this command needs it.

    catalog = Library(decks_folder, progress=lambda _, *progress: _show_progress(*progress)).read_everything()
    remarks = dict.fromkeys(catalog.replaced_built_ins, "yours, in place of the built-in deck")
    remarks |= dict.fromkeys(catalog.unsure, "its layout is not clear: see `decks check`")
    rows = [(name, _describe_deck(deck, remarks.get(name, ""))) for name, deck in catalog.decks.items()]
    rows += [(name, _describe_deck(error)) for name, error in catalog.broken.items()]
    rows += [(upload.name, _describe_deck(upload.outcome, _whose(upload))) for upload in catalog.uploads]
    width = max(cell_len(name) for name, _ in rows)
    for name, description in rows:
        print(f"{set_cell_size(name, width)}  {description}".rstrip())
    print()
    print(ENGLISH.say(msg("Your own decks go in {folder}", folder=str(decks_folder))))


def _describe_deck(outcome: Deck | DeckError, remark: Text = "") -> str:
    if isinstance(outcome, DeckError):
        return ENGLISH.say(msg("can't be used. {problem}", problem=outcome.problems[0]))
    size = plural("{count} card", "{count} cards", outcome.size)
    return f"{outcome.game}  {ENGLISH.say(size):>12}  {ENGLISH.say(remark)}"


def _whose(upload: GuestDeck) -> Message:
    if upload.shared:
        return msg("a guest's, shared with every table")
    if upload.owner:
        return msg("a guest's, private")
    return msg("nobody's, and waits for `decks share`")


@_deck_command()
def check(decks_folder: Path, file: str, options: Mapping[str, str | None]) -> None:
    reading = _read_without_doubt(decks_folder, file, options)
    for line in report.summary(reading.deck(), reading):
        print(ENGLISH.say(line))
    if any(answer for name, answer in options.items() if name != "game"):
        advice = msg(
            "For a server to read it so, give `decks show` these options, and save what it prints as NAME.toml."
        )
        print(ENGLISH.say(advice))


@_deck_command()
def show(decks_folder: Path, file: str, options: Mapping[str, str | None], as_json: bool) -> None:
    deck = _read_without_doubt(decks_folder, file, options).deck()
    output.use_utf8()
    if as_json:
        print(json.dumps(report.as_json(deck), ensure_ascii=False, indent=1))
    elif deck.assets:
        print("\n".join(map(report.as_played, deck.cards)))
    else:
        print(download.as_text(deck), end="")
    for note in report.notes(deck):
        print(ENGLISH.say(note), file=sys.stderr)


@_deck_command()
def share(decks_folder: Path, name: str) -> None:
    found = _find_in_folder(decks_folder, name)
    if found is None or not found.is_upload:
        refusal = msg(
            "No guest has a deck called {name}. Every table can already play your own decks and the built-in ones."
        )
        raise DeckError(refusal.filled(name=repr(name)))
    if found.old_upload:
        old_uploads.share(found.old_upload)
    else:
        uploads.save(found.path, replace(uploads.load(found.path), shared=True))
    print(ENGLISH.say(msg("Every table can now play {name}.", name=folder.true_name(found))))


@_deck_command()
def remove(options: Options, name: str) -> None:
    found = _find_in_folder(options.decks, name)
    if found is None and name in BUILT_IN:
        raise DeckError(msg("The deck {name} is built in, and can't be removed.", name=quoted(name)))
    if found is None:
        raise DeckError(msg("The deck {name} is not in the decks folder.", name=quoted(name)))
    Library(options.decks).remove(found.path, name)
    print(ENGLISH.say(msg("Removed {name}.", name=name)))
    if options.store_file.exists():
        _delete_unused_photos(options)


def _delete_unused_photos(options: Options) -> None:
    # These import most of the server, which the other deck commands don't need.
    from server.cli import owner_commands
    from server.frontends.owner import OwnerError

    try:
        owner_commands.ask(options, "pictures tidy")
    except OwnerError as error:
        problem = msg("Its photos, if it had any, are deleted when the server next starts. {cause}", cause=str(error))
        raise DeckError(problem) from None


def _find_in_folder(decks_folder: Path, name: str) -> DeckFile | None:
    """Two owners may use one name. The error then asks for the file's whole name."""
    found = folder.named(decks_folder, name)
    if len(found) > 1:
        files = listing(map(_describe_file, found), "commas")
        raise DeckError(msg("Several files have that name: {files}. Which one? Name it in full.", files=files))
    return found[0] if found else None


def _describe_file(file: DeckFile) -> str:
    saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.path.lstat().st_mtime))
    return f"{quoted(file.path.name)} ({saved})"


def _read_without_doubt(decks_folder: Path, file: str, options: Mapping[str, str | None]) -> Reading:
    reading = _read(decks_folder, file, {name: answer for name, answer in options.items() if answer})
    if reading.doubts:
        raise DeckError(report.asking(reading))
    if isinstance(reading.outcome, DeckError):
        raise DeckError([msg("{file} can't be used.", file=quoted(Path(file).name)), *reading.outcome.problems])
    return reading


def _read(decks_folder: Path, file: str, chosen: Mapping[str, str]) -> Reading:
    """`file` is tried as a path, then as a name in the decks folder, and then as a built-in deck's name."""
    sink = PhotoSink(progress=_show_progress)
    if os.path.exists(file) and Path(file).is_fifo():
        # The processes that read decks can't open this process's pipes, such as /dev/stdin.
        with open(file, "rb") as pipe, NamedTemporaryFile() as copy:
            shutil.copyfileobj(pipe, copy)
            copy.flush()
            return loading.read_path(Path(copy.name), "deck", chosen, sink)
    found = folder.entry(Path(os.path.abspath(file))) if os.path.lexists(file) else _find_in_folder(decks_folder, file)
    if found is None and file in BUILT_IN:
        return Reading(builtin(file))
    if found is None:
        raise DeckError(msg("There is no file or deck called {name}. Try: misremember decks list", name=repr(file)))
    if found.old_upload:
        return Reading(old_uploads.read(found.old_upload, found.name, sink).deck)
    if found.is_upload:
        return Reading(uploads.load(found.path).deck)
    return loading.read_path(found.path, found.name, chosen, sink)


def _show_progress(number: int, total: int) -> None:
    """At a terminal, each line is written over the one before. Elsewhere, a line is printed now and then."""
    line = ENGLISH.say(report.progress(number, total))
    if sys.stderr.isatty():
        print(line if number < total else _ERASE_LINE, end="\r", file=sys.stderr)
    elif number % report.PHOTOS_BETWEEN_LINES == 0:
        print(line, file=sys.stderr)
