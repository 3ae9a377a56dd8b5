"""The changes that an owner can make to a deck. Each gives the changed deck, or raises DeckError."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from decks.library.uploads import Upload
from decks.limits import MAX_CARDS, MAX_PHOTOS
from decks.model import LONG_SHOT, MEMORIA, Card, Deck, DeckError, PhraseCard, PictureCard
from decks.parsing import cards
from decks.parsing.cards import keyword, quoted
from words.message import Message, msg
from words.sameness import Phrases

FIELD_NAMES = {
    "easy": msg("Phrase"),
    "hard": msg("Hard phrase, for level 2"),
    "category": msg("Category"),
    "reference": msg("Who said it"),
    "white": msg("A word or an emoji"),
    "blue": msg("Its other side, if that is different"),
    "label": msg("Label"),
}

_GONE = msg("That card has been deleted in another window.")
_TOO_MANY = msg("A deck can have {cards} cards, or {photos} photos.", cards=MAX_CARDS, photos=MAX_PHOTOS)
_ANOTHER_KIND = msg("Your deck '{name}' has another kind of card, so these can't be added to it.")

T = TypeVar("T")
Given = TypeVar("Given")


class ChangedMeanwhile(DeckError):
    """Another editor has changed that very field. `text` is what it says now."""

    text = ""


def fields_of(card: Card) -> dict[str, str]:
    """What its owner can change, as they would write it."""
    if isinstance(card, PhraseCard):
        return {field: getattr(card, field) or "" for field in ("easy", "hard", "category", "reference")}
    if card.white.asset:
        return {"label": card.white.label}
    return {"white": card.white.written, "blue": "" if card.blue == card.white else card.blue.written}


def categories(upload: Upload) -> list[str]:
    """Those to which a card can be moved."""
    return [*(name for name in upload.deck.categories if name not in (upload.name, LONG_SHOT)), LONG_SHOT]


def level_change_name(card: PhraseCard) -> Message:
    return msg("Swap the levels") if card.hard else msg("Make it level 2 of the card above")


def mentions(card: Card, words: str) -> bool:
    return not words or any(cards.tidy(words).casefold() in text.casefold() for text in fields_of(card).values())


def add_cards(upload: Upload, new: Deck) -> Upload:
    """Those that it has already are passed over."""
    old = upload.deck
    # A deck of photos is downloaded as a zip and any other as text, so one deck can't have both.
    if old.game != new.game or (old.size and new.size and bool(old.assets) != bool(new.assets)):
        raise DeckError(_ANOTHER_KIND.filled(name=upload.name))
    language = old.language or new.language
    added = _not_in(old, new, language) if old.size else new.cards
    spellings = _spellings(old.phrases)
    numbered = {number: _respelt(card, spellings) for number, card in enumerate(added, upload.last_number + 1)}
    return _with_cards(replace(upload, language=language), upload.cards | numbered)


def _not_in(old: Deck, new: Deck, language: str | None) -> list[Card]:
    wordings = Phrases()
    for phrase in old.phrases:
        wordings.first_like(phrase.easy, language)
    known = {phrase.easy for phrase in old.phrases}
    faces = set(map(cards.picture_identity, old.pictures))
    return [
        *(card for card in new.phrases if wordings.first_like(card.easy, language) not in known),
        *(
            card
            for card in new.pictures
            if cards.picture_identity(card) not in faces and card.white.asset not in old.assets
        ),
    ]


def replace_cards(upload: Upload, new: Deck) -> Upload:
    return add_cards(replace(upload, game=new.game, language=None, phrases={}, pictures={}), new)


def add_card(upload: Upload, text: str, category: str = "") -> Upload:
    """It is exactly as it was typed."""
    if upload.deck.assets:
        raise DeckError(msg("This is a deck of photos, so it can't have words too."))
    return put_card(upload, upload.last_number + 1, _card_from(upload, {"easy": text, "category": category}))


def change_card(upload: Upload, number: int, field: str, before: str, text: str) -> Upload:
    """`before` is what the editor showed in that field, so that one editor can't overwrite another unseen."""
    card = _card(upload, number)
    fields = fields_of(card)
    if field not in fields:
        raise DeckError(_GONE)
    if fields[field] not in (before, cards.tidy(text)):
        changed = msg("This was changed to {text} in another window. Press Enter to use your words.")
        error = ChangedMeanwhile(changed.filled(text=quoted(fields[field])))
        error.text = fields[field]
        raise error
    if isinstance(card, PictureCard) and card.white.asset:
        face = replace(card.white, label=_checked(cards.photo_label, text))
        return put_card(upload, number, PictureCard(face, face))
    return put_card(upload, number, _card_from(upload, fields | {field: text}))


