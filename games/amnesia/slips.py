"""The ways in which a person might get a phrase slightly wrong. They are listed in slips.toml."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import msgspec
import regex

from games.amnesia import wording
from words.letters import scripts
from words.sameness import same

_VOWEL = regex.compile("[aeiouàâäéèêîôöüáíóú]", regex.IGNORECASE)
_DIGIT = regex.compile(r"[2-8](?!\d)")


class _Slips(msgspec.Struct):
    """One language's part of slips.toml, which explains the fields."""

    common: str
    fixed: str
    changes: list[tuple[str, str]]
    alike: list[str]


@lru_cache(maxsize=256)
def versions(text: str, language: str | None = None) -> list[str]:
    """Every version of the text that has one slip. In a language that has no list of slips, a word is left out."""
    found = [_with_digit_raised(text, digit) for digit in _DIGIT.finditer(text)]
    list_language = language or _likely_language(text)
    if list_language in _lists():
        found += _with_listed_slips(text, list_language)
    else:
        found += _with_a_word_left_out(text)
    return [version for version in dict.fromkeys(found) if not same(version, text, language)]


def _with_digit_raised(text: str, digit: regex.Match[str]) -> str:
    return text[: digit.start()] + str(int(digit[0]) + 1) + text[digit.end() :]


def _with_listed_slips(text: str, language: str) -> Iterator[str]:
    fixed_phrases, changes = _compiled(language)
    protected = [range(*phrase.span()) for phrase in fixed_phrases.finditer(text)]
    for pattern, replacement in changes:
        for slip in pattern.finditer(text):
            if not any(slip.start() in span for span in protected):
                yield _changed(text, slip, replacement)


def _with_a_word_left_out(text: str) -> Iterator[str]:
    words = wording.words(text)
    for index in range(1, len(words)):
        yield "".join(words[:index] + words[index + 1 :]).strip()


def _changed(text: str, slip: regex.Match[str], replacement: str) -> str:
    """If the old words began with a capital, so do the words that are now in their place."""
    rest = slip.expand(replacement) + text[slip.end() :]
    old_words = slip[0]
    if old_words[0].isupper():
        rest = rest[:1].upper() + rest[1:]
    return text[: slip.start()] + rest


def _likely_language(text: str) -> str:
    if "LATIN" not in scripts(text):
        return ""
    words = set(regex.findall(r"\w+", text.casefold()))
    return max(_lists(), key=lambda language: len(words.intersection(_lists()[language].common.split())))


@cache
def _lists() -> dict[str, _Slips]:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, _Slips])


@cache
def _compiled(language: str) -> tuple[regex.Pattern[str], list[tuple[regex.Pattern[str], str]]]:
    slips = _lists()[language]
    swaps = [swap for words in slips.alike for swap in _swaps(words)]
    changes = [*slips.changes, *swaps]
    fixed = regex.compile(rf"\b({''.join(slips.fixed.splitlines())})\b", regex.IGNORECASE)
    return fixed, [(regex.compile(pattern, regex.IGNORECASE), replacement) for pattern, replacement in changes]


def _swaps(alike: str) -> Iterator[tuple[str, str]]:
    """Patterns and their replacements. A word that starts with a vowel swaps only with another, so "an" stays right."""
    words = [word.replace("_", " ") for word in alike.split()]
    for word in words:
        starts_with_vowel = bool(_VOWEL.match(word))
        others = [other for other in words if other != word and bool(_VOWEL.match(other)) == starts_with_vowel]
        if others:
            yield rf"\b({'|'.join(others)})\b", word
