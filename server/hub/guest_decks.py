"""Guests' own decks: adding, changing and removing them. None is replaced unless its owner has said so."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from decks.library import edits, uploads
from decks.library.built_in import is_built_in
from decks.library.catalog import GuestDeck
from decks.library.folder import name_for_upload
from decks.library.uploads import Upload
from decks.limits import MAX_UPLOADED_CARDS, MAX_UPLOADED_PHOTOS, MAX_UPLOADS
from decks.model import Deck, DeckError
from decks.parsing.cards import tidy
from games.protocol.frames import ANOTHER_NAME, NeedsChoice, Option, Prompt
from games.protocol.requests import Refusal
from games.table import owners
from server.hub.deck_watcher import DeckWatcher
from server.hub.hub import Hub
from words.message import msg, plural
from words.text import excerpt

REPLACE = Option("replace", msg("Replace it"), msg("Its old cards are deleted."))
ADD = Option("add", msg("Add these cards to it"))

_NO_KEY = msg(
    "You have no SSH key, so you can't have a private deck. Use a key, or give --shared to share it with every table."
)

T = TypeVar("T")

log = logging.getLogger(__name__)


class NewDeck(NamedTuple):
    """What a guest asks for as they save some cards."""

    name: str
    owner: str | None
    shared: bool | None = None  # None if the guest was not asked: an old deck stays as it is, and a new one is private.
    if_taken: str | None = None  # The id of REPLACE or of ADD, for a name that the owner uses already.


@contextmanager
def deck_errors_as_refusals() -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        raise Refusal("bad_deck", error.message) from error


class GuestDecks:
    def __init__(self, watcher: DeckWatcher, hub: Hub, takes_uploads: bool) -> None:
        self._watcher = watcher
        self._hub = hub
        self._takes_uploads = takes_uploads
        # One owner's changes are made one at a time, each to what the last has saved. Owners never wait for each other.
        self._locks: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()
        self._being_saved: dict[Path, Upload] = {}

    def require_uploads(self) -> None:
        if not self._takes_uploads:
            raise Refusal("no_uploads", msg("The host has turned uploads off (--no-uploads)."))

    async def owned_by(self, key: str | None) -> list[GuestDeck]:
        await self._watcher.refresh()
        return self.at_hand(key)

    def at_hand(self, key: str | None) -> list[GuestDeck]:
        """As of the last look at the folder."""
        return owners.own_decks(self._hub.catalog, key)

    def by_id(self, key: str | None, deck_id: str) -> GuestDeck:
        for deck in self.at_hand(key):
            if deck.id == deck_id:
                return deck
        raise Refusal("bad_deck", msg("That deck is not here any more."))

    async def by_name(self, key: str | None, name: str) -> GuestDeck:
        deck = _named(await self.owned_by(key), name)
        if deck is None:  # The answer must not reveal whether somebody else has a deck of that name.
            raise Refusal("bad_deck", msg("You have no deck called '{name}'.", name=excerpt(name)))
        return deck

    async def check(self, new: NewDeck) -> GuestDeck | None:
        """Refuse a bad name before its file is sent. Returns the owner's old deck of that name, if there is one."""
        self.require_uploads()
        name = _checked_name(new.name)
        if new.owner is None and not new.shared:
            raise Refusal("no_key", _NO_KEY)
        old = _named(await self.owned_by(new.owner), name)
        self._check_name_is_free(name, bool(new.shared), old)
        if old and new.if_taken not in (REPLACE.id, ADD.id):
            raise _ask_to_replace_or_add(old)
        if old and old.game is None and new.if_taken == ADD.id:
            unreadable = msg("The deck '{name}' can't be read now, so nothing can be added to it.", name=old.name)
            raise Refusal("bad_deck", unreadable)
        return old

    async def add(self, new: NewDeck, cards: Deck) -> GuestDeck:
        return await self._in_turn(new.owner, lambda: self._add(new, cards))

    async def change(self, key: str | None, deck_id: str, change: Callable[[Upload], Upload]) -> GuestDeck:
        self.require_uploads()
        return await self._change(key, deck_id, change)

    async def rename(self, key: str | None, deck_id: str, wanted: str) -> GuestDeck:
        name = _checked_name(wanted)

        def check(deck: GuestDeck) -> None:
            if _named(self.at_hand(key), name) not in (None, deck):
                raise Refusal("deck_exists", msg("You already have a deck called '{name}'.", name=name))
            if name.casefold() != deck.name.casefold():
                self._check_name_is_free(name, deck.shared, None)

        return await self._change(key, deck_id, lambda upload: replace(upload, name=name), check)

    async def share(self, key: str | None, deck_id: str, shared: bool) -> GuestDeck:
        """It can always be made private, even when uploads are off."""
        if shared:
            self.require_uploads()
        return await self._change(key, deck_id, lambda upload: replace(upload, shared=shared))

    async def note_checked(self, key: str | None, deck_id: str) -> None:
        await self._change(key, deck_id, lambda upload: replace(upload, unchecked=False))

    async def remove(self, key: str | None, deck_id: str) -> None:
        deck = self.by_id(key, deck_id)
        await self._in_turn(key, lambda: self._remove(deck))
        log.info("The deck '%s' was removed by its owner", deck.name)
        await self._watcher.delete_unused_pictures()

    async def _add(self, new: NewDeck, cards: Deck) -> GuestDeck:
        old = await self.check(new)
        name = old.name if old else _checked_name(new.name)
        shared = bool(old and old.shared) if new.shared is None else new.shared
        before = old.stored if old and isinstance(old.stored, Upload) else Upload(uploads.FORMAT, name, "", new.owner)
        replaces = old is None or new.if_taken != ADD.id
        change = edits.replace_cards if replaces else edits.add_cards
        is_current = old is not None and uploads.is_upload(old.path)
        path = old.path if old and is_current else uploads.new_path(self._watcher.library.folder, name)
        await self._save(
            path, before, lambda upload: change(replace(upload, shared=shared, unchecked=False), cards), replaces
        )
        if old and not is_current:  # An upload of an earlier format, which could not be read.
            await self._remove(old)
        log.info("The deck '%s' was added", name)
        return next(deck for deck in self._hub.catalog.uploads if deck.path == path)

    async def _change(
        self,
        key: str | None,
        deck_id: str,
        change: Callable[[Upload], Upload],
        check: Callable[[GuestDeck], None] = lambda deck: None,
    ) -> GuestDeck:
        async def work() -> GuestDeck:
            await self._watcher.refresh()
            deck = self.by_id(key, deck_id)
            check(deck)
            with deck_errors_as_refusals():
                await self._save(deck.path, deck.upload, change)
            return self.by_id(key, deck_id)

        return await self._in_turn(key, work)

    async def _save(
        self, path: Path, before: Upload, change: Callable[[Upload], Upload], replaces: bool = False
    ) -> None:
        with deck_errors_as_refusals():
            after = await self._watcher.in_a_thread(lambda: change(before))
            # Nothing is awaited between these checks and `_being_saved`, so two owners can't both pass them.
            if after.shared and not (before.shared and before.name == after.name):
                self._check_shared_name_is_free(after.name, path)
            has_grown = after.deck.size > before.deck.size or len(after.deck.assets) > len(before.deck.assets)
            if has_grown or not before.game:
                self._check_room(path, after)
            self._being_saved[path] = after
            try:
                await self._watcher.in_a_thread(lambda: self._write(path, before, after, replaces))
                await self._watcher.refresh()
            finally:
                del self._being_saved[path]

    def _write(self, path: Path, before: Upload, after: Upload, replaces: bool) -> None:
        is_deletion = replaces or _has_lost_a_card(before.deck, after.deck)
        uploads.save(path, replace(after, unchecked=False) if is_deletion else after, self._watcher.pictures)
        if is_deletion:  # The file that the deck came from has the deleted cards too.
            (path / uploads.ORIGINAL).unlink(missing_ok=True)

    async def _remove(self, deck: GuestDeck) -> None:
        with deck_errors_as_refusals():
            await self._watcher.in_a_thread(lambda: self._watcher.library.remove(deck.path, deck.name))
        await self._watcher.refresh()

    async def _in_turn(self, key: str | None, work: Callable[[], Awaitable[T]]) -> T:
        """It is finished even if the guest hangs up, since a thread's half-done write could overwrite their next."""

        async def locked() -> T:
            async with self._locks.setdefault(key, asyncio.Lock()):
                return await work()

        return await asyncio.shield(locked())

    def _check_name_is_free(self, name: str, shared: bool, own: GuestDeck | None) -> None:
        """`own` is the guest's deck that has the name already."""
        catalog = self._hub.catalog
        if own is None and name.casefold() in map(str.casefold, [*catalog.decks, *catalog.broken]):
            refusal = msg("The host already has a deck called '{name}'. Choose another name.", name=name)
            raise Refusal("bad_deck", refusal)
        if shared:
            self._check_shared_name_is_free(name, own.path if own else None)

    def _check_shared_name_is_free(self, name: str, own: Path | None) -> None:
        others = [each.name for each in self._hub.catalog.uploads if each.shared and each.path != own]
        others += [each.name for path, each in self._being_saved.items() if each.shared and path != own]
        if name.casefold() in map(str.casefold, others):
            refusal = msg("There is already a shared deck called '{name}'. Choose another name.", name=name)
            raise Refusal("deck_exists", refusal)

    def _check_room(self, path: Path, upload: Upload) -> None:
        stored = {each.path: each.stored for each in self._hub.catalog.uploads} | self._being_saved | {path: upload}
        decks = [each.deck for each in stored.values() if isinstance(each, Upload)]
        if len(stored) > MAX_UPLOADS:
            full = msg("The server is at its limit of {most} uploads. Ask the host to remove one.")
            raise DeckError(full.filled(most=MAX_UPLOADS))
        if upload.deck.assets and sum(len(each.assets) for each in decks) > MAX_UPLOADED_PHOTOS:
            full = msg("All uploads together may have {most} photos. Ask the host to remove some.")
            raise DeckError(full.filled(most=MAX_UPLOADED_PHOTOS))
        if sum(each.size for each in decks) > MAX_UPLOADED_CARDS:
            full = msg("All uploads together may have {most} cards. Ask the host to remove one.")
            raise DeckError(full.filled(most=MAX_UPLOADED_CARDS))


def _has_lost_a_card(before: Deck, after: Deck) -> bool:
    return bool(before.assets - after.assets) or set(after.cards) < set(before.cards)


def _checked_name(wanted: str) -> str:
    with deck_errors_as_refusals():
        name = name_for_upload(wanted)
    if is_built_in(name):
        refusal = msg("The deck '{name}' is built in, and can't be replaced. Choose another name.", name=name)
        raise Refusal("bad_deck", refusal)
    return name


def _named(decks: list[GuestDeck], name: str) -> GuestDeck | None:
    return next((deck for deck in decks if deck.name.casefold() == tidy(name[:400]).casefold()), None)


def _ask_to_replace_or_add(old: GuestDeck) -> NeedsChoice:
    taken = plural(
        "You already have a deck called '{name}', with {count} card.",
        "You already have a deck called '{name}', with {count} cards.",
        old.size,
        name=old.name,
    )
    return NeedsChoice("deck_exists", taken, Prompt("deck_exists", taken, options=(ADD, REPLACE, ANOTHER_NAME)))
