"""Keeps the hub's decks up to date with the decks folder, and deletes the pictures that nothing needs any more."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from decks.library import folder, loading, report
from decks.library.built_in import BUILT_IN
from decks.library.catalog import Catalog
from decks.library.library import Library
from decks.library.workers import FOR_ONE_FILE
from decks.model import DeckError
from decks.pictures import Arrival, PictureStore
from games.protocol.requests import Refusal
from server.hub.hub import Hub
from server.hub.real_clock import wait_until
from server.hub.store import Store
from words.message import msg

SCAN_EVERY = 2.0
CLEAN_UP_EVERY = 3600.0
_WAIT_FOR_NEW_FILES = 3.0  # Seconds. A list is read in that time, and a folder of photos is offered by a later scan.
_THREADS = 64  # Nearly all of them only wait for a worker, and no upload should wait for a thread.

T = TypeVar("T")

log = logging.getLogger(__name__)


@contextmanager
def _crash_logged() -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("Looking at the decks folder crashed")


def _log_progress(name: str, number: int, total: int) -> None:
    if number % report.PHOTOS_BETWEEN_LINES == 0:
        log.info("The deck '%s': reading photo %d of %d", name, number, total)


def _log_changes(old: Catalog, new: Catalog) -> None:
    for name in new.unreadable - old.unreadable:
        log.warning("The deck '%s' can't be read. `misremember decks check` says why.", name)
    for name in new.replaced_built_ins - old.replaced_built_ins:
        log.info("The deck '%s' in the decks folder takes the place of the built-in one.", name)
    for name in new.unsure:
        if new.decks[name] is not old.decks.get(name):
            log.warning("It is not clear how to read the deck '%s'. `misremember decks check` shows its cards.", name)


class DeckWatcher:
    def __init__(self, decks_folder: Path, pictures: PictureStore, hub: Hub) -> None:
        self.library = Library(decks_folder, pictures, _log_progress)
        self.pictures = pictures
        self.pictures_in_previews: Callable[[], set[str]] = set
        self._hub = hub
        self._scanning = asyncio.Lock()  # Without it, an older catalog could take the place of a newer one.
        self._deleting = asyncio.Lock()
        # The codes of the tables, and the names of their pictures. When one disappears, a picture may be unused.
        self._last_seen: set[str] = set()
        # SSH logins need the event loop's own threads, so slow work on decks must not fill those.
        self._threads = ThreadPoolExecutor(_THREADS, "decks")

    def close(self) -> None:
        self.library.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def refresh(self) -> None:
        """It does not wait for the host's new files to be read."""
        async with self._scanning:
            catalog = await self.in_a_thread(self.library.scan)
            if catalog is not self._hub.catalog:
                _log_changes(self._hub.catalog, catalog)
                self._hub.offer_decks(catalog)
                self._hub.may_have_unused_pictures = True

    async def read_new_files(self, names: Collection[str] | None = None, seconds: float | None = None) -> None:
        """Refresh, and wait for the decks of those names, or for all."""
        await self.refresh()
        if being_read := self.library.being_read(names):
            await self.in_a_thread(lambda: wait(being_read, seconds))
            await self.refresh()

    async def read_new_lists(self) -> None:
        await self.read_new_files(seconds=_WAIT_FOR_NEW_FILES)

    async def refresh_for(self, choice: str) -> None:
        """Call this before a table takes a deck by name.

        A scan is slow while an old upload's photos are copied, so a built-in deck skips it, unless a file has its name.
        """
        if choice in BUILT_IN and choice not in self._hub.catalog.replaced_built_ins:
            files = await self.in_a_thread(lambda: folder.entries(self.library.folder))
            if not any(file.name == choice and not file.is_upload for file in files):
                return
        await self.read_new_files({choice, *map(str.strip, choice.split(","))})

    async def watch_forever(self) -> None:
        """Look at the folder once an hour, and often while anybody may be choosing a deck."""
        clock = self._hub.clock
        clean_up_at = clock.now()
        while True:
            with _crash_logged():
                if clock.now() >= clean_up_at:
                    clean_up_at = clock.now() + CLEAN_UP_EVERY
                    self._hub.writer.post(lambda store: store.delete_expired(clock.now()))
                    await self.delete_unused_pictures()
                else:
                    await self._check_for_changes()
            await wait_until(clock, clock.now() + SCAN_EVERY)

    @contextmanager
    def arrival(self) -> Iterator[Arrival]:
        """For storing pictures. By its end, a table, a deck or a preview must have those that are to stay."""
        try:
            with self.pictures.arrival() as arrival:
                yield arrival
        finally:
            self._hub.may_have_unused_pictures = True

    async def add_photo(self, path: Path, use: Callable[[str], Awaitable[T]]) -> T:
        """Store a photo, and give its name to `use`."""
        with self.arrival() as arrival:
            try:
                asset = await self.in_a_thread(lambda: loading.store_photo(path, arrival))
            except DeckError as error:
                raise Refusal("bad_photo", msg("That can't be used: {problem}", problem=error.message)) from None
            return await use(asset)

    async def delete_unused_pictures(self) -> None:
        async with self._deleting:
            self.pictures.start_counting_uses()
            await self.refresh()
            self._hub.may_have_unused_pictures = False
            self._last_seen = self._table_codes_and_pictures()
            in_use = self._last_seen | await self._hub.writer.run(Store.archived_assets)
            # A deck that is being read may need any of them, and would have to decode its photos again.
            if self.library.reads_for_the_first_time:
                self._hub.may_have_unused_pictures = True
            else:
                await self.in_a_thread(lambda: self.pictures.keep_only(in_use | self.library.assets()))

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def _check_for_changes(self) -> None:
        choosing = [
            live.table for live in self._hub.tables.values() if live.connections and live.table.status != "playing"
        ]
        if choosing:
            await self.read_new_lists()
        if any(seat.client == "web" for table in choosing for seat in table.seats):
            await self.in_a_thread(FOR_ONE_FILE.start)  # Photos may be coming, and the first should not wait.
        present = self._table_codes_and_pictures()
        disappeared = self._last_seen - present
        if disappeared or self._hub.may_have_unused_pictures:
            await self.delete_unused_pictures()
        else:
            self._last_seen |= present

    def _table_codes_and_pictures(self) -> set[str]:
        found = {*self._hub.tables, *self.pictures_in_previews()}
        for live in self._hub.tables.values():
            found.update(live.table.assets)
        return found
