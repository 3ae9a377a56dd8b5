"""The built-in decks and those in the host's folder."""

import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from decks.library import isolation, uploads
from decks.library.catalog import Catalog
from decks.library.folder import DeckFile, entries, entry, name_for_upload, named
from decks.library.isolation import Job
from decks.limits import MAX_BYTES, MAX_UPLOADED_CARDS, MAX_UPLOADS, TOO_LARGE
from decks.model import Deck, DeckError
from decks.parsing.draft import Draft, quoted
from decks.parsing.structured import read_toml
from words.text import one_line

_BUILT_IN_FOLDER = Path(__file__).parents[1] / "builtin"
BUILT_IN = tuple(sorted(path.stem for path in _BUILT_IN_FOLDER.glob("*.toml")))


@cache
def builtin(name: str) -> Deck:
    if name not in BUILT_IN:
        raise DeckError(f"There is no built-in deck called {quoted(name)}. Choose from: {', '.join(BUILT_IN)}.")
    draft = Draft(name)
    read_toml((_BUILT_IN_FOLDER / f"{name}.toml").read_text(encoding="utf-8"), draft)
    return draft.finish()


class Library:
    """Every method blocks, and may be called from any thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._scanning = threading.Lock()
        self._uploading = threading.Lock()  # One reader at a time, however many guests upload at once.
        self._outcomes: dict[DeckFile, Deck | DeckError] = {}
        self._last_upload: dict[DeckFile, Deck] = {}  # Read already, so that no scan waits for it.
        self._catalog: Catalog | None = None

    def scan(self) -> Catalog:
        """The decks on offer now: the very same catalog as last time, if nothing has changed."""
        with self._scanning:
            found = entries(self.folder)
            known = self._outcomes | self._last_upload
            unread = [each for each in found if each not in known]
            with suppress(OSError):  # No process could be started. The next scan tries again.
                fresh = isolation.read_all([Job.for_path(each.name, each.path) for each in unread])
                known.update(zip(unread, fresh, strict=True))
            outcomes = {each: known[each] for each in found if each in known}
            if self._catalog is None or outcomes.keys() != self._outcomes.keys():
                self._outcomes, self._catalog = outcomes, _catalog_of(outcomes)
            return self._catalog

    def add(self, name: str, data: bytes, owner: str | None, game: str | None = None) -> Deck:
        """Keep an upload. `owner` is an SSH key's fingerprint; only that key can replace the deck."""
        name = name_for_upload(name)
        if len(data) > MAX_BYTES:
            raise DeckError(TOO_LARGE)
        path = self.folder / (name + uploads.SUFFIX)
        with self._uploading:
            try:
                self._check_name_is_free(name, owner)
                deck = isolation.read(Job(name, game, data=data))
                self._check_room(deck)
                uploads.store(path, data, deck.game, owner)
                self._last_upload = {entry(path): deck}
            except OSError as error:
                raise DeckError(f"The deck could not be saved: {error.strerror}. Tell the host.") from error
        return deck

    def remove(self, name: str) -> None:
        """Delete a deck's file. Photos may be somebody's only copy, so a folder is left to the host."""
        paths = [each.path for each in named(self.folder, name)]
        if not paths:
            cause = "is built in, and can't be removed" if name in BUILT_IN else "is not in the decks folder"
            raise DeckError(f"The deck {quoted(name)} {cause}.")
        path, *others = paths
        if others:
            files = ", ".join(quoted(each.name) for each in paths)
            raise DeckError(f"Several files have that name: {files}. Name the one to remove in full.")
        if path.is_dir() and not path.is_symlink():
            raise DeckError(f"{quoted(name)} is a folder of your photos. Move it out of {self.folder} yourself.")
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise DeckError(f"The deck {quoted(name)} could not be removed: {error.strerror}.") from error

    def _check_name_is_free(self, name: str, owner: str | None) -> None:
        if name.casefold() in BUILT_IN:
            raise DeckError(f"The deck '{name}' is built in, and can't be replaced. Choose another name.")
        for other in entries(self.folder):
            if other.name.casefold() != name.casefold():
                continue
            if other.path.suffix != uploads.SUFFIX:
                raise DeckError(f"The host already has a deck called '{other.name}'. Choose another name.")
            if owner is None or uploads.owner_of(other.path) != owner:
                raise DeckError(
                    f"There is already a deck called '{other.name}', and only the SSH key that sent it can "
                    "replace it. Choose another name."
                )
            if other.name != name:
                raise DeckError(f"Your deck is called '{other.name}'. Use that spelling to replace it.")

    def _check_room(self, deck: Deck) -> None:
        self.scan()
        others = [
            outcome
            for each, outcome in self._outcomes.items()
            if each.path.suffix == uploads.SUFFIX and each.name != deck.name
        ]
        if len(others) >= MAX_UPLOADS:
            raise DeckError(f"The server is at its limit of {MAX_UPLOADS} uploads. Ask the host to remove one.")
        if deck.size + sum(other.size for other in others if isinstance(other, Deck)) > MAX_UPLOADED_CARDS:
            raise DeckError(f"Uploads may hold {MAX_UPLOADED_CARDS:,} cards between them. Ask the host to remove one.")


def _catalog_of(outcomes: dict[DeckFile, Deck | DeckError]) -> Catalog:
    """A file whose name is taken counts as broken, and is listed with its suffix."""
    decks = [builtin(name) for name in BUILT_IN]
    holders = dict.fromkeys(BUILT_IN, "a built-in deck")
    broken: dict[str, DeckError] = {}
    for each, outcome in sorted(outcomes.items(), key=_precedence):
        if holder := holders.get(each.name.casefold()):
            clash = f"The name '{each.name}' is taken by {holder}. Rename {quoted(each.path.name)}."
            broken[one_line(each.path.name)] = DeckError(clash)
        elif isinstance(outcome, Deck):
            holders[each.name.casefold()] = quoted(each.path.name)
            decks.append(outcome)
        else:
            broken[one_line(each.path.name) if each.name in broken else each.name] = outcome
    return Catalog(decks, broken)


def _precedence(pair: tuple[DeckFile, Deck | DeckError]) -> tuple[bool, bool]:
    """The host's files before uploads, and of those, the ones that can be read."""
    each, outcome = pair
    return each.path.suffix == uploads.SUFFIX, isinstance(outcome, DeckError)
