"""Files that are being received. They go to the disk, because a zip of photos is too large for memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from decks.library.uploads import cannot_save
from decks.limits import MAX_ARRIVING_BYTES, MAX_BYTES, MAX_ZIP_BYTES, TOO_LARGE, ZIP, ZIP_TOO_LARGE
from decks.model import DeckError
from words.message import msg

_TOO_BUSY = msg("The server is receiving too many large files. Try again in a few minutes.")


class Incoming:
    def __init__(self, file: IO[bytes], all_files: set["Incoming"]) -> None:
        self.path = Path(file.name)
        self.size = 0
        self._file = file
        self._all_files = all_files
        self._first_bytes = b""  # Enough to tell whether it is a zip.

    def write(self, chunk: bytes) -> None:
        self.size += len(chunk)
        if sum(file.size for file in self._all_files) > MAX_ARRIVING_BYTES:
            raise DeckError(_TOO_BUSY)
        self._file.write(chunk)
        self._file.flush()

    def write_deck(self, chunk: bytes) -> None:
        """A zip may be much larger than any other deck."""
        self._first_bytes += chunk[: len(ZIP) - len(self._first_bytes)]
        most, too_large = (MAX_ZIP_BYTES, ZIP_TOO_LARGE) if self._first_bytes == ZIP else (MAX_BYTES, TOO_LARGE)
        if self.size + len(chunk) > most:
            raise DeckError(too_large)
        self.write(chunk)


class Inbox:
    """Nobody waits for another's file. Only the space that all of them take together is limited."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder  # The system's temporary folder may be held in memory.
        self._files: set[Incoming] = set()

    @contextmanager
    def new_file(self) -> Iterator[Incoming]:
        """If a killed process leaves it behind, `decks.files.delete_unfinished` knows it by its name."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._folder, prefix=".", suffix=".tmp") as file:
                incoming = Incoming(file, self._files)
                self._files.add(incoming)
                try:
                    yield incoming
                finally:
                    self._files.remove(incoming)
        except (ConnectionError, TimeoutError):  # These are OSErrors too, but they come from the network.
            raise
        except OSError as error:
            raise DeckError(cannot_save(error)) from error
