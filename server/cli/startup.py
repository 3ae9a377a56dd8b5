"""Building a server's parts, and taking them down in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from random import Random

from decks.files import delete_unfinished
from decks.library import uploads
from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import Catalog
from games.protocol.clock import Clock
from server.cli import data_folder
from server.config import Options
from server.hub.deck_watcher import DeckWatcher
from server.hub.hub import Hub
from server.hub.store import Store
from server.session.services import Services
from server.transports import owner_socket


@asynccontextmanager
async def opened_at_rest(options: Options, clock: Clock, rng: Random | None = None) -> AsyncIterator[Services]:
    """The server's parts with nothing running: no timer is started, and the decks folder is not read."""
    with data_folder.locked(options.data), closing(Store(options.store_file)) as store:
        for folder in (options.data, options.incoming, options.decks, store.pictures.folder):
            delete_unfinished(folder)
        uploads.tidy_up(options.decks)
        hub = Hub(store, clock, Catalog(map(builtin, BUILT_IN)), options.grace, options.max_tables, rng)
        services = Services(options, hub, DeckWatcher(options.decks, store.pictures, hub))
        try:
            yield services
        finally:
            services.decks.close()
            services.close()
            await hub.settled()
            hub.writer.close()


@asynccontextmanager
async def opened(options: Options, clock: Clock, rng: Random | None = None) -> AsyncIterator[Services]:
    async with opened_at_rest(options, clock, rng) as services:
        with suppress(OSError):  # The built-in decks can be played without it.
            options.decks.mkdir(mode=0o700, parents=True, exist_ok=True)
        await services.decks.read_new_lists()  # A saved lobby may have chosen one of them.
        await services.hub.start()
        watching = asyncio.create_task(services.decks.watch_forever())
        try:
            async with owner_socket.listening(services):
                yield services
        finally:
            watching.cancel()
