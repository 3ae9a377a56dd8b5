"""Guests' own decks: adding, listing and removing them. None is replaced unless its owner has said so."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from decks.library import uploads
from decks.library.built_in import is_built_in
from decks.library.catalog import GuestDeck
from decks.library.folder import name_for_upload
from decks.library.uploads import Incoming, Upload
from decks.model import Deck, DeckError
from decks.pictures import Progress
from games.protocol.frames import ANOTHER_NAME, NeedsChoice, Option, Prompt
from games.protocol.requests import Refusal
from games.table import owners
from server.hub.deck_watcher import DeckWatcher
from server.hub.hub import Hub
from words.message import Message, msg, plural
from words.text import excerpt

MOST_UPLOADS_AT_ONCE = 4
REPLACE = Option("replace", msg("Replace it"), msg("Its old cards are deleted."))
ADD = Option("add", msg("Add these cards to it"))

_NO_KEY = msg(
    "You came with no SSH key, so no deck can be yours alone. Use a key, or give --shared to offer it to every table."
)

log = logging.getLogger(__name__)

# Its arguments are the upload, the owner's old deck of that name, and whether the old deck's cards stay.
_Save = Callable[[Upload, GuestDeck | None, bool], Deck]


@contextmanager
def _deck_errors_as_refusals() -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        raise Refusal("bad_deck", error.message) from None


class GuestDecks:
    """`if_taken` says what to do if the owner already has a deck of that name. It is the id of REPLACE or of ADD."""

    def __init__(self, watcher: DeckWatcher, hub: Hub, takes_uploads: bool) -> None:
        self._watcher = watcher
        self._library = watcher.library
        self._hub = hub
        self._takes_uploads = takes_uploads
        self._changing = asyncio.Lock()  # Without it, two uploads could both find the same name free.
        self.upload_slots = asyncio.Semaphore(MOST_UPLOADS_AT_ONCE)

    def require_uploads(self) -> None:
        if not self._takes_uploads:
            raise Refusal("no_uploads", msg("The host has turned uploads off (--no-uploads)."))

    async def owned_by(self, key: str | None) -> list[GuestDeck]:
        await self._watcher.refresh()
        return owners.own_decks(self._hub.catalog, key)

    async def check(self, upload: Upload, if_taken: str | None) -> GuestDeck | None:
        """Refuse a bad upload before its file is sent. Returns the owner's old deck of that name, if there is one."""
        self.require_uploads()
        with _deck_errors_as_refusals():
            name = name_for_upload(upload.name)
        if is_built_in(name):
            refusal = msg("The deck '{name}' is built in, and can't be replaced. Choose another name.", name=name)
            raise Refusal("bad_deck", refusal)
        if upload.owner is None and not upload.shared:
            raise Refusal("no_key", _NO_KEY)
        old = _named(await self.owned_by(upload.owner), name)
        catalog = self._hub.catalog
        if old is None and name.casefold() in map(str.casefold, [*catalog.decks, *catalog.broken]):
            refusal = msg("The host already has a deck called '{name}'. Choose another name.", name=name)
            raise Refusal("bad_deck", refusal)
        other_shared_decks = [each for each in catalog.uploads if each.shared and each is not old]
        if upload.shared and _named(other_shared_decks, name):
            refusal = msg("A deck called '{name}' is on offer to every table already. Choose another name.", name=name)
            raise Refusal("deck_exists", refusal)
        if old and if_taken not in (REPLACE.id, ADD.id):
            raise _ask_to_replace_or_add(old)
        return old

    @asynccontextmanager
    async def incoming(self, explain_wait: Callable[[Message], None]) -> AsyncIterator[Incoming]:
        """Wait for a free upload slot, and give a file to write to. Uploads have a time limit, so the wait ends."""
        if self.upload_slots.locked():
            explain_wait(msg("Other uploads are under way, so yours waits its turn."))
        async with self.upload_slots:
            with _deck_errors_as_refusals(), uploads.incoming(self._library.folder) as file:
                yield file

    async def add_file(self, upload: Upload, if_taken: str | None, file: Incoming, progress: Progress) -> Deck:
        loop = asyncio.get_running_loop()

        def report_progress(number: int, total: int) -> None:
            loop.call_soon_threadsafe(progress, number, total)

        def save(upload: Upload, old: GuestDeck | None, keeps_old_cards: bool) -> Deck:
            return self._library.add(upload, file.path, old, keeps_old_cards, report_progress)

        return await self._save(upload, if_taken, save)

    async def add_cards(self, upload: Upload, if_taken: str | None, cards: Deck) -> Deck:
        """Like `add_file`, for cards that come from a table and not from a file."""

        def save(upload: Upload, old: GuestDeck | None, keeps_old_cards: bool) -> Deck:
            return self._library.keep(upload, cards, old, keeps_old_cards)

        return await self._save(upload, if_taken, save)

    async def remove(self, key: str | None, name: str) -> GuestDeck:
        async with self._changing:
            deck = _named(await self.owned_by(key), name)
            if deck is None:  # The answer must not reveal whether somebody else has a deck of that name.
                raise Refusal("bad_deck", msg("You have no deck called '{name}'.", name=excerpt(name)))
            with _deck_errors_as_refusals():
                await self._watcher.in_a_thread(lambda: self._library.remove(deck))
        log.info("The deck '%s' was removed by its owner", deck.name)
        await self._watcher.delete_unused_pictures()
        return deck

    async def _save(self, upload: Upload, if_taken: str | None, save: _Save) -> Deck:
        async with self._changing:
            old = await self.check(upload, if_taken)
            upload = replace(upload, name=name_for_upload(upload.name))
            keeps_old_cards = old is not None and if_taken == ADD.id
            try:
                with _deck_errors_as_refusals():
                    deck = await self._watcher.in_a_thread(lambda: save(upload, old, keeps_old_cards))
            finally:
                self._hub.may_have_unused_pictures = True  # A refused zip leaves pictures behind.
            log.info("The deck '%s' was added", deck.name)
            await self._watcher.refresh()
        return deck


def _named(decks: list[GuestDeck], name: str) -> GuestDeck | None:
    return next((deck for deck in decks if deck.name.casefold() == name.casefold()), None)


def _ask_to_replace_or_add(old: GuestDeck) -> NeedsChoice:
    taken = plural(
        "You already have a deck called '{name}', with {count} card.",
        "You already have a deck called '{name}', with {count} cards.",
        old.size,
        name=old.name,
    )
    return NeedsChoice("deck_exists", taken, Prompt("deck_exists", taken, options=(ADD, REPLACE, ANOTHER_NAME)))
