"""The parts of a running server that every connection shares."""

import asyncio
from collections.abc import Callable

from server.config import Options
from server.hub.connection import STOPPING, Goodbye
from server.hub.deck_watcher import DeckWatcher
from server.hub.guest_decks import GuestDecks
from server.hub.hub import Hub
from server.session.admission import Admission
from server.session.limits import ConnectionLimit, GuessThrottle


class Services:
    def __init__(self, options: Options, hub: Hub, decks: DeckWatcher) -> None:
        self.options, self.hub, self.decks = options, hub, decks
        self.guest_decks = GuestDecks(decks, hub, takes_uploads=not options.no_uploads)
        self.admission = Admission(options, hub.clock)
        self.connection_limit = ConnectionLimit(options.max_connections, options.max_per_address)
        # Apart, so that somebody coming back to a game never waits behind a newcomer's mistyped codes.
        self.codes, self.tokens = GuessThrottle(hub.clock), GuessThrottle(hub.clock)
        self.on_close: set[Callable[[Goodbye], None]] = set()  # Each ends one session.
        self.app_closed = asyncio.Event()
        self.closed = False

    def close(self) -> None:
        self.closed = True
        self.hub.stop()
        for end in list(self.on_close):
            end(STOPPING)
