"""Keeps the hub's decks up to date with the decks folder, and deletes the pictures that nothing needs any more."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from decks.library import folder
from decks.library.built_in import BUILT_IN
from decks.library.catalog import Catalog
from decks.library.library import Library
from decks.library.report import PHOTOS_BETWEEN_LINES
from decks.model import DeckError
from games.protocol.requests import Refusal
from server.hub.hub import Hub
from server.hub.migrations import upload_format_3
from server.hub.real_clock import wait_until
from server.hub.store import Store
from words.message import msg

SCAN_EVERY = 2.0
CLEAN_UP_EVERY = 3600.0
_THREADS = 3  # One each for reading an upload, reading a photo and scanning the folder.

T = TypeVar("T")

log = logging.getLogger(__name__)


@contextmanager
def _crash_logged() -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception("Looking at the decks folder crashed")


def _log_progress(name: str, number: int, total: int) -> None:
    if number % PHOTOS_BETWEEN_LINES == 0:
        log.info("The deck '%s': reading photo %d of %d", name, number, total)


def _log_changes(old: Catalog, new: Catalog) -> None:
    for name in new.unreadable - old.unreadable:
        log.warning("The deck '%s' can't be read. `misremember decks check` says why.", name)
    for name in new.replaced_built_ins - old.replaced_built_ins:
        log.info("The deck '%s' in the decks folder takes the place of the built-in one.", name)


class DeckWatcher:
    def __init__(self, library: Library, hub: Hub) -> None:
        self.library = library
        self._hub = hub
        self._refresh_lock = asyncio.Lock()
        self._pictures_lock = (
            asyncio.Lock()
        )  # Without it, a new photo could be deleted as unused before its table has it.
        self._uploads_upgraded = False
        # The codes of the tables, and the names of their pictures. When one disappears, a picture may be unused.
        self._last_seen: set[str] = set()
        # SSH logins need the event loop's own threads, so slow work on decks must not fill those.
        self._threads = ThreadPoolExecutor(_THREADS, "decks")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def refresh(self) -> None:
        async with self._refresh_lock:
            catalog = await self.in_a_thread(lambda: self.library.scan(_log_progress))
            if not self._uploads_upgraded:
                self._uploads_upgraded = True
                await self.in_a_thread(lambda: upload_format_3.upgrade(catalog))
                catalog = await self.in_a_thread(lambda: self.library.scan(_log_progress))
            if catalog is not self._hub.catalog:
                _log_changes(self._hub.catalog, catalog)
                self._hub.offer_decks(catalog)
                self._hub.may_have_unused_pictures = True

    async def refresh_for(self, choice: str) -> None:
        """Call this before a table takes a deck by name.

        A refresh takes minutes while a big folder of photos is read, so a built-in deck skips it, unless the host has
        a file of that name.
        """
        if choice in BUILT_IN and choice not in self._hub.catalog.replaced_built_ins:
            host_files = await self.in_a_thread(lambda: folder.named(self.library.folder, choice))
            if not host_files:
                return
        await self.refresh()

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

    async def add_photo(self, path: Path, use: Callable[[str], Awaitable[None]]) -> None:
        """Store a photo, and give its name to `use`. It stays stored while a table uses it."""
        async with self._pictures_lock:
            try:
                asset = await self.in_a_thread(lambda: self.library.add_photo(path))
            except DeckError as error:
                raise Refusal("bad_photo", msg("That can't be used: {problem}", problem=error.message)) from None
            self._last_seen.add(asset)
            await use(asset)

    async def delete_unused_pictures(self) -> None:
        await self.refresh()
        async with self._pictures_lock:
            self._last_seen = self._table_codes_and_pictures()
            self._hub.may_have_unused_pictures = False
            in_use = self._last_seen | await self._hub.writer.run(Store.archived_assets)
            await self.in_a_thread(lambda: self.library.delete_pictures_except(in_use))

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def _check_for_changes(self) -> None:
        tables = self._hub.tables.values()
        somebody_may_be_choosing = any(live.connections and live.table.status != "playing" for live in tables)
        if somebody_may_be_choosing:
            await self.refresh()
        present = self._table_codes_and_pictures()
        disappeared = self._last_seen - present
        if disappeared or self._hub.may_have_unused_pictures:
            await self.delete_unused_pictures()
        else:
            self._last_seen |= present

    def _table_codes_and_pictures(self) -> set[str]:
        found = set(self._hub.tables)
        for live in self._hub.tables.values():
            found.update(live.table.assets)
        return found
