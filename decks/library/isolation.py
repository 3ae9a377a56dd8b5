"""Reading decks in a child process with limits on memory and time.

In a thread, a huge or hostile file would hold the GIL and swell the server. The child takes a list of jobs
on standard input and answers each with a line, so a folder of decks costs one start-up, and if the child
dies the first job without an answer is to blame. The child stores photos itself, and answers with their names.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from decks import limits
from decks.model import Deck, DeckError
from decks.pictures import PictureStore, PictureStoreError
from words.message import Listing, Message, msg

_TOO_COSTLY = msg("Reading the deck took too much time or memory. Make it smaller, or save it as plain CSV or text.")
_SECONDS_TO_START = 30


class Job(msgspec.Struct, frozen=True):
    """A deck to read: the file or folder at `path` if there is one, otherwise `data`."""

    name: str
    game: str | None = None
    path: bytes | None = None  # As bytes, since a file's name need not be Unicode.
    data: bytes = b""
    seconds: int = limits.SECONDS_FOR_A_FILE
    pictures_folder: bytes | None = None
    one_photo: bool = False  # The file at `path` is an image, to be stored as a deck of one card.

    @classmethod
    def for_path(cls, name: str, path: Path, game: str | None = None, pictures: PictureStore | None = None) -> "Job":
        many_photos = os.path.isdir(path) or (os.path.isfile(path) and os.path.getsize(path) > limits.MAX_BYTES)
        seconds = limits.SECONDS_FOR_A_FOLDER if many_photos else limits.SECONDS_FOR_A_FILE
        return cls(name, game, os.fsencode(path), seconds=seconds, pictures_folder=folder_of(pictures))


def folder_of(pictures: PictureStore | None) -> bytes | None:
    return os.fsencode(pictures.folder) if pictures else None


class _Failure(NamedTuple):
    """A DeckError as it crosses from the child."""

    problems: list[Message]
    in_picture_store: bool = False

    def error(self) -> DeckError:
        return PictureStoreError(self.problems) if self.in_picture_store else DeckError(self.problems)


def read(job: Job) -> Deck:
    [outcome] = read_all([job])
    if isinstance(outcome, DeckError):
        raise outcome
    return outcome


def read_all(jobs: Sequence[Job]) -> list[Deck | DeckError]:
    """One outcome for each job. Raises OSError if no process can be started."""
    outcomes: list[Deck | DeckError] = []
    while remaining := jobs[len(outcomes) :]:
        answers = _ask_child(remaining)
        for line in answers:
            answer = msgspec.json.decode(line, type=Deck | _Failure, dec_hook=lambda _, data: _from_data(data))
            outcomes.append(answer if isinstance(answer, Deck) else answer.error())
        if len(answers) < len(remaining):
            outcomes.append(DeckError(_TOO_COSTLY))
    return outcomes


def _ask_child(jobs: Sequence[Job]) -> list[bytes]:
    try:
        output = subprocess.run(
            [sys.executable, "-P", "-W", "ignore", "-m", __name__],
            input=msgspec.msgpack.encode(jobs),
            capture_output=True,
            timeout=_SECONDS_TO_START + sum(job.seconds for job in jobs),
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        ).stdout
    except subprocess.TimeoutExpired as expired:
        output = expired.stdout or b""
    return output.split(b"\n")[:-1]


def _answer_jobs() -> None:
    for job in msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Job]):
        _limit_this_process(job.seconds)
        sys.stdout.buffer.write(_answer(job) + b"\n")
        sys.stdout.buffer.flush()


def _limit_this_process(seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses, and so does a system with a lower limit.
            resource.setrlimit(resource.RLIMIT_AS, (limits.READER_MEMORY, limits.READER_MEMORY))
        signal.alarm(seconds)  # Unhandled, it ends the process even in the middle of C code.


def _answer(job: Job) -> bytes:
    return msgspec.json.encode(_read_here(job), enc_hook=_as_data)


def _read_here(job: Job) -> Deck | _Failure:
    from decks.library.loading import read_path, read_photo  # Only the child needs the readers.
    from decks.parsing.reading import read_bytes

    try:
        pictures = PictureStore(Path(os.fsdecode(job.pictures_folder))) if job.pictures_folder else None
        if job.one_photo and pictures:
            return read_photo(Path(os.fsdecode(job.path or b"")), pictures)
        if job.path is None:
            return read_bytes(job.name, job.data, game=job.game, pictures=pictures)
        return read_path(job.name, Path(os.fsdecode(job.path)), job.game, pictures)
    except DeckError as error:
        return _Failure(error.problems, isinstance(error, PictureStoreError))
    except MemoryError:
        return _Failure([_TOO_COSTLY])
    except Exception as error:
        problem = msg("The deck could not be read ({cause}). Save it as plain CSV or text.", cause=type(error).__name__)
        return _Failure([problem])


def _as_data(message: Message) -> dict[str, object]:
    return {"template": message.template, "plural": message.plural, "values": message.values}


def _from_data(data: Any) -> Any:
    """In JSON a message is an object, and a listing is an array."""
    if isinstance(data, dict):
        values = {name: _from_data(value) for name, value in data["values"].items()}
        return Message(data["template"], data["plural"], values)
    if isinstance(data, list):
        items, style = data
        return Listing(tuple(map(_from_data, items)), style)
    return data


if __name__ == "__main__":
    _answer_jobs()
