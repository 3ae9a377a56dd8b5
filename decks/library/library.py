"""The built-in decks and those in the host's folder."""

import threading
from contextlib import suppress
from pathlib import Path
from time import monotonic

from msgspec.structs import replace

from decks.library import isolation, uploads
from decks.library.built_in import BUILT_IN, builtin
from decks.library.catalog import Catalog, GuestDeck, merge
from decks.library.folder import DeckFile, entries, entry
from decks.library.isolation import Job
from decks.library.uploads import Header, Upload
from decks.limits import MAX_CARDS, MAX_PHOTOS, MAX_UPLOADED_CARDS, MAX_UPLOADED_PHOTOS, MAX_UPLOADS
from decks.model import Deck, DeckError
from decks.parsing.draft import quoted
from decks.pictures import PictureStore, PictureStoreError, Progress
from words.message import msg
from words.text import one_line

_LONGEST_RETRY_PAUSE = 60  # Seconds.


class Library:
    """Every method blocks, and may be called from any thread."""

    def __init__(self, folder: Path, pictures: PictureStore | None = None) -> None:
        self.folder = folder
        self.pictures = pictures
        self._scanning = threading.Lock()
        self._uploading = threading.Lock()  # One reader at a time, however many guests upload at once.
        self._outcomes: dict[DeckFile, Deck | DeckError] = {}
        self._last_upload: dict[DeckFile, Deck] = {}  # It has been read, so the next scan need not read it.
        self._catalog: Catalog | None = None
        self._retry_at = 0.0
        self._retry_pause = 0

    def scan(self, progress: isolation.NamedProgress = isolation.ignore_progress) -> Catalog:
        """The decks on offer now: the very same catalog as last time, if nothing has changed."""
        with self._scanning:
            found = entries(self.folder)
            known = self._outcomes | self._last_upload
            unread = [each for each in found if self._should_read(known.get(each))]
            with suppress(OSError):  # No process could be started. The next scan tries again.
                for file, outcome in self._read(unread, progress).items():
                    if not _same_failure(known.get(file), outcome):  # The same error again must not count as a change.
                        known[file] = outcome
            outcomes = {each: known[each] for each in found if each in known}
            self._last_upload = {}
            if not any(isinstance(outcome, PictureStoreError) for outcome in outcomes.values()):
                self._retry_pause = 0
            if self._catalog is None or outcomes != self._outcomes:
                self._catalog = _catalog_of(outcomes)
                self._outcomes = outcomes
            return self._catalog

    def delete_pictures_except(self, in_use: set[str]) -> None:
        """The pictures of the decks in the folder stay too, because an unchanged deck is never read again."""
        with self._uploading, self._scanning:
            decks = (outcome for outcome in (self._outcomes | self._last_upload).values() if isinstance(outcome, Deck))
            if self.pictures:
                self.pictures.keep_only(in_use.union(*(deck.assets for deck in decks)))

    def add(
        self,
        upload: Upload,
        file: Path,
        old: GuestDeck | None = None,
        keeps_old_cards: bool = False,
        progress: Progress = isolation.ignore_progress,
    ) -> Deck:
        """Store an upload, in the place of `old` if there is one. The caller has checked its name."""
        name = old.name if old else upload.name
        column = upload.column[: uploads.LONGEST_COLUMN] if upload.column else upload.column
        job = Job.for_path(name, file, upload.game, column, self.pictures)
        with self._uploading:
            try:
                deck = isolation.read(job, progress)
                if old and keeps_old_cards:
                    deck = _with_cards_added(old.outcome, deck)
                    column = None  # The cards are stored as JSON, which has no columns.
                self._check_room(deck, old)
                path = old.path if old else uploads.free_path(self.folder, deck.name)
                header = Header(uploads.FORMAT, deck.game, upload.owner, column, upload.will_be_shared(old))
                with self._scanning:  # A scan at this moment would find the new file, and read it again.
                    with uploads.stored(path, header) as stored:
                        # Original photos are never stored: they are large, and say where they were taken.
                        if deck.assets or keeps_old_cards:
                            uploads.write_cards(stored, deck, self.pictures)
                        else:
                            stored.write(file.read_bytes())
                    self._last_upload = {entry(path): deck}
            except OSError as error:
                raise DeckError(uploads.cannot_save(error)) from error
        return deck

    def keep(self, upload: Upload, cards: Deck, old: GuestDeck | None = None, keeps_old_cards: bool = False) -> Deck:
        """Store cards that were made at a table, as if they had been uploaded."""
        with uploads.incoming(self.folder) as incoming:
            with incoming.path.open("wb") as file:
                uploads.write_cards(file, cards, self.pictures)
            return self.add(upload, incoming.path, old, keeps_old_cards)

    def add_photo(self, path: Path) -> str:
        """Put an image in the picture store, and give its name there."""
        job = replace(Job.for_path("", path, pictures=self.pictures), one_photo=True)
        (asset,) = isolation.read(job).assets
        return asset

    def remove(self, deck: DeckFile | GuestDeck) -> None:
        """Delete a deck's file. Photos may be somebody's only copy, so a folder is left to the host."""
        name = quoted(deck.name)
        if deck.path.is_dir() and not deck.path.is_symlink():
            refusal = msg("{name} is a folder of your photos. Move it out of {folder} yourself.")
            raise DeckError(refusal.filled(name=name, folder=str(self.folder)))
        try:
            deck.path.unlink(missing_ok=True)
        except OSError as error:
            failed = msg("The deck {name} could not be removed: {cause}.", name=name, cause=str(error.strerror))
            raise DeckError(failed) from error

    def _read(self, files: list[DeckFile], progress: isolation.NamedProgress) -> dict[DeckFile, Deck | DeckError]:
        jobs = [Job.for_path(each.name, each.path, pictures=self.pictures) for each in files]
        outcomes = dict(zip(files, isolation.read_all(jobs, progress), strict=True))
        if any(isinstance(outcome, PictureStoreError) for outcome in outcomes.values()):
            # The next scan tries again. Reading photos is costly, so each further failure waits longer.
            self._retry_at = monotonic() + self._retry_pause
            self._retry_pause = min(2 * self._retry_pause + 2, _LONGEST_RETRY_PAUSE)
        return outcomes

    def _should_read(self, last: Deck | DeckError | None) -> bool:
        if isinstance(last, PictureStoreError):
            return monotonic() >= self._retry_at
        return last is None

    def _check_room(self, deck: Deck, replaced: GuestDeck | None) -> None:
        replaced_path = replaced.path if replaced else None
        others = [each.outcome for each in self.scan().uploads if each.path != replaced_path]
        if len(others) >= MAX_UPLOADS:
            raise DeckError(
                msg("The server is at its limit of {most} uploads. Ask the host to remove one.", most=MAX_UPLOADS)
            )
        decks = [deck, *(other for other in others if isinstance(other, Deck))]
        if deck.assets and sum(len(each.assets) for each in decks) > MAX_UPLOADED_PHOTOS:
            full = msg("Uploads may hold {most} photos between them. Ask the host to remove some.")
            raise DeckError(full.filled(most=MAX_UPLOADED_PHOTOS))
        if sum(each.size for each in decks) > MAX_UPLOADED_CARDS:
            raise DeckError(
                msg("Uploads may hold {most} cards between them. Ask the host to remove one.", most=MAX_UPLOADED_CARDS)
            )


