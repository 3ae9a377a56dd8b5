"""Whether two phrases have the same words, however they are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from words import numerals
from words.idioms import idioms
from words.letters import letters, scripts, visible, written_in
from words.numerals import Numeral
from words.spoken import LANGUAGES, could_start_a_word, sayings, shortenings

_GAP = "\0"
_FRACTION = re.compile(r"(?=[¼-¾⅐-⅞])|(?<=\d)(?=[²³])")  # The plain form of 2½ would be 21/2, and of 10², 102.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})  # As Germans type them on a foreign keyboard.
_MOST_SCRIPTS = 4  # Each costs another reading, and Japanese with an English word in it has four.


class _Phrase(NamedTuple):
    letters: str  # With a gap for each numeral.
    numerals: dict[int, Numeral]


def has_words(text: str) -> bool:
    return any(map(str.isalnum, visible(text)))


@lru_cache(maxsize=64)  # A repeat is judged again for the verifier, the verdict and the comparison.
def same(one: str, other: str, language: str | None = None) -> bool:
    one, other = _plain(one), _plain(other)
    used = scripts(one + other)
    # Unless the deck has stated its language, the numbers may be spelled in any one that fits its letters.
    fitting = [each for script in used for each in LANGUAGES.get(script, ())] or ["en"]
    languages = [language] if language in fitting else fitting
    spellings = dict.fromkeys(_spellings(one, other, used))
    return any(_agree(ours, theirs, language, languages) for ours, theirs in spellings)


def _spellings(one: str, other: str, used: list[str]) -> Iterator[tuple[str, str]]:
    """The two as they are, and then with both respelt in each way that could make them agree."""
    yield one, other
    lower = one.lower(), other.lower()
    if (typed := (lower[0].translate(_UMLAUTS), lower[1].translate(_UMLAUTS))) != lower:
        yield typed
    if len(used) > 1:
        yield from ((written_in(script, one), written_in(script, other)) for script in used[:_MOST_SCRIPTS])


def identity(text: str, language: str | None = None) -> str:
    """Equal for phrases that are the same without anything being spelled out."""
    return _identity(_read_alone(text, language))


def _identity(phrase: _Phrase) -> str:
    return _filled(phrase, [_token(each) for each in phrase.numerals.values()])


def _token(numeral: Numeral) -> str:
    if numeral.hint == "places" or _adds_nothing(numeral):  # A point's value stands for its places.
        return ""
    return f"<{numeral.kind} {numeral.value}{'?' if numeral.guessed else ''}>"


def _adds_nothing(numeral: Numeral) -> bool:
    """Whether it is the point of an amount such as 2.0 kg."""
    return not numeral.value and not numeral.guessed


class Phrases:
    """Finds the repeats in a long list without comparing every pair."""

    def __init__(self) -> None:
        self._firsts: dict[str, str] = {}

    def first_like(self, text: str, language: str | None = None) -> str:
        """The earlier phrase that this one repeats. Otherwise it is remembered, and is its own answer."""
        keys = _identities(text, language)
        for key in keys:
            if key in self._firsts and same(self._firsts[key], text, language):
                return self._firsts[key]
        self._firsts.update(dict.fromkeys(keys, text))
        return text


def _identities(text: str, stated: str | None) -> list[str]:
    """Also with its signs and small numbers in words. Spelling every number would take seconds for a large deck."""
    phrase = _read_alone(text, stated)
    found = [_identity(phrase)]
    if phrase.numerals and all(len(each.value) <= 2 for each in phrase.numerals.values()):
        for language in LANGUAGES.get(next(iter(scripts(text)), ""), ()):
            found.append(_filled(phrase, ["".join(sayings(each, language)[:1]) for each in phrase.numerals.values()]))
    return found


def _plain(text: str) -> str:
    return text if text.isascii() else visible(_FRACTION.sub(" ", text))


def _read_alone(text: str, language: str | None) -> _Phrase:
    text = _plain(text)
    used = scripts(text)
    return _read(written_in(used[0], text) if len(used) > 1 else text, language)


@lru_cache(maxsize=16)  # Respelling often changes only one of two phrases.
def _read(text: str, language: str | None, guess: str = ".") -> _Phrase:
    bare, found = "", {}
    for part in numerals.split(text.casefold(), language, guess):
        if isinstance(part, str):
            bare += letters(part)
        else:
            found[len(bare)] = part
            bare += _GAP
    return _Phrase(bare, found)


def _filled(phrase: _Phrase, words: list[str]) -> str:
    return phrase.letters.replace(_GAP, "{}").format(*words)


def _agree(one: str, other: str, stated: str | None, languages: list[str]) -> bool:
    ours, theirs = _read(one, stated), _read(other, stated)
    found = [*ours.numerals.values(), *theirs.numerals.values()]
    if not found:
        return ours.letters == theirs.letters
    readings = {".": (ours, theirs)}
    guessed = any(numeral.guessed for numeral in found)
    for language in languages:
        # A number in words shows its language, and so the decimal mark of the digits that it stands for.
        mark = (guessed and numerals.decimal_mark(language)) or "."
        if mark not in readings:
            readings[mark] = _read(one, stated, mark), _read(other, stated, mark)
        if _agree_in(language, *readings[mark]):
            return True
    return False


def _agree_in(language: str, one: _Phrase, other: _Phrase) -> bool:
    """Walk along both. No pair of places is tried twice, so the ways of saying many numbers do not multiply."""
    waiting, tried = [(0, 0)], set()
    while waiting:
        here, there = place = waiting.pop()
        if place in tried:
            continue
        tried.add(place)
        while (letter := one.letters[here : here + 1]) not in ("", _GAP) and other.letters.startswith(letter, there):
            here, there = here + 1, there + 1
        ours, theirs = one.numerals.get(here), other.numerals.get(there)
        if (here, there) == (len(one.letters), len(other.letters)):
            return True
        if ours and theirs and _alike(ours, theirs):
            count = 2 if ours.kind == "point" else 1
            waiting.append((here + count, there + count))
            continue
        ours_said, theirs_said = _said(ours, language, other, there), _said(theirs, language, one, here)
        if not (ours_said and theirs_said):  # "$5.50" and "£5.50" are both "five fifty", and still differ.
            waiting += [(here + count, there + length) for count, length in ours_said]
            waiting += [(here + length, there + count) for count, length in theirs_said]
    return False


def _alike(one: Numeral, other: Numeral) -> bool:
    """A guessed reading only matches the same guess, for then the two agree whichever mark was meant."""
    if one.kind != other.kind or one.guessed != other.guessed:
        return False
    return one.value == other.value or (one.kind == "point" and one.places == other.places)


def _is_never_silent(numeral: Numeral) -> bool:
    return numeral.kind not in ("sign", "point") and (numeral.value, numeral.hint) != ("00", "places")


def _said(numeral: Numeral | None, language: str, other: _Phrase, at: int) -> list[tuple[int, int]]:
    """Each way in which the other phrase says it here: how many numerals that covers, in how many letters."""
    if numeral is None:
        return []
    if _is_never_silent(numeral) and not could_start_a_word(other.letters[at : at + 1], language):
        return []  # Spelling a number is the slowest part of judging.
    ways = {1: sayings(numeral, language)}
    if numeral.kind == "point":
        ways[2] = shortenings(numeral, language)
    if numeral.together:
        ways[3] = idioms(numeral.together, language)
    found = [(count, len(word)) for count in ways for word in ways[count] if other.letters.startswith(word, at)]
    return [*found, (2, 0)] if _adds_nothing(numeral) else found
