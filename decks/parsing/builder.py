"""Gathering a deck's cards as they are read, with a note on each that is left out."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from decks.limits import LONGEST_LABEL, MAX_BYTES, MAX_CARDS, MEGABYTE, TOO_MANY_CARDS
from decks.model import AMNESIA, KINDS, LONG_SHOT, MEMORIA, Deck, DeckError, PhraseCard, PictureCard
from decks.parsing import cards
from decks.parsing.cards import keyword, quoted
from decks.parsing.remarks import Remarks
from decks.parsing.rows import AT_A_PLACE, Place
from words.catalogues import LANGUAGE_TAG, code_in
from words.message import Message, listing, msg
from words.sameness import Phrases


class DeckBuilder:
    def __init__(self, name: str, game: str | None = None) -> None:
        self.name = name
        self.game = game
        self.language: str | None = None
        self._phrases: list[PhraseCard] = []
        self._pictures: list[PictureCard] = []
        self._first_places: dict[object, Place] = {}
        self._wordings = Phrases()
        self._first_spellings: dict[str, str] = {}
        self._category = cache(self._first_spelling)
        self._characters = 0
        self._cards_seen = 0
        self._notes = Remarks()
        self._left_out = Remarks()

    def note(self, message: Message, place: Place | None = None) -> None:
        self._notes.add(message, place)

    def leave_out(self, place: Place, cause: Message) -> None:
        """A bad line costs only itself."""
        self._left_out.add(cause, place)

    def declare_language(self, tag: str) -> None:
        if re.fullmatch(LANGUAGE_TAG, tag.strip(), re.IGNORECASE):
            self.language = code_in(tag)
        else:
            self.note(msg("The language {name} is ignored. Give its two-letter code, such as fr.", name=quoted(tag)))

    def declare_game(self, spelling: str) -> None:
        """Take the file's own word for which game it is for."""
        game = keyword(spelling).removesuffix(" bluff")
        if game not in KINDS:
            unknown = msg("There is no game called {name}. Write {kinds}.")
            raise DeckError(unknown.filled(name=quoted(spelling), kinds=listing(KINDS, "or")))
        if self.game not in (None, game):
            raise DeckError(msg("This is a deck for {game}, not {wanted}.", game=game, wanted=self.game or ""))
        self.game = game

    def add(self, place: Place, fields: Mapping[str, str]) -> None:
        """Add a card from its fields, which are named as in `decks.parsing.fields`."""
        self._cards_seen += 1
        self._characters += sum(map(len, fields.values()))
        if self._cards_seen > MAX_CARDS:
            raise DeckError(TOO_MANY_CARDS)
        if self._characters > MAX_BYTES:
            too_much = msg("The cards hold more than {most} MB of text. Split the deck.")
            raise DeckError(too_much.filled(most=MAX_BYTES // MEGABYTE))
        if len(category := fields.get("category", "")) > LONGEST_LABEL:
            cut = msg("the category {text} is cut to {longest} characters.", longest=LONGEST_LABEL)
            self.note(cut.filled(text=quoted(category)), place)
        try:
            if self.game == MEMORIA:
                self.add_picture(place, cards.picture_card(fields))
            else:
                self._add_phrase(place, cards.phrase_card(fields))
        except DeckError as error:
            self.leave_out(place, error.problems[0])

    def add_picture(self, place: Place, card: PictureCard) -> None:
        if self._is_new(cards.picture_identity(card), place, card.white.label):
            self._pictures.append(card)

    def finish(self) -> Deck:
        if not self._phrases and not self._pictures:
            empty = msg("The deck is empty: it has no cards. Write one phrase or picture on each line.")
            raise DeckError(self._left_out.messages(AT_A_PLACE) or empty)
        if self._phrases and all(card.category == LONG_SHOT for card in self._phrases):
            self.note(msg("These are all Long Shots. To be played, a deck needs phrases in another category too."))
        notes = (*self._notes.messages(AT_A_PLACE), *self._left_out.messages(msg("{place} is left out: {remark}")))
        return Deck(self.name, self.game or AMNESIA, tuple(self._phrases), tuple(self._pictures), notes, self.language)

    def _add_phrase(self, place: Place, card: PhraseCard) -> None:
        if self._is_new(self._wordings.first_like(card.easy, self.language), place, card.easy):
            self._phrases.append(replace(card, category=card.category and self._category(card.category)))

    def _first_spelling(self, category: str) -> str:
        return self._first_spellings.setdefault(keyword(category), category)

    def _is_new(self, identity: object, place: Place, text: str) -> bool:
        if first := self._first_places.get(identity):
            repeat = msg("{text} is a repeat ({first}), and is kept once.", text=quoted(text), first=first.message)
            self.note(repeat, place)
            return False
        self._first_places[identity] = place
        return True