def change_level(upload: Upload, number: int, above: int | None = None) -> Upload:
    """A card with two phrases swaps them. A card with one becomes the hard phrase of the card above it.

    `above` is for an editor that shows the cards in another order, or only some of them.
    """
    card = _card(upload, number)
    if not isinstance(card, PhraseCard):
        raise DeckError(_GONE)
    if card.hard:
        return put_card(upload, number, replace(card, easy=card.hard, hard=card.easy))
    if above is None:
        above = number_above(upload, number)
    if above is None or above == number or above not in upload.phrases or upload.phrases[above].hard:
        raise DeckError(msg("A hard phrase needs an easy one. There is no card above this one that has only that."))
    both = replace(upload.phrases[above], hard=card.easy, reference=upload.phrases[above].reference or card.reference)
    return _with_cards(upload, delete_card(upload, number).cards | {above: both})


def number_above(upload: Upload, number: int) -> int | None:
    return max((other for other in upload.numbers if other < number), default=None)


def delete_card(upload: Upload, number: int) -> Upload:
    _card(upload, number)
    return _with_cards(upload, {other: card for other, card in upload.cards.items() if other != number})


def put_card(upload: Upload, number: int, card: Card) -> Upload:
    """In the place of the card with that number, or where that number belongs."""
    others = replace(upload, phrases=_without(upload.phrases, number), pictures=_without(upload.pictures, number)).deck
    one = Deck("", upload.game, (card,)) if isinstance(card, PhraseCard) else Deck("", upload.game, (), (card,))
    if others.size and bool(others.assets) != bool(one.assets):
        raise DeckError(_ANOTHER_KIND.filled(name=upload.name))
    if not _is_the_same_card(upload.cards.get(number), card) and not _not_in(others, one, upload.language):
        raise DeckError(msg("The deck has that card already."))
    return _with_cards(upload, upload.cards | {number: _respelt(card, _spellings(others.phrases))})


def _is_the_same_card(old: Card | None, new: Card) -> bool:
    """Whether it has kept its phrase or its photo."""
    if isinstance(old, PictureCard) and isinstance(new, PictureCard):
        return old.white.asset is not None and old.white.asset == new.white.asset
    return isinstance(old, PhraseCard) and isinstance(new, PhraseCard) and old.easy == new.easy


def _spellings(phrases: Iterable[PhraseCard]) -> dict[str, str]:
    return {keyword(name): name for name in {card.category for card in phrases if card.category}}


def _respelt(card: Card, spellings: Mapping[str, str]) -> Card:
    """So that "dogs" goes into the deck's category "Dogs", as it would in a file."""
    if isinstance(card, PhraseCard) and card.category:
        return replace(card, category=spellings.get(keyword(card.category), card.category))
    return card


def _without(numbered: Mapping[int, T], number: int) -> dict[int, T]:
    return {other: card for other, card in numbered.items() if other != number}


def _card(upload: Upload, number: int) -> Card:
    if number not in upload.cards:
        raise DeckError(_GONE)
    return upload.cards[number]


def _card_from(upload: Upload, fields: Mapping[str, str]) -> Card:
    if upload.game == MEMORIA:
        return _checked(cards.picture_card, fields)
    return _checked(cards.phrase_card, fields)


def _checked(make: Callable[[Given], T], given: Given) -> T:
    try:
        return make(given)
    except DeckError as error:
        raise DeckError(msg("That can't be used: {problem}", problem=error.message)) from None


def _with_cards(upload: Upload, numbered: Mapping[int, Card]) -> Upload:
    in_order = sorted(numbered.items(), key=lambda each: each[0])
    changed = replace(
        upload,
        phrases={number: card for number, card in in_order if isinstance(card, PhraseCard)},
        pictures={number: card for number, card in in_order if isinstance(card, PictureCard)},
        last_number=max([upload.last_number, *numbered]),
    )
    if len(numbered) > MAX_CARDS or len(changed.deck.assets) > MAX_PHOTOS:
        raise DeckError(_TOO_MANY)
    return changed
