"""A deck being read. Every format's reader feeds its cards to a Draft, so all obey the same rules."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NoReturn

from decks.limits import LONGEST_LABEL, MAX_BYTES, MAX_CARDS, MEGABYTE, TOO_MANY_CARDS
from decks.model import (
    AMNESIA,
    KINDS,
    LONG_SHOT,
    LONGEST_PHRASE,
    MEMORIA,
    Deck,
    DeckError,
    PhraseCard,
    Picture,
    PictureCard,
)
from decks.parsing.faces import picture_from
from decks.parsing.places import AT_A_PLACE, Place
from decks.parsing.remarks import Remarks
from words.catalogues import LANGUAGE_TAG, code_in
from words.message import Message, listing, msg
from words.sameness import Phrases, has_words
from words.text import excerpt, one_line

STRAIGHT_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")

_LONG_SHOT = re.compile(r"long[\s_\-‐‑–—]*shots?")
_CHINESE = re.compile("[\u3400-\u9fff]")
_NO_WORDS = {
    "easy": msg("the phrase {text} has no letters or digits. Add words, or delete it."),
    "hard": msg("the hard phrase {text} has no letters or digits. Add words, or delete it."),
}
_TOO_LONG = {
    "easy": msg("the phrase {text} has {length} characters. Shorten it to {longest}."),
    "hard": msg("the hard phrase {text} has {length} characters. Shorten it to {longest}."),
    "reference": msg("the reference {text} has {length} characters. Shorten it to {longest}."),
    "label": msg("the label {text} has {length} characters. Shorten it to {longest}."),
}


def tidy(text: str) -> str:
    """One safe line, with a word processor's curly quotes undone. In Chinese they are the proper ones."""
    text = one_line(text)
    return text if text.isascii() or _CHINESE.search(text) else text.translate(STRAIGHT_QUOTES)


