"""Whether two typed phrases have the same words, and where they differ."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from num2words import num2words

from games.amnesia.panels import Piece

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0002ffff"  # In Chinese and Japanese each character is a word.
_WORD = re.compile(rf"[^\w\s]*[{_UNSPACED}][^\w\s]*\s*|[^\s{_UNSPACED}]+\s*")
_NUMBER = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:(st|nd|rd|th)\b|\.([0-9]+))?")
_AND = {"en": "and", "fr": "et", "es": "y", "de": "und", "ru": "и", "zh": "和"}
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ё": "е", "ʼ": ""})
_CHINESE_DIGITS = "零一二三四五六七八九"
_LONGEST_SPELLED = 9


def words(text: str) -> list[str]:
    """The words, each with its punctuation and the space after it."""
    return _WORD.findall(text)


def has_words(text: str) -> bool:
    return bool(_key(text))


def same(one: str, other: str) -> bool:
    # A deck does not say its language, so a number may be spelled out in any of these.
    return any(_key(one, language) == _key(other, language) for language in _AND)


@lru_cache(maxsize=64)  # Every seat is shown the same comparison, frame after frame.
def compare(card: str, said: str) -> tuple[Piece, ...]:
    ours, theirs = words(card), words(said)
    matcher = SequenceMatcher(None, [_key(word) for word in ours], [_key(word) for word in theirs], autojunk=False)
    exact = same(card, said)
    pieces: list[Piece] = []
    for change, start, end, their_start, their_end in matcher.get_opcodes():
        left, right = ours[start:end], theirs[their_start:their_end]
        alike = exact or change == "equal" or same("".join(left), "".join(right))
        for at in range(max(len(left), len(right))):
            pair = "".join(left[at : at + 1]), "".join(right[at : at + 1])
            pieces.append(Piece(*pair, same=alike or (len(left) == len(right) and same(*pair))))
    return tuple(pieces)


def reading(text: str) -> tuple[tuple[str, ...], float]:
    """The phrase a few words at a time, and the seconds it takes at speaking pace."""
    found = words(text)
    unspaced = len(found) > 2 * len(text.split())
    step, pace = (5, 0.3) if unspaced else (3, 0.42)
    parts = -(-len(found) // step)
    cuts = [round(part * len(found) / parts) for part in range(parts + 1)]
    chunks = tuple("".join(found[start:end]).strip() for start, end in pairwise(cuts))
    return chunks, round(1.6 + pace * len(found), 1)


def _key(text: str, language: str = "en") -> str:
    text = unicodedata.normalize("NFKC", text).casefold().replace("&", f" {_AND[language]} ")
    text = _NUMBER.sub(lambda found: _spelled(found[1], found[2], found[3], language), text).casefold()
    return "".join(map(_letter, text.translate(_LIGATURES)))


@lru_cache(maxsize=4096)
def _letter(char: str) -> str:
    """What of a character counts: not punctuation, and not an accent. A mark that makes another letter does."""
    if "\u0300" <= char <= "\u036f" or "\ufe00" <= char <= "\ufe0f":
        return ""
    category = unicodedata.category(char)
    if category[0] not in "LNM" and category != "Sc" and char != "%":
        return ""
    accented = unicodedata.name(char, "").startswith(("LATIN", "GREEK"))
    return unicodedata.normalize("NFD", char)[0] if accented else char


def _spelled(digits: str, ordinal: str | None, decimals: str | None, language: str) -> str:
    digits = digits.replace(",", "")
    if decimals:
        whole, *places = (_spelled(part, None, None, language) for part in (digits, *decimals))
        return f"{whole}point{''.join(places)}"
    if len(digits) > _LONGEST_SPELLED or (digits.startswith("0") and len(digits) > 1):
        return digits
    if ordinal:
        return str(num2words(int(digits), to="ordinal"))
    if language != "zh":
        return str(num2words(int(digits), lang=language))
    if len(digits) > 2:
        return digits
    tens, units = divmod(int(digits), 10)
    if not tens:
        return _CHINESE_DIGITS[units]
    return (_CHINESE_DIGITS[tens] if tens > 1 else "") + "十" + (_CHINESE_DIGITS[units] if units else "")
