"""The parts of a running server that every connection shares."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from random import Random

from decks.library.catalog import Catalog
from decks.library.library import BUILT_IN, Library, builtin
from games.protocol.clock import Clock
from server.cli import data_folder
from server.config import Options
from server.hub.deck_watcher import DeckWatcher
from server.hub.hub import Hub
from server.hub.live_table import Goodbye
from server.hub.store import Store
from server.session.limits import ConnectionLimit, GuessThrottle

STOPPING = "The server is stopping."


class Services:
    def __init__(self, options: Options, store: Store, clock: Clock, luck: Random | None) -> None:
        self.options = options
        self.hub = Hub(store, clock, Catalog(map(builtin, BUILT_IN)), options.grace, options.max_tables, luck)
        self.decks = DeckWatcher(Library(options.decks), self.hub, takes_uploads=not options.no_uploads)
        self.connection_limit = ConnectionLimit(options.max_connections, options.max_per_address)
        self.passwords, self.codes = GuessThrottle(clock), GuessThrottle(clock)
        self.farewells: set[Callable[[Goodbye], None]] = set()  # Each ends one session.
        self.app_closed = asyncio.Event()
        self.closed = False
        self.port = 0
        self.addresses: list[str] = []

    def close(self) -> None:
        self.closed = True
        self.hub.stop()
        for end in list(self.farewells):
            end(Goodbye(STOPPING))


@asynccontextmanager
async def opened(options: Options, clock: Clock, luck: Random | None = None) -> AsyncIterator[Services]:
    with data_folder.claimed(options.data), closing(Store(options.data / "tables.sqlite3")) as store:
        services = Services(options, store, clock, luck)
        watching = asyncio.create_task(services.decks.keep_watch())
        try:
            yield services
        finally:
            watching.cancel()
            services.decks.close()
            services.close()
