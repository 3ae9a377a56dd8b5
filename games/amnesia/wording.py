"""A phrase word by word: as it is read out, and beside a repeat of it."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import ceil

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
    """Line the two texts up word by word, and say which words differ."""
    card_words = _WORD_OR_NUMBER.findall(card)
    said_words = _WORD_OR_NUMBER.findall(said)
    keys = {word: identity(word, language) for word in {*card_words, *said_words}}
    card_keys = [keys[word] for word in card_words]
    said_keys = [keys[word] for word in said_words]
    matcher = SequenceMatcher(None, card_keys, said_keys, autojunk=False)
    exact = same(card, said, language)
    matched = sum(block.size for block in matcher.get_matching_blocks())
    few_changes = max(len(card_words), len(said_words)) - matched <= _MOST_CHANGES
    pieces: list[Piece] = []
    for change, card_start, card_end, said_start, said_end in matcher.get_opcodes():
        card_run = card_words[card_start:card_end]
        said_run = said_words[said_start:said_end]
        run_is_same = exact or change == "equal"
        if few_changes and not run_is_same:  # It may be the same thing, written in another way.
            run_is_same = _same_in_context("".join(card_run), "".join(said_run), card_words[card_end:], language)
        words_pair_up = len(card_run) > 1 and len(card_run) == len(said_run)
        for index, (card_word, said_word) in enumerate(zip_longest(card_run, said_run, fillvalue=""), card_start):
            is_same = run_is_same
            if not is_same and few_changes and words_pair_up:
                is_same = _same_in_context(card_word, said_word, card_words[index + 1 :], language)
            pieces.append(Piece(card_word, said_word, same=is_same))
    return tuple(pieces)


def _same_in_context(card: str, said: str, words_after: list[str], language: str | None) -> bool:
    """The next word may show how to read a number: 2.50 is 2.5 before "kg"."""
    next_word = words_after[0] if words_after else ""
    card = f"{card.rstrip()} {next_word}".strip()
    said = f"{said.rstrip()} {next_word}".strip()
    return same(card, said, language)


def reading(text: str) -> tuple[tuple[str, ...], float]:
    """The phrase a few words at a time, and the seconds it takes at speaking pace."""
    all_words = words(text)
    is_unspaced = len(all_words) > 2 * len(text.split())
    words_per_chunk = 5 if is_unspaced else 3
    seconds_per_word = 0.3 if is_unspaced else 0.42
    chunk_count = ceil(len(all_words) / words_per_chunk)
    cuts = [round(index * len(all_words) / chunk_count) for index in range(chunk_count + 1)]
    chunks = tuple("".join(all_words[start:end]).strip() for start, end in pairwise(cuts))
    return chunks, round(1.6 + seconds_per_word * len(all_words), 1)
