"""Reading decks in a child process with limits on memory and time.

In a thread, a huge or hostile file would hold the GIL and swell the server. The child takes a list of jobs
on standard input and answers each with a line, so a folder of decks costs one start-up, and if the child
dies the first job without an answer is to blame. The child stores photos itself, and answers with their names.
Before each photo it writes a line of progress: that photo's number, and the total.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import msgspec

from decks import limits
from decks.model import Deck, DeckError
from decks.pictures import PhotoSink, PictureStore, PictureStoreError, Progress
from words.message import Listing, Message, msg

_TOO_COSTLY = msg("Reading the deck took too much time or memory. Make it smaller, or save it as plain CSV or text.")

NamedProgress = Callable[[str, int, int], object]  # The same as `Progress`, with the deck's name first.


class Job(msgspec.Struct, frozen=True):
    """A deck to read: the file or folder at `path` if there is one, otherwise `data`."""

    name: str
    game: str | None = None
    column: str | None = None
    path: bytes | None = None  # As bytes, since a file's name need not be Unicode.
    data: bytes = b""
    seconds: int = limits.SECONDS_FOR_A_FILE
    pictures_folder: bytes | None = None
    one_photo: bool = False  # The file at `path` is an image, to be stored as a deck of one card.

    @classmethod
    def for_path(
        cls,
        name: str,
        path: Path,
        game: str | None = None,
        column: str | None = None,
        pictures: PictureStore | None = None,
    ) -> "Job":
        folder = os.fsencode(pictures.folder) if pictures else None
        return cls(name, game, column, os.fsencode(path), pictures_folder=folder)


class _Failure(NamedTuple):
    """A DeckError in the form that the child sends."""

    problems: list[Message]
    in_picture_store: bool = False

    def error(self) -> DeckError:
        return PictureStoreError(self.problems) if self.in_picture_store else DeckError(self.problems)


def ignore_progress(*progress: object) -> None:
    """For when nobody is watching."""


def read(job: Job, progress: Progress = ignore_progress) -> Deck:
    [outcome] = read_all([job], lambda name, number, total: progress(number, total))
    if isinstance(outcome, DeckError):
        raise outcome
    return outcome


def read_all(jobs: Sequence[Job], progress: NamedProgress = ignore_progress) -> list[Deck | DeckError]:
    """One outcome for each job. Raises OSError if no process can be started."""
    outcomes: list[Deck | DeckError] = []
    while len(outcomes) < len(jobs):
        for line in _ask_child(jobs[len(outcomes) :]):
            if line[:1].isdigit():  # A line of progress. An answer is JSON, and starts with a bracket.
                number, total = map(int, line.split())
                current_job = jobs[len(outcomes)]
                progress(current_job.name, number, total)
                continue
            answer = msgspec.json.decode(line, type=Deck | _Failure, dec_hook=lambda _, data: _message_from_json(data))
            outcomes.append(answer if isinstance(answer, Deck) else answer.error())
        if len(outcomes) < len(jobs):  # The child died during this job. A new child gets the rest.
            outcomes.append(DeckError(_TOO_COSTLY))
    return outcomes


def _ask_child(jobs: Sequence[Job]) -> Iterator[bytes]:
    """Start a child, and yield its lines as they come. The child sets an alarm that ends it if a job is too slow."""
    with TemporaryFile() as jobs_file:
        jobs_file.write(msgspec.msgpack.encode(jobs))
        jobs_file.seek(0)
        with subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", "-m", __name__],
            stdin=jobs_file,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # glibc would keep a heap for each of a decoder's threads, and those count against the limit on memory.
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "MALLOC_ARENA_MAX": "1"},
        ) as child:
            try:
                yield from (line for line in child.stdout or () if line.endswith(b"\n"))
            finally:
                child.kill()


def _answer_jobs() -> None:
    for job in msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Job]):
        _limit_this_process(job.seconds)
        _write_line(_answer(job, partial(_write_progress, job)))


def _write_progress(job: Job, number: int, total: int) -> None:
    _limit_this_process(job.seconds)
    _write_line(b"%d %d" % (number, total))


def _write_line(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def _limit_this_process(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses, and so does a system with a lower limit.
            resource.setrlimit(resource.RLIMIT_AS, (limits.READER_MEMORY, limits.READER_MEMORY))
        signal.alarm(seconds)  # Unhandled, it ends the process even in the middle of C code.


def _answer(job: Job, progress: Progress = ignore_progress) -> bytes:
    return msgspec.json.encode(_read_here(job, progress), enc_hook=_message_to_json)


def _read_here(job: Job, progress: Progress) -> Deck | _Failure:
    from decks.library.loading import read_bytes, read_path, read_photo  # Only the child needs the readers.
    from decks.parsing.draft import Draft

    try:
        store = PictureStore(Path(os.fsdecode(job.pictures_folder))) if job.pictures_folder else None
        draft = Draft(job.name, job.game, job.column)
        photos = PhotoSink(store, progress)
        if job.path is None:
            return read_bytes(job.data, draft, photos=photos)
        path = Path(os.fsdecode(job.path))
        if job.one_photo and store:
            return read_photo(path, store)
        return read_path(path, draft, photos)
    except DeckError as error:
        return _Failure(error.problems, isinstance(error, PictureStoreError))
    except MemoryError:
        return _Failure([_TOO_COSTLY])
    except Exception as error:
        problem = msg("The deck could not be read ({cause}). Save it as plain CSV or text.", cause=type(error).__name__)
        return _Failure([problem])


def _message_to_json(message: Message) -> dict[str, object]:
    return {"template": message.template, "plural": message.plural, "values": message.values}


def _message_from_json(data: Any) -> Any:
    """In JSON a message is an object, and a listing is an array."""
    if isinstance(data, dict):
        values = {name: _message_from_json(value) for name, value in data["values"].items()}
        return Message(data["template"], data["plural"], values)
    if isinstance(data, list):
        items, style = data
        return Listing(tuple(map(_message_from_json, items)), style)
    return data


if __name__ == "__main__":
    _answer_jobs()
