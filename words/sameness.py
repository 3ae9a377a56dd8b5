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
_HAS_UMLAUT = re.compile("[äöü]")
_MOST_SCRIPTS = 4  # Each alphabet costs one more comparison. Japanese with an English word in it uses four.


class _Phrase(NamedTuple):
    letters: str  # With a gap for each numeral.
    numerals: dict[int, Numeral]  # By the position of their gaps.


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
    if _HAS_UMLAUT.search((one + other).lower()):
        yield one.lower().translate(_UMLAUTS), other.lower().translate(_UMLAUTS)
    if len(used) > 1:
        yield from ((written_in(script, one), written_in(script, other)) for script in used[:_MOST_SCRIPTS])


def identity(text: str, language: str | None = None) -> str:
    """Equal for phrases that are the same without anything being spelled out."""
    return _identity(_read_in_main_script(text, language))


def _identity(phrase: _Phrase) -> str:
    return _with_gaps_filled(phrase, [_token(each) for each in phrase.numerals.values()])


def _token(numeral: Numeral) -> str:
    if numeral.hint == "places" or _is_point_zero(numeral):  # A point's value stands for its places.
        return ""
    doubt = "?" if numeral.guessed else ""
    return f"<{numeral.kind} {numeral.value}{doubt}>"


def _is_point_zero(numeral: Numeral) -> bool:
    """Whether it is the point of an amount such as 2.0 kg."""
    return not numeral.value and not numeral.guessed


class Phrases:
    """Finds the repeats in a long list without comparing every pair."""

    def __init__(self) -> None:
        self._firsts: dict[str, str] = {}

    def first_like(self, text: str, language: str | None = None) -> str:
        """The earlier phrase that this one repeats. If there is none, this one is remembered and returned."""
        keys = _identities(text, language)
        for key in keys:
            if key in self._firsts and same(self._firsts[key], text, language):
                return self._firsts[key]
        self._firsts.update(dict.fromkeys(keys, text))
        return text


def _identities(text: str, stated: str | None) -> list[str]:
    """Its identity, and the same with its signs and small numbers in words. Spelling large ones would be too slow."""
    phrase = _read_in_main_script(text, stated)
    found = [_identity(phrase)]
    if phrase.numerals and all(len(each.value) <= 2 for each in phrase.numerals.values()):
        main_script = next(iter(scripts(text)), "")
        for language in LANGUAGES.get(main_script, ()):
            words = [_plainest_saying(each, language) for each in phrase.numerals.values()]
            found.append(_with_gaps_filled(phrase, words))
    return found


def _plainest_saying(numeral: Numeral, language: str) -> str:
    ways = sayings(numeral, language)
    return ways[0] if ways else ""


def _plain(text: str) -> str:
    return text if text.isascii() else visible(_FRACTION.sub(" ", text))


def _read_in_main_script(text: str, language: str | None) -> _Phrase:
    text = _plain(text)
    used = scripts(text)
    return _read(written_in(used[0], text) if len(used) > 1 else text, language)


@lru_cache(maxsize=16)  # Respelling often changes only one of two phrases.
def _read(text: str, language: str | None, guess: str = ".") -> _Phrase:
    bare = ""
    found = {}
    for part in numerals.split(text.casefold(), language, guess):
        if isinstance(part, str):
            bare += letters(part)
        else:
            found[len(bare)] = part
            bare += _GAP
    return _Phrase(bare, found)


def _with_gaps_filled(phrase: _Phrase, words: list[str]) -> str:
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
        mark = "."
        if guessed:
            mark = numerals.decimal_mark(language) or "."
        if mark not in readings:
            readings[mark] = _read(one, stated, mark), _read(other, stated, mark)
        if _agree_in(language, *readings[mark]):
            return True
    return False


def _agree_in(language: str, one: _Phrase, other: _Phrase) -> bool:
    """Walk along both phrases, trying each way of saying each numeral.

    No pair of positions is tried twice, so the work does not multiply when there are many numerals.
    """
    waiting = [(0, 0)]  # Each is a position in `one` and a position in `other`, up to which the two agree.
    tried = set()
    while waiting:
        positions = waiting.pop()
        if positions in tried:
            continue
        tried.add(positions)
        here, there = _skip_same_letters(one.letters, other.letters, *positions)
        if here == len(one.letters) and there == len(other.letters):
            return True
        ours = one.numerals.get(here)
        theirs = other.numerals.get(there)
        if ours and theirs and _alike(ours, theirs):
            count = 2 if ours.kind == "point" else 1  # Comparing two points also compares the places after them.
            waiting.append((here + count, there + count))
            continue
        ours_said = _matching_sayings(ours, language, other, there)
        theirs_said = _matching_sayings(theirs, language, one, here)
        if not (ours_said and theirs_said):  # "$5.50" and "£5.50" are both "five fifty", and still differ.
            waiting += [(here + count, there + length) for count, length in ours_said]
            waiting += [(here + length, there + count) for count, length in theirs_said]
    return False


def _skip_same_letters(one: str, other: str, here: int, there: int) -> tuple[int, int]:
    """The next positions at which there is a numeral, a difference, or the end of either phrase."""
    while here < len(one) and there < len(other) and one[here] != _GAP and one[here] == other[there]:
        here += 1
        there += 1
    return here, there


def _alike(one: Numeral, other: Numeral) -> bool:
    """A numeral whose decimal mark was guessed matches only another guess. Those agree even if the guess is wrong."""
    if one.kind != other.kind or one.guessed != other.guessed:
        return False
    return one.value == other.value or (one.kind == "point" and one.places == other.places)


def _is_never_silent(numeral: Numeral) -> bool:
    """Speakers may leave out a sign, a point, or the 00 of a time such as 7:00."""
    is_double_zero = numeral.value == "00" and numeral.hint == "places"
    return numeral.kind not in ("sign", "point") and not is_double_zero


def _matching_sayings(numeral: Numeral | None, language: str, other: _Phrase, at: int) -> list[tuple[int, int]]:
    """Each way in which the other phrase says it here: how many numerals that covers, in how many letters."""
    if numeral is None:
        return []
    if _is_never_silent(numeral) and not could_start_a_word(other.letters[at : at + 1], language):
        return []  # Spelling a number is the slowest part of judging.
    ways = {1: sayings(numeral, language)}  # By how many numerals each covers.
    if numeral.kind == "point":
        ways[2] = shortenings(numeral, language)
    if numeral.together:
        ways[3] = idioms(numeral.together, language)
    found = [(count, len(word)) for count in ways for word in ways[count] if other.letters.startswith(word, at)]
    if _is_point_zero(numeral):
        found.append((2, 0))  # The point and its zeros may be left out.
    return found