def keyword(text: str) -> str:
    """Text without its case, quotes and closing punctuation, to compare with a word that we look for."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().strip(" \"'").rstrip(" .:")


def quoted(text: str) -> str:
    """Enough of some outside text to find it by, safe to put in a message."""
    return f"'{excerpt(text)}'"


class Draft:
    """Gathers cards, and notes on what was guessed or left out. `column` is the one that holds the phrases."""

    def __init__(self, name: str, game: str | None = None, column: str | None = None) -> None:
        self.name, self.game, self.column = name, game, column
        self.language: str | None = None
        self._phrases: list[PhraseCard] = []
        self._pictures: list[PictureCard] = []
        self._first_places: dict[object, Place] = {}
        self._wordings = Phrases()
        self._categories: dict[str, str] = {}
        self._first_spellings: dict[str, str] = {}
        self._characters = 0
        self._cards_seen = 0
        self._notes, self._left_out = Remarks(), Remarks()

    def note(self, message: Message, place: Place | None = None) -> None:
        self._notes.add(message, place)

    def leave_out(self, place: Place, cause: Message) -> None:
        """A bad line costs only itself."""
        self._left_out.add(cause, place)

    def refuse(self, *causes: Message) -> NoReturn:
        raise DeckError([*self._left_out.messages(AT_A_PLACE), *causes])

    def declare_language(self, tag: str) -> None:
        if re.fullmatch(LANGUAGE_TAG, tag.strip(), re.IGNORECASE):
            self.language = code_in(tag)
        else:
            self.note(msg("The language {name} is ignored. Give its two-letter code, such as fr.", name=quoted(tag)))

    def declare_game(self, spelling: str) -> None:
        """Take the file's own word for which game it is for."""
        game = keyword(spelling).removesuffix(" bluff")
        if game not in KINDS:
            raise DeckError(
                msg("There is no game called {name}. Write {kinds}.", name=quoted(spelling), kinds=listing(KINDS, "or"))
            )
        if self.game is not None and self.game != game:
            refusal = msg("This is a deck for {game}, not {wanted}. Leave --game out, or change the deck.")
            raise DeckError(refusal.filled(game=game, wanted=self.game))
        self.game = game

    def add(self, place: Place, fields: Mapping[str, str]) -> None:
        """Add a card from its fields, which are named as in `decks.parsing.fields`."""
        self._cards_seen += 1
        if self._cards_seen > MAX_CARDS:
            raise DeckError(TOO_MANY_CARDS)
        fields = {key: tidied for key, text in fields.items() if (tidied := tidy(text))}
        if any("\ufffd" in text for text in fields.values()):
            lost = msg("a letter was lost when the file was saved. Type the line again, and save it as UTF-8.")
            self.leave_out(place, lost)
        elif self.game == MEMORIA:
            self._add_faces(place, fields)
        else:
            self._add_phrase(place, fields)

    def add_photo(self, place: Place, photo: Picture) -> None:
        self._add_picture_card(place, PictureCard(photo, photo))

    def finish(self) -> Deck:
        left_out = self._left_out.messages(msg("{place} is left out: {remark}"))
        if not self._phrases and not self._pictures:
            empty = msg("The deck is empty: it has no cards. Write one phrase or picture on each line.")
            self.refuse(*([] if left_out else [empty]))
        if self._phrases and all(card.category == LONG_SHOT for card in self._phrases):
            self.refuse(msg("The deck has only Long Shots. Add some phrases in another category."))
        notes = (*self._notes.messages(AT_A_PLACE), *left_out)
        return Deck(self.name, self.game or AMNESIA, tuple(self._phrases), tuple(self._pictures), notes, self.language)

    def _add_phrase(self, place: Place, fields: Mapping[str, str]) -> None:
        category, easy, hard, reference = map(fields.get, ("category", "easy", "hard", "reference"))
        if easy is None:
            self.leave_out(place, msg("the easy phrase is missing. Write one, or delete the card."))
            return
        for field, text in (("easy", easy), ("hard", hard), ("reference", reference)):
            if text and field in _NO_WORDS and not has_words(text):
                self.leave_out(place, _NO_WORDS[field].filled(text=quoted(text)))
                return
            if text and self._is_too_long(place, field, text, LONGEST_PHRASE):
                return
        if self._is_new(self._wordings.first_like(easy, self.language), place, easy):
            self._count_text(sum(map(len, fields.values())))
            self._phrases.append(PhraseCard(category and self._category(place, category), easy, hard, reference))

    def _add_faces(self, place: Place, fields: Mapping[str, str]) -> None:
        either = fields.get("white") or fields.get("blue") or fields.get("easy")
        if either is None:
            self.leave_out(place, msg("the card has no picture. Give 'white' and 'blue' a word or an emoji."))
            return
        white = picture_from(either)
        blue = picture_from(fields["blue"]) if "blue" in fields else white
        self._add_picture_card(place, PictureCard(white, blue))

    def _add_picture_card(self, place: Place, card: PictureCard) -> None:
        faces = dict.fromkeys((card.white, card.blue))
        if any(self._is_too_long(place, "label", face.label, LONGEST_LABEL) for face in faces):
            return
        identity = frozenset(face.label.casefold() + (face.asset or "") for face in faces)
        if self._is_new(identity, place, card.white.label):
            self._pictures.append(card)

    def _category(self, place: Place, spelling: str) -> str:
        """The first spelling of a category stands for the rest."""
        if spelling not in self._categories:
            if len(spelling) > LONGEST_LABEL:
                cut = msg("the category {text} is cut to {longest} characters.", longest=LONGEST_LABEL)
                self.note(cut.filled(text=quoted(spelling)), place)
            key = keyword(spelling)
            first = self._first_spellings.setdefault(key, spelling[:LONGEST_LABEL].rstrip())
            self._categories[spelling] = LONG_SHOT if _LONG_SHOT.fullmatch(key) else first
        return self._categories[spelling]

    def _is_new(self, identity: object, place: Place, text: str) -> bool:
        if first := self._first_places.get(identity):
            self.note(
                msg("{text} is a repeat ({first}), and is kept once.", text=quoted(text), first=first.message), place
            )
            return False
        self._first_places[identity] = place
        return True

    def _is_too_long(self, place: Place, field: str, text: str, longest: int) -> bool:
        if len(text) > longest:
            self.leave_out(place, _TOO_LONG[field].filled(text=quoted(text), length=len(text), longest=longest))
        return len(text) > longest

    def _count_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MAX_BYTES:
            raise DeckError(
                msg("The cards hold more than {most} MB of text. Split the deck.", most=MAX_BYTES // MEGABYTE)
            )
