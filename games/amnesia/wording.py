"""A phrase word by word: as it is read out, and beside a repeat of it."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, zip_longest

from games.protocol.panels import Piece
from words.sameness import identity, same

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0002ffff"  # In Chinese and Japanese each character is a word.
_WORD = re.compile(rf"[^\w\s]*[{_UNSPACED}][^\w\s]*\s*|[^\s{_UNSPACED}]+\s*")
_WORD_OR_NUMBER = re.compile(  # A number such as 12 500 is compared whole.
    rf"[^\w\s]*[{_UNSPACED}][^\w\s]*\s*|(?:[^\s{_UNSPACED}]|(?<=\d)\s(?=\d{{3}}(?!\d)))+\s*"
)
_MOST_CHANGES = 40  # Words. With more, it would be slow to ask of each whether it is only written another way.


def words(text: str) -> list[str]:
    """The words, each with its punctuation and the space after it."""
    return _WORD.findall(text)


@lru_cache(maxsize=64)  # Every seat is shown the same comparison, frame after frame.
def compare(card: str, said: str, language: str | None = None) -> tuple[Piece, ...]:
    ours, theirs = _WORD_OR_NUMBER.findall(card), _WORD_OR_NUMBER.findall(said)
    keys = {word: identity(word, language) for word in {*ours, *theirs}}
    matcher = SequenceMatcher(None, [keys[word] for word in ours], [keys[word] for word in theirs], autojunk=False)
    exact = same(card, said, language)
    matched = sum(block.size for block in matcher.get_matching_blocks())
    close = max(len(ours), len(theirs)) - matched <= _MOST_CHANGES
    pieces: list[Piece] = []
    for change, start, end, their_start, their_end in matcher.get_opcodes():
        left, right = ours[start:end], theirs[their_start:their_end]
        alike = exact or change == "equal"
        if close and not alike:
            alike = _same_before(ours[end:], "".join(left), "".join(right), language)
        in_step = close and len(left) == len(right) > 1
        for at, pair in enumerate(zip_longest(left, right, fillvalue="")):
            kept = alike or (in_step and _same_before(ours[start + at + 1 :], *pair, language))
            pieces.append(Piece(*pair, same=kept))
    return tuple(pieces)


def _same_before(rest: list[str], one: str, other: str, language: str | None) -> bool:
    """The next word may show how to read a number: 2.50 is 2.5 before "kg"."""
    following = rest[0] if rest else ""
    one, other = (f"{each.rstrip()} {following}".strip() for each in (one, other))
    return same(one, other, language)


def reading(text: str) -> tuple[tuple[str, ...], float]:
    """The phrase a few words at a time, and the seconds it takes at speaking pace."""
    found = words(text)
    unspaced = len(found) > 2 * len(text.split())
    step, pace = (5, 0.3) if unspaced else (3, 0.42)
    parts = -(-len(found) // step)
    cuts = [round(part * len(found) / parts) for part in range(parts + 1)]
    chunks = tuple("".join(found[start:end]).strip() for start, end in pairwise(cuts))
    return chunks, round(1.6 + pace * len(found), 1)