def _with_cards_added(old: Deck | DeckError, new: Deck) -> Deck:
    if isinstance(old, DeckError) or not _same_kind_of_cards(old, new):
        different = msg("Your deck '{name}' has another kind of card, so these can't be added. Choose another name.")
        raise DeckError(different.filled(name=new.name))
    both = merge([old, new])
    if both.size > MAX_CARDS or len(both.assets) > MAX_PHOTOS:
        raise DeckError(msg("Together they are too many cards for one deck. Choose another name."))
    return replace(both, name=new.name, notes=new.notes, language=old.language or new.language)


def _same_kind_of_cards(one: Deck, other: Deck) -> bool:
    """Photos are stored as a zip and other cards as JSON, so one upload can't hold both."""
    return one.game == other.game and bool(one.assets) == bool(other.assets)


def _same_failure(old: Deck | DeckError | None, new: Deck | DeckError) -> bool:
    return isinstance(old, DeckError) and isinstance(new, DeckError) and old.problems == new.problems


def _catalog_of(outcomes: dict[DeckFile, Deck | DeckError]) -> Catalog:
    """The host's decks replace built-in ones of the same name. A file that can't be read replaces nothing."""
    decks = {name: builtin(name) for name in BUILT_IN}
    broken: dict[str, DeckError] = {}
    name_holders: dict[str, DeckFile] = {}  # The file that has each name, in any case.
    host_files = [file for file in outcomes if not file.is_upload]
    host_files.sort(key=lambda file: isinstance(outcomes[file], DeckError))  # Readable files get the names first.
    for file in host_files:
        outcome = outcomes[file]
        name_with_suffix = one_line(file.path.name)
        holder = name_holders.get(file.name.casefold())
        if holder is not None:
            broken[name_with_suffix] = _name_is_taken(file, holder)
        elif isinstance(outcome, Deck):
            name_holders[file.name.casefold()] = file
            decks[file.name] = outcome
        elif file.name in decks or file.name in broken:
            broken[name_with_suffix] = outcome
        else:
            broken[file.name] = outcome
    guest_decks = [_guest_deck(file, outcome) for file, outcome in outcomes.items() if file.is_upload]
    replaced = [file.name for file in name_holders.values() if file.name in BUILT_IN]
    return Catalog(decks.values(), broken, guest_decks, replaced)


def _name_is_taken(file: DeckFile, holder: DeckFile) -> DeckError:
    problem = msg("The name '{name}' is taken by {holder}. Rename {file}.")
    return DeckError(problem.filled(name=file.name, holder=quoted(holder.path.name), file=quoted(file.path.name)))


def _guest_deck(file: DeckFile, outcome: Deck | DeckError) -> GuestDeck:
    header = uploads.header_of(file.path)
    if header is None:
        return GuestDeck(file.name, file.path, None, False, outcome)
    return GuestDeck(file.name, file.path, header.owner, header.shares(outcome), outcome)
