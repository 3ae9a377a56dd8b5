"""The decks on offer at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from decks.library.uploads import Upload
from decks.model import Deck, DeckError, PhraseCard, PictureCard
from words.message import listing, msg
from words.sameness import Phrases
from words.text import excerpt

_SELECTIONS_CACHED = 256


@dataclass(frozen=True, eq=False)
class GuestDeck:
    """A deck that a guest has made. `games.table.owners` says who may see it."""

    name: str
    path: Path
    owner: str | None
    shared: bool
    stored: Upload | DeckError

    @property
    def id(self) -> str:
        return self.path.name

    @property
    def upload(self) -> Upload:
        if isinstance(self.stored, DeckError):
            raise self.stored
        return self.stored

    @property
    def outcome(self) -> Deck | DeckError:
        return self.stored.deck if isinstance(self.stored, Upload) else self.stored

    @property
    def game(self) -> str | None:
        return self.stored.game if isinstance(self.stored, Upload) else None

    @property
    def size(self) -> int:
        return self.outcome.size if isinstance(self.outcome, Deck) else 0

    @property
    def unchecked(self) -> bool:
        return isinstance(self.stored, Upload) and self.stored.unchecked


class StillReading(DeckError):
    """Not a fault: the deck will be there soon."""


class Catalog:
    """A catalog never changes. When the decks folder does, a new catalog is made.

    `decks` and `broken` are the built-in decks and the host's. Only `with_uploads` puts a guest's among them.
    """

    def __init__(
        self,
        decks: Iterable[Deck],
        broken: Mapping[str, DeckError] | None = None,
        uploads: Iterable[GuestDeck] = (),
        replaced_built_ins: Iterable[str] = (),
        unsure: Iterable[str] = (),
    ) -> None:
        self.decks = {deck.name: deck for deck in decks}
        self.broken = dict(broken or {})
        self.uploads = tuple(uploads)
        self.replaced_built_ins = frozenset(replaced_built_ins)  # The host has a deck of each of these names.
        self.unsure = frozenset(unsure)  # The host's decks that are read by a layout that is in doubt.
        self.with_uploads = lru_cache(_SELECTIONS_CACHED)(self._with_uploads)
        self._last_merged: Deck | None = None  # Merging is slow, and a lobby asks for the same choice many times.
        self._last_merged_names: list[str] = []

    @property
    def unreadable(self) -> set[str]:
        errors = [*self.broken.items(), *((each.name, each.outcome) for each in self.uploads)]
        return {name for name, error in errors if isinstance(error, DeckError) and not isinstance(error, StillReading)}

    def names(self, game: str) -> list[str]:
        return [name for name, deck in self.decks.items() if deck.game == game]

    def split(self, choice: str) -> list[str]:
        """The names in a choice such as "classic,office"."""
        if choice in self.decks:
            return [choice]
        return list(dict.fromkeys(name.strip() for name in choice.split(",")))

    def choose(self, game: str, choice: str) -> Deck:
        """The named decks as one, without repeats."""
        names = self.split(choice)
        decks = [self._find(game, name) for name in names]
        if len(decks) == 1:
            return decks[0]
        if self._last_merged is None or self._last_merged_names != names:
            self._last_merged = merge(decks)
            self._last_merged_names = names
        return self._last_merged

    def _with_uploads(self, uploads: tuple[GuestDeck, ...]) -> "Catalog":
        """Where a name is taken, the later deck gets a number."""
        decks = dict(self.decks)
        broken = dict(self.broken)
        for upload in uploads:
            taken = {name.casefold() for name in chain(decks, broken)}
            name = _free_name(upload.name, taken)
            if isinstance(upload.outcome, DeckError):
                broken[name] = upload.outcome
            else:
                decks[name] = upload.outcome if name == upload.name else replace(upload.outcome, name=name)
        return Catalog(decks.values(), broken, replaced_built_ins=self.replaced_built_ins)

    def _find(self, game: str, name: str) -> Deck:
        deck = self.decks.get(name)
        if deck is not None and deck.game == game:
            return deck
        if deck is None and name in self.broken:
            if isinstance(self.broken[name], StillReading):
                raise self.broken[name]
            problem = self.broken[name].problems[0]
            raise DeckError(msg("The deck '{name}' can't be read. {problem}", name=name, problem=problem))
        if deck is None:
            refusal = msg("There is no deck called '{name}'. Choose from: {names}.")
        else:
            refusal = msg("The deck '{name}' is for another game. Choose from: {names}.")
        raise DeckError(refusal.filled(name=excerpt(name), names=listing(self.names(game), "commas")))


def _free_name(wanted: str, taken: set[str]) -> str:
    name = wanted
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted} ({number})"
    return name


def merge(decks: list[Deck]) -> Deck:
    """As one deck, without repeats."""
    phrases: dict[str, PhraseCard] = {}
    language = decks[0].language if len({deck.language for deck in decks}) == 1 else None
    wordings = Phrases()
    pictures: list[PictureCard] = []
    faces_seen: set[str] = set()
    for deck in decks:
        for phrase in deck.phrases:
            first = wordings.first_like(phrase.easy, language)
            phrases.setdefault(first, replace(phrase, category=phrase.category or deck.name))
        for card in deck.pictures:
            faces = {face.asset or face.label.casefold() for face in (card.white, card.blue)}
            if faces.isdisjoint(faces_seen):
                pictures.append(card)
                faces_seen |= faces
    name = ",".join(deck.name for deck in decks)
    return Deck(name, decks[0].game, tuple(phrases.values()), tuple(pictures), language=language)
