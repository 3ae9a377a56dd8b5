"""Keeps the hub's decks up to date with the decks folder, without ever blocking the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import msgspec

from decks.library.library import Library
from decks.model import Deck, DeckError
from games.kit.table import Table
from games.protocol.requests import Refusal
from server.hub.hub import Hub
from server.hub.real_clock import wait_until

LOOK_EVERY = 2.0
MOST_UPLOADS_AT_ONCE = 4

T = TypeVar("T")

log = logging.getLogger(__name__)


class DeckWatcher:
    def __init__(self, library: Library, hub: Hub, takes_uploads: bool) -> None:
        self._library, self._hub, self._takes_uploads = library, hub, takes_uploads
        self._looking = asyncio.Lock()
        self.upload_slots = asyncio.Semaphore(MOST_UPLOADS_AT_ONCE)
        # Threads of its own, because every SSH login waits for one of the event loop's.
        self._threads = ThreadPoolExecutor(MOST_UPLOADS_AT_ONCE + 1, "decks")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def refresh(self) -> None:
        async with self._looking:
            catalog = await self._in_a_thread(self._library.scan)
            if catalog is not self._hub.catalog:
                for name in catalog.broken.keys() - self._hub.catalog.broken.keys():
                    log.warning("The deck '%s' can't be read. `misremember decks check` says why.", name)
                self._hub.restock(catalog)

    async def keep_watch(self) -> None:
        """Look at the folder once, and then for as long as anybody may be choosing a deck."""
        clock, wanted = self._hub.clock, True
        while True:
            try:
                if wanted:
                    await self.refresh()
            except Exception:
                log.exception("Looking at the decks folder crashed")
            await wait_until(clock, clock.now() + LOOK_EVERY)
            wanted = any(live.links and live.table.status != "playing" for live in self._hub.tables.values())

    def require_uploads(self) -> None:
        if not self._takes_uploads:
            raise Refusal("The host has turned deck uploads off (--no-uploads).")

    async def add(self, name: str, data: bytes, owner: str | None, game: str | None) -> Deck:
        self.require_uploads()
        try:
            deck = await self._in_a_thread(lambda: self._library.add(name, data, owner, game))
        except DeckError as error:
            raise Refusal(str(error)) from None
        log.info("The deck '%s' was added", deck.name)
        await self.refresh()
        return deck

    async def keep(self, table: Table, name: str, owner: str | None) -> Deck:
        """Make a deck of the phrases that the room wrote."""
        cards = [{"easy": phrase.text, "reference": table.name(phrase.author)} for phrase in table.written]
        return await self.add(name, msgspec.json.encode({"game": table.game, "cards": cards}), owner, table.game)

    async def _in_a_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
