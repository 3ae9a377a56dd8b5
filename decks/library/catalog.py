"""The decks on offer at one moment."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from decks.model import Deck, DeckError, PhraseCard, PictureCard
from words.message import listing, msg
from words.sameness import Phrases


class Catalog:
    """Never changes: a new look at the decks folder makes a new catalog."""

    def __init__(self, decks: Iterable[Deck], broken: Mapping[str, DeckError] | None = None) -> None:
        self.decks = {deck.name: deck for deck in decks}
        self.broken = dict(broken or {})
        self._last_merge: tuple[list[str], Deck] | None = None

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
        if self._last_merge is None or self._last_merge[0] != names:
            self._last_merge = names, _merge(decks)
        return self._last_merge[1]

    def _find(self, game: str, name: str) -> Deck:
        deck = self.decks.get(name)
        if deck is not None and deck.game == game:
            return deck
        if deck is None and name in self.broken:
            problem = self.broken[name].problems[0]
            raise DeckError(msg("The deck '{name}' can't be read. {problem}", name=name, problem=problem))
        if deck is None:
            refusal = msg("There is no deck called '{name}'. Choose from: {names}.")
        else:
            refusal = msg("The deck '{name}' is for another game. Choose from: {names}.")
        raise DeckError(refusal.filled(name=name, names=listing(self.names(game), "commas")))


def _merge(decks: list[Deck]) -> Deck:
    phrases: dict[str, PhraseCard] = {}
    language = decks[0].language if len({deck.language for deck in decks}) == 1 else None
    wordings = Phrases()
    pictures: list[PictureCard] = []
    pictured: set[str] = set()
    for deck in decks:
        for phrase in deck.phrases:
            first = wordings.first_like(phrase.easy, language)
            phrases.setdefault(first, replace(phrase, category=phrase.category or deck.name))
        for card in deck.pictures:
            faces = {face.asset or face.label.casefold() for face in (card.white, card.blue)}
            if not faces & pictured:
                pictures.append(card)
                pictured |= faces
    name = ",".join(deck.name for deck in decks)
    return Deck(name, decks[0].game, tuple(phrases.values()), tuple(pictures), language=language)
