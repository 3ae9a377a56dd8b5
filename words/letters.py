"""Which differences between two spellings a reader would not count, or could not see."""

import unicodedata
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files

import msgspec
import regex

# The braille blank and the two after it are drawn as nothing, though Unicode does not list them as such.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
# Letters, numbers, marks, and symbols such as emoji, $ and +.
_SIGNIFICANT = regex.compile(r"[\p{L}\p{N}\p{M}\p{So}\p{Sc}\p{Sm}]")
# Accents, Hebrew and Arabic vowel signs, the stroke that stretches Arabic, Hindi's dot, and stand-ins for punctuation.
_IGNORED = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0640\u093cʼʻ~|]")
_EQUIVALENTS = {
    "œ": "oe",
    "æ": "ae",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ı": "i",
    "ё": "е",
    "〇": "零",
    "兩": "两",
    "萬": "万",
    "\u0901": "\u0902",  # Hindi's two marks for a nasal vowel.
    **dict(zip("أإآٱىیکة", "ااااييكه", strict=True)),
    **{chr(katakana): chr(katakana - 0x60) for katakana in range(ord("ァ"), ord("ヶ") + 1)},
}
_ASCII_TWINS = str.maketrans("I1|0`", "lllO'")
_UNLISTED_TWINS = str.maketrans("’‘ʼʻ′ӏ", "'''''l")  # A phone types the first for an apostrophe.


def visible(text: str) -> str:
    """Without what is drawn as nothing, and with the plain form of a wide, circled or styled letter."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def letters(text: str) -> str:
    """Visible text without its case, spaces, punctuation or accents. A mark that makes a different letter stays."""
    return "".join(map(_letter, text.casefold()))


@lru_cache(maxsize=4096)
def _letter(char: str) -> str:
    if _IGNORED.match(char) or not _SIGNIFICANT.match(char):
        return ""
    if _script(char) in ("LATIN", "GREEK"):
        char = unicodedata.normalize("NFD", char)[0]
    return _EQUIVALENTS.get(char, char)


def scripts(text: str) -> list[str]:
    """The alphabets that it uses, the commonest first."""
    if text.isascii():
        return ["LATIN"]
    return [script for script, _ in Counter(map(_script, filter(str.isalpha, text))).most_common()]


@lru_cache(maxsize=4096)
def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


def written_in(script: str, text: str) -> str:
    """With each letter from another alphabet swapped for its twin in this one, if it has one."""
    decomposed = unicodedata.normalize("NFD", text)
    foreign = (char for char in set(decomposed) if char.isalpha() and _script(char) != script)
    swaps = {}
    for char in foreign:
        twin = _twin(char, script)
        if twin:
            swaps[ord(char)] = twin
    return unicodedata.normalize("NFC", decomposed.translate(swaps)) if swaps else text


@lru_cache(maxsize=4096)
def _twin(char: str, script: str) -> str | None:
    """The letter of this alphabet that looks like `char`. One in the same case is preferred."""
    twins = [twin for twin in _look_alikes().get(char, "") if _script(twin) == script]
    in_same_case = [twin for twin in twins if twin.isupper() == char.isupper()]
    return min(in_same_case or twins, default=None)


def look(text: str) -> str:
    """The same for two visible texts that a reader could take for each other."""
    if not text.isascii():
        text = text.translate(_UNLISTED_TWINS)
        text = "".join(min(_look_alikes().get(char, char)) for char in unicodedata.normalize("NFD", text))
    return text.translate(_ASCII_TWINS)


def warm_up() -> None:
    """Load the look-alike letters now. Otherwise all tables would wait for that at the first name not in ASCII."""
    _look_alikes()


class _LookAlike(msgspec.Struct, gc=False):
    letter: str = msgspec.field(name="c")


@cache
def _look_alikes() -> dict[str, str]:
    """For each letter, all those that look like it, from Unicode's list of confusables (UTS #39)."""
    # The library's own functions are slow to load its list, and keep 8 MB of it.
    listed = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    entries = msgspec.json.decode(listed, type=dict[str, list[_LookAlike]])
    groups: dict[str, str] = {}
    seen: set[str] = set()
    # In each group, one letter's entry lists all the others, whose entries list only that letter.
    # So the longest entries are read first, and the entries of their members are skipped.
    shortest_first = sorted(entries.items(), key=lambda entry: len(entry[1]))
    for char, others in reversed(shortest_first):
        if char in seen:
            continue
        alike = [char, *(other.letter for other in others)]
        seen.update(alike)
        without_direction_marks = [each.strip("\u200e") for each in alike]
        group = "".join(filter(_is_a_plain_letter, without_direction_marks))
        for letter in group:
            groups.setdefault(letter, group)
    return groups


def _is_a_plain_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha() and unicodedata.is_normalized("NFKC", text) and visible(text) == text
