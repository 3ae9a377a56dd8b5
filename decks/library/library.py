"""The built-in decks and those in the decks folder."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from time import monotonic

from decks.library import loading, old_uploads, uploads
from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import Catalog, GuestDeck, StillReading
from decks.library.folder import DeckFile, entries, entry
from decks.library.loading import PASSING_FAULTS, PhotoSink
from decks.library.uploads import Upload
from decks.model import Deck, DeckError
from decks.parsing.cards import quoted
from decks.parsing.reading import Reading
from decks.pictures import Arrival, PictureStore
from words.message import msg
from words.text import one_line

NamedProgress = Callable[[str, int, int], object]  # The same as `Progress`, with the deck's name first.

_FILES_READ_AT_ONCE = 8
_LONGEST_RETRY_PAUSE = 60  # Seconds.


class Library:
    """Any thread may call it. With no picture store it changes nothing on the disk."""

    def __init__(
        self, folder: Path, pictures: PictureStore | None = None, progress: NamedProgress = lambda *_: None
    ) -> None:
        self.folder = folder
        self.pictures = pictures
        self._progress = progress
        self._scanning = threading.Lock()
        self._threads = ThreadPoolExecutor(_FILES_READ_AT_ONCE, "library")
        self._known: dict[DeckFile, Reading | GuestDeck] = {}
        self._being_read: dict[DeckFile, Future[None]] = {}
        self._first_work: list[Future[None]] | None = None
        self._catalog: Catalog | None = None
        self._catalog_is_of: object = None
        self._retry_at = 0.0
        self._retry_pause = 0
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)

    def stop_if_closed(self) -> None:
        """A long reading calls this before each photo, so that the server need not wait for it to end."""
        if self._closed:
            raise DeckError(msg("The server is stopping."))

    def scan(self) -> Catalog:
        """The decks on offer now: the very same catalog as last time, if nothing has changed.

        It starts to read the host's new files, and does not wait for them. A changed file has its old cards meanwhile.
        """
        with self._scanning:
            found = entries(self.folder)
            self._being_read = {file: work for file, work in self._being_read.items() if not work.done()}
            busy = {file.path for file in self._being_read}
            for file in found:
                if file.path not in busy and self._should_read(file):
                    self._start_reading(file)
            if self._first_work is None:
                self._first_work = list(self._being_read.values())
            latest = {file.path: (file, outcome) for file, outcome in self._known.items()}
            self._known = dict(latest[file.path] for file in found if file.path in latest)
            unread = [file for file in found if file.path not in latest and not file.is_upload]
            if self._catalog is None or self._catalog_is_of != (self._known, unread):
                self._catalog = _catalog_of(self._known, unread)
                self._catalog_is_of = dict(self._known), unread
            return self._catalog

    def being_read(self, names: Collection[str] | None = None) -> list[Future[None]]:
        """What to wait for, before a scan has the decks of those names, or all of them."""
        with self._scanning:
            return [work for file, work in self._being_read.items() if names is None or file.name in names]

    @property
    def reads_for_the_first_time(self) -> bool:
        """Whether a deck that was in the folder at the first scan is still being read."""
        return not all(work.done() for work in self._first_work or ())

    def read_everything(self) -> Catalog:
        self.scan()
        for work in self.being_read():
            work.result()
        return self.scan()

    def assets(self) -> set[str]:
        """The pictures of the decks in the folder. An unchanged deck is never read again, so they must stay."""
        with self._scanning:
            decks = [known.outcome for known in self._known.values()]
        return {asset for deck in decks if isinstance(deck, Deck) for asset in deck.assets}

    def remove(self, path: Path, name: str) -> None:
        """Delete a deck's file. Photos may be somebody's only copy, so the host's folder of them is left alone."""
        is_a_folder = path.is_dir() and not path.is_symlink()
        if is_a_folder and not uploads.is_upload(path):
            refusal = msg("{name} is a folder of your photos. Move it out of {folder} yourself.")
            raise DeckError(refusal.filled(name=quoted(name), folder=str(self.folder)))
        try:
            if is_a_folder:
                uploads.remove(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            failed = msg("The deck {name} could not be removed: {cause}.", name=quoted(name), cause=str(error.strerror))
            raise DeckError(failed) from error

    def _should_read(self, file: DeckFile) -> bool:
        known = self._known.get(file)
        if known and isinstance(known.outcome, PASSING_FAULTS):
            return monotonic() >= self._retry_at
        return known is None

    def _start_reading(self, file: DeckFile) -> None:
        if file.is_upload and not file.old_upload:  # It is quick, and its editor is waiting to see the change.
            with self._arrival() as arrival:
                self._note(file, _load_upload(file, arrival))
        elif not self._closed:
            self._being_read[file] = self._threads.submit(self._read, file)

    def _read(self, file: DeckFile) -> None:
        with self._arrival() as arrival:
            sink = PhotoSink(arrival, partial(self._tell_progress, file.name))
            if old := file.old_upload:
                outcome: Reading | GuestDeck = self._read_old_upload(file, old, sink)
            else:
                outcome = loading.read_path(file.path, file.name, {}, sink)
            with self._scanning:
                self._note(file, outcome)

    def _read_old_upload(self, file: DeckFile, old: Path, sink: PhotoSink) -> GuestDeck:
        owner = None
        try:
            owner = old_uploads.original(old).header.owner
            name = old_uploads.free_name(file.name, {each.name.casefold() for each in entries(self.folder)})
            upload = old_uploads.read(old, name, sink)
        except DeckError as error:
            return GuestDeck(file.name, file.path, owner, False, error)
        if self.pictures:
            with self._scanning:  # A scan at this moment would find it half upgraded, and read it again.
                kept = old_uploads.upgrade(old, upload, self.pictures)
                if kept != old:  # It has moved to a folder, and must stay on offer even if that is as far as it got.
                    moved = entry(kept.parent)
                    self._note(moved, _guest_deck(moved, upload))
        return _guest_deck(file, upload)

    def _note(self, file: DeckFile, known: Reading | GuestDeck) -> None:
        before = self._known.get(file)
        if isinstance(known.outcome, PASSING_FAULTS):
            # The next scan tries again. Reading photos is costly, so each further failure waits longer.
            self._retry_at = monotonic() + self._retry_pause
            self._retry_pause = min(2 * self._retry_pause + 2, _LONGEST_RETRY_PAUSE)
        elif before and isinstance(before.outcome, PASSING_FAULTS):
            self._retry_pause = 0
        if not (before and _is_the_same_failure(before.outcome, known.outcome)):
            self._known.pop(file, None)  # The newest version of a file comes last.
            self._known[file] = known

    def _arrival(self) -> AbstractContextManager[Arrival | None]:
        return self.pictures.arrival() if self.pictures else nullcontext()

    def _tell_progress(self, name: str, number: int, total: int) -> None:
        self.stop_if_closed()
        self._progress(name, number, total)


def _load_upload(file: DeckFile, arrival: Arrival | None) -> GuestDeck:
    upload = None
    try:
        upload = uploads.load(file.path)
        if arrival:
            uploads.share_photos(file.path, upload, arrival)
    except DeckError as error:
        if upload:
            return GuestDeck(upload.name, file.path, upload.owner, upload.shared, error)
        return GuestDeck(file.name, file.path, None, False, error)
    return _guest_deck(file, upload)


def _guest_deck(file: DeckFile, upload: Upload) -> GuestDeck:
    return GuestDeck(upload.name, file.path, upload.owner, upload.shared, upload)


def _is_the_same_failure(old: Deck | DeckError, new: Deck | DeckError) -> bool:
    return isinstance(old, DeckError) and isinstance(new, DeckError) and old.problems == new.problems


def _catalog_of(known: dict[DeckFile, Reading | GuestDeck], unread: list[DeckFile]) -> Catalog:
    """The host's decks replace built-in ones of the same name. A file that can't be read replaces nothing."""
    decks = {name: builtin(name) for name in BUILT_IN}
    broken: dict[str, DeckError] = {}
    name_holders: dict[str, DeckFile] = {}  # The file that has each name, in any case.
    readings = {file: reading for file, reading in known.items() if isinstance(reading, Reading)}
    # Readable files get the names first.
    for file in sorted(readings, key=lambda file: isinstance(readings[file].outcome, DeckError)):
        outcome = readings[file].outcome
        name_with_suffix = one_line(file.path.name)
        holder = name_holders.get(file.name.casefold())
        if holder is not None:
            broken[name_with_suffix] = _name_is_taken(file, holder)
        elif isinstance(outcome, Deck):
            name_holders[file.name.casefold()] = file
            decks[file.name] = outcome
        elif file.name in decks or file.name in broken:
            broken[name_with_suffix] = outcome
        else:
            broken[file.name] = outcome
    for name in {file.name for file in unread} - decks.keys():
        broken[name] = StillReading(msg("The deck '{name}' is still being read. It will be ready soon.", name=name))
    guest_decks = [deck for deck in known.values() if isinstance(deck, GuestDeck)]
    replaced = [file.name for file in name_holders.values() if file.name in BUILT_IN]
    unsure = [file.name for file in name_holders.values() if readings[file].doubts]
    return Catalog(decks.values(), broken, guest_decks, replaced, unsure)


def _name_is_taken(file: DeckFile, holder: DeckFile) -> DeckError:
    problem = msg("The name '{name}' is taken by {holder}. Rename {file}.")
    return DeckError(problem.filled(name=file.name, holder=quoted(holder.path.name), file=quoted(file.path.name)))
