"""The parts of a running server that every connection shares."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from random import Random

from decks.catalog import Catalog
from decks.library import BUILT_IN, Library, builtin
from server import data_folder
from server.hub import Hub
from server.limits import Guesses, Headcount
from server.live_table import Parting
from server.options import Options
from server.shelf import Shelf
from server.store import Store
from tui.ports import Clock

STOPPING = "The server is stopping."


class Venue:
    def __init__(self, options: Options, store: Store, clock: Clock, luck: Random | None) -> None:
        self.options = options
        self.hub = Hub(store, clock, Catalog(map(builtin, BUILT_IN)), options.grace, options.max_tables, luck)
        self.shelf = Shelf(Library(options.decks), self.hub, takes_uploads=not options.no_uploads)
        self.headcount = Headcount(options.max_connections, options.max_per_address)
        self.passwords, self.codes = Guesses(clock), Guesses(clock)
        self.farewells: set[Callable[[Parting], None]] = set()  # Each ends one visit.
        self.app_closed = asyncio.Event()
        self.closed = False
        self.port = 0
        self.addresses: list[str] = []

    def close(self) -> None:
        self.closed = True
        self.hub.stop()
        for end in list(self.farewells):
            end(Parting(STOPPING))


@asynccontextmanager
async def opened(options: Options, clock: Clock, luck: Random | None = None) -> AsyncIterator[Venue]:
    with data_folder.claimed(options.data), closing(Store(options.data / "tables.sqlite3")) as store:
        venue = Venue(options, store, clock, luck)
        watching = asyncio.create_task(venue.shelf.keep_watch())
        try:
            yield venue
        finally:
            watching.cancel()
            venue.shelf.close()
            venue.close()
