"""The parts of a running server that every connection shares."""

import asyncio
from collections.abc import Callable

from decks.library.incoming import Inbox
from server.config import Options
from server.hub.deck_drafts import DeckDrafts
from server.hub.deck_watcher import DeckWatcher
from server.hub.guest_decks import GuestDecks
from server.hub.hub import Hub
from server.hub.seat_connection import STOPPING, Goodbye
from server.session.admission import Admission
from server.session.limits import ConnectionLimit, GuessThrottle


class Services:
    def __init__(self, options: Options, hub: Hub, decks: DeckWatcher) -> None:
        self.options = options
        self.hub = hub
        self.decks = decks
        self.guest_decks = GuestDecks(decks, hub, takes_uploads=not options.no_uploads)
        self.inbox = Inbox(options.incoming)
        self.deck_drafts = DeckDrafts(hub.clock)
        decks.pictures_in_previews = self.deck_drafts.pictures
        self.admission = Admission(options, hub.clock)
        self.connection_limit = ConnectionLimit(options.max_connections, options.max_per_address)
        # Wrong table codes and wrong rejoin tokens are counted separately, so that a newcomer's mistyped codes never
        # delay somebody who is coming back to a game.
        self.codes = GuessThrottle(hub.clock)
        self.tokens = GuessThrottle(hub.clock)
        self.on_close: set[Callable[[Goodbye], None]] = set()  # Each ends one session.
        self.app_closed = asyncio.Event()  # Set whenever a Textual app ends, so that its memory can be collected.
        self.closed = False

    def close(self) -> None:
        self.closed = True
        self.hub.stop()
        for end in list(self.on_close):
            end(STOPPING)
