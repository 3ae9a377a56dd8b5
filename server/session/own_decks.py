"""One guest's decks, as an editor works on them. The page and the terminal both use this."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from decks.library import download, edits, loading, old_uploads, uploads
from decks.library.catalog import GuestDeck
from decks.library.loading import PhotoSink
from decks.library.preview import Preview
from decks.library.uploads import Upload
from decks.model import KINDS, MEMORIA, Deck, Picture, PictureCard
from decks.parsing.labels import label_of
from decks.parsing.layout import with_answer
from decks.parsing.reading import Reading
from decks.pictures import Arrival, Progress
from games.protocol.requests import Refusal
from server.hub.deck_drafts import DeletedCard
from server.hub.guest_decks import NewDeck, deck_errors_as_refusals
from server.session.services import Services
from words.message import listing, msg
from words.text import excerpt

NO_KEY = msg("You came with no SSH key, so no deck here can be yours. Connect with a key, or use a browser.")
_MOST_PREVIEWS_EACH = 3


class OwnDecks:
    """Every method raises Refusal if nothing came of it."""

    def __init__(self, services: Services, key: str | None) -> None:
        self._key = key
        self._decks = services.guest_decks
        self._watcher = services.decks
        self._previews = services.deck_drafts.previews
        self._deleted = services.deck_drafts.deleted

    async def all(self) -> list[GuestDeck]:
        return sorted(await self._decks.owned_by(self._owner()), key=lambda deck: deck.name.casefold())

    def one(self, deck_id: str) -> GuestDeck:
        return self._decks.by_id(self._key, deck_id)

    async def create(self, name: str, game: str) -> GuestDeck:
        if game not in KINDS:
            raise Refusal("bad_value", msg("A deck is for {games}.", games=listing(KINDS, "or")))
        return await self._decks.add(NewDeck(name, self._owner()), Deck(name, game))

    async def change(self, deck_id: str, change: Callable[[Upload], Upload]) -> GuestDeck:
        return await self._decks.change(self._key, deck_id, change)

    async def rename(self, deck_id: str, name: str) -> GuestDeck:
        return await self._decks.rename(self._key, deck_id, name)

    async def share(self, deck_id: str, shared: bool) -> GuestDeck:
        return await self._decks.share(self._key, deck_id, shared)

    async def remove(self, deck_id: str) -> None:
        await self._decks.remove(self._key, deck_id)
        for key in self._deleted.all():
            if isinstance(key, tuple) and key[0] == deck_id:
                self._deleted.forget(key)

    async def download(self, deck_id: str, file: IO[bytes]) -> None:
        with deck_errors_as_refusals():
            deck = self.one(deck_id).upload.deck
            await self._watcher.in_a_thread(lambda: download.write(deck, self._watcher.pictures, file))

    async def delete_card(self, deck_id: str, number: int) -> GuestDeck:
        deleted: list[DeletedCard] = []

        def delete(upload: Upload) -> Upload:
            changed = edits.delete_card(upload, number)
            card = upload.cards[number]
            asset = card.white.asset if isinstance(card, PictureCard) else None
            is_stored = asset and self._watcher.pictures.thumbnail(asset)
            deleted.append(DeletedCard(card, self._watcher.pictures.files(asset) if asset and is_stored else None))
            return changed

        deck = await self.change(deck_id, delete)
        self._deleted.put((deck_id, number), deleted[0])
        return deck

    async def put_back(self, deck_id: str, number: int) -> GuestDeck:
        self.one(deck_id)
        deleted = self._deleted.all().get((deck_id, number))
        if deleted is None:
            raise Refusal("too_late", msg("That card was deleted too long ago to be put back."))
        with self._watcher.arrival() as arrival:

            def put_back(upload: Upload) -> Upload:
                if deleted.photo:
                    arrival.add(*deleted.photo)
                return edits.put_card(upload, number, deleted.card)

            deck = await self.change(deck_id, put_back)
        self._deleted.forget((deck_id, number))
        return deck

    async def add_photo(self, deck_id: str, path: Path, file_name: str) -> GuestDeck:
        def add(upload: Upload, asset: str) -> Upload:
            number = upload.last_number + 1
            face = Picture(label_of(PurePath(file_name)) or f"Photo {number}", asset=asset)
            return edits.put_card(upload, number, PictureCard(face, face))

        if self.one(deck_id).game != MEMORIA:
            raise Refusal("bad_deck", msg("Photos are for a deck of Memoria Bluff."))
        return await self._watcher.add_photo(path, lambda asset: self.change(deck_id, partial(add, asset=asset)))

    def may_see(self, asset: str) -> bool:
        outcomes = [each.outcome for each in self._decks.at_hand(self._key)]
        outcomes += [each.reading.outcome for each in self._own_previews()]
        return any(isinstance(deck, Deck) and asset in deck.assets for deck in outcomes)

    def picture_file(self, asset: str) -> str | None:
        return str(self._watcher.pictures.folder / asset) if self.may_see(asset) else None

    # Previews

    async def read(
        self, path: Path, suffix: str, chosen: Mapping[str, str], arrival: Arrival, progress: Progress
    ) -> Reading:
        """`progress` is called from another thread."""

        def tell(number: int, total: int) -> None:
            self._watcher.library.stop_if_closed()
            progress(number, total)

        sink = PhotoSink(arrival, tell)
        return await self._watcher.in_a_thread(lambda: loading.read_path(path, "", chosen, sink, suffix))

    async def preview_file(self, path: Path, file_name: str, into: str | None, progress: Progress) -> Preview:
        chosen = self._game_of(into)
        with self._watcher.arrival() as arrival:
            reading = await self.read(path, PurePath(file_name).suffix, chosen, arrival, progress)
            data = await self._watcher.in_a_thread(path.read_bytes) if reading.choices else b""
            return self._new_preview(excerpt(file_name, 80), data, chosen, reading, into)

    async def preview_text(self, text: str, into: str) -> Preview:
        chosen = self._game_of(into)
        data = text.encode(errors="replace")
        reading = await self._watcher.in_a_thread(lambda: loading.read_bytes(data, "", "", chosen))
        return self._new_preview("", data, chosen, reading, into)

    async def preview_original(self, deck_id: str) -> Preview | None:
        """For a deck that was stored before it had to be confirmed. Its owner is shown this only once."""
        deck = self.one(deck_id)
        if not deck.unchecked:
            return None
        with deck_errors_as_refusals():
            header, data = await self._watcher.in_a_thread(lambda: old_uploads.original(deck.path / uploads.ORIGINAL))
        mended, reading = await self._watcher.in_a_thread(lambda: old_uploads.read_text(data, "", header.chosen))
        await self._decks.note_checked(self._key, deck_id)
        return self._new_preview(deck.name, mended, header.chosen, reading, deck_id, replaces=True)

    def preview(self, preview_id: str) -> Preview:
        for preview in self._own_previews():
            if preview.id == preview_id:
                return preview
        raise Refusal("too_late", msg("That preview is too old. Send the file again."))

    async def choose(self, preview_id: str, name: str, answer: str) -> Preview:
        old = self.preview(preview_id)
        if not any(choice.name == name and answer in choice.answers for choice in old.reading.choices):
            raise Refusal("bad_answer", msg("That is not one of the choices."))
        chosen = with_answer(old.chosen, name, answer)
        suffix = "" if old.replaces else PurePath(old.file_name).suffix  # An old upload has no file's name.
        reading = await self._watcher.in_a_thread(lambda: loading.read_bytes(old.data, "", suffix, chosen))
        preview = replace(old, chosen=chosen, reading=reading)
        self._previews.put(preview.id, preview)
        return preview

    async def confirm(self, preview_id: str, name: str = "", if_taken: str | None = None) -> GuestDeck:
        """`name` is for a preview that makes a new deck."""
        preview = self.preview(preview_id)
        with deck_errors_as_refusals():
            cards = preview.reading.deck()
        if preview.into is None:
            deck = await self._decks.add(NewDeck(name, self._key, if_taken=if_taken), cards)
        else:
            change = edits.replace_cards if preview.replaces else edits.add_cards
            deck = await self.change(preview.into, partial(change, new=cards))
        self.discard(preview_id)
        return deck

    def discard(self, preview_id: str) -> None:
        if any(preview.id == preview_id for preview in self._own_previews()):
            self._previews.forget(preview_id)

    def _new_preview(
        self,
        file_name: str,
        data: bytes,
        chosen: Mapping[str, str],
        reading: Reading,
        into: str | None,
        replaces: bool = False,
    ) -> Preview:
        if not reading.choices:  # No choice could mend it, so there is nothing to look at.
            with deck_errors_as_refusals():
                reading.deck()
        for old in self._own_previews()[: 1 - _MOST_PREVIEWS_EACH]:
            self._previews.forget(old.id)
        preview = Preview(secrets.token_hex(8), self._owner(), file_name, data, chosen, reading, into, replaces)
        self._previews.put(preview.id, preview)
        return preview

    def _own_previews(self) -> list[Preview]:
        return [preview for preview in self._previews.all().values() if preview.owner == self._key]

    def _game_of(self, deck_id: str | None) -> dict[str, str]:
        self._decks.require_uploads()
        game = self.one(deck_id).game if deck_id else None
        return {"game": game} if game else {}

    def _owner(self) -> str:
        if self._key is None:
            raise Refusal("no_key", NO_KEY)
        return self._key
