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
    common: str
    fixed: str
    changes: list[tuple[str, str]]
    alike: list[str]


@lru_cache(maxsize=256)
def versions(text: str, language: str | None = None) -> list[str]:
    """Each has one slip. In a language that has no list, a word is left out."""
    found = [text[: each.start()] + str(int(each[0]) + 1) + text[each.end() :] for each in _DIGIT.finditer(text)]
    if (likely := language or _likely_language(text)) in _lists():
        fixed, changes = _compiled(likely)
        kept = [range(*each.span()) for each in fixed.finditer(text)]
        for pattern, replacement in changes:
            slips = (each for each in pattern.finditer(text) if not any(each.start() in span for span in kept))
            found += (_changed(text, slip, replacement) for slip in slips)
    else:
        words = wording.words(text)
        found += ("".join(words[:at] + words[at + 1 :]).strip() for at in range(1, len(words)))
    return [version for version in dict.fromkeys(found) if not same(version, text, language)]


def _changed(text: str, slip: regex.Match[str], replacement: str) -> str:
    rest = slip.expand(replacement) + text[slip.end() :]
    return text[: slip.start()] + (rest[:1].upper() + rest[1:] if slip[0][0].isupper() else rest)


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
    changes = (*slips.changes, *(swap for words in slips.alike for swap in _swaps(words)))
    fixed = regex.compile(rf"\b({''.join(slips.fixed.splitlines())})\b", regex.IGNORECASE)
    return fixed, [(regex.compile(pattern, regex.IGNORECASE), becomes) for pattern, becomes in changes]


def _swaps(alike: str) -> Iterator[tuple[str, str]]:
    words = [word.replace("_", " ") for word in alike.split()]
    for word in words:
        others = [other for other in words if other != word and bool(_VOWEL.match(other)) == bool(_VOWEL.match(word))]
        if others:
            yield rf"\b({'|'.join(others)})\b", word
