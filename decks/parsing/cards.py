"""The rules for one card, whether it is read from a file or typed in the editor."""

import re
import unicodedata
from collections.abc import Mapping

from decks.limits import LONGEST_LABEL
from decks.model import LONG_SHOT, LONGEST_PHRASE, DeckError, PhraseCard, PictureCard
from decks.parsing.faces import picture_from
from words.message import msg
from words.sameness import has_words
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


def phrase_card(fields: Mapping[str, str]) -> PhraseCard:
    fields = _tidied(fields)
    if "easy" not in fields:
        raise DeckError(msg("the easy phrase is missing. Write one, or delete the card."))
    for field, text in fields.items():
        if field in _NO_WORDS and not has_words(text):
            raise DeckError(_NO_WORDS[field].filled(text=quoted(text)))
        if field in _TOO_LONG:
            _check_length(field, text, LONGEST_PHRASE)
    category = fields.get("category", "")[:LONGEST_LABEL].rstrip()
    if category[:1] in "Ll" and _LONG_SHOT.fullmatch(keyword(category)):
        category = LONG_SHOT
    return PhraseCard(category or None, fields["easy"], fields.get("hard"), fields.get("reference"))


def picture_card(fields: Mapping[str, str]) -> PictureCard:
    """A card with one face given has it on both sides."""
    fields = _tidied(fields)
    either = fields.get("white") or fields.get("blue") or fields.get("easy")
    if either is None:
        raise DeckError(msg("the card has no picture. Give 'white' and 'blue' a word or an emoji."))
    card = PictureCard(picture_from(either), picture_from(fields.get("blue", either)))
    for face in (card.white, card.blue):
        _check_length("label", face.label, LONGEST_LABEL)
    return card


def photo_label(text: str) -> str:
    label = tidy(text)
    if not label:
        raise DeckError(msg("a photo needs a label, for those who can't see it."))
    _check_length("label", label, LONGEST_LABEL)
    return label


def picture_identity(card: PictureCard) -> frozenset[str]:
    """Two cards with the same identity are one card."""
    return frozenset(face.label.casefold() + (face.asset or "") for face in (card.white, card.blue))


def _tidied(fields: Mapping[str, str]) -> dict[str, str]:
    """Without those that are empty."""
    tidied = {field: tidy(text) for field, text in fields.items()}
    if any("\ufffd" in text for text in tidied.values()):
        raise DeckError(msg("a letter was lost when the file was saved. Type the line again, and save it as UTF-8."))
    return {field: text for field, text in tidied.items() if text}


def _check_length(field: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise DeckError(_TOO_LONG[field].filled(text=quoted(text), length=len(text), longest=longest))
