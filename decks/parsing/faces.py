"""A card's face from the way it is written: a word, an emoji, or an emoji and a label."""

import re

from decks.model import Picture
from decks.parsing.emoji_names import emoji_for, label_of

_SYMBOL = "[\u231a-\u23ff\u25fd\u25fe\u2600-\u27bf\u2b1b-\u2b55\U0001f000-\U0001faff]"
_MODIFIERS = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff]{0,3}"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_PART = f"(?:{_FLAG}|{_SYMBOL}|.[\ufe0f\u20e3]){_MODIFIERS}"
_EMOJI = f"{_PART}(?:\u200d{_PART}){{0,5}}"
_EMOJI_FIRST = re.compile(f"(?P<emoji>{_EMOJI})(?:[,;:]| [-–](?= ))? ?(?P<label>.*)")
_EMOJI_LAST = re.compile(f"(?P<label>.+?)[,;:]? ?(?P<emoji>{_EMOJI})")
_MOST_WORDS_IN_A_LABEL = 4


def picture_from(text: str) -> Picture:
    written = _EMOJI_FIRST.fullmatch(text) or _EMOJI_LAST.fullmatch(text)
    if written and written["label"]:
        return Picture(written["label"], written["emoji"])
    if written:
        return Picture(label_of(text) or text, text)
    return Picture(text, emoji_for(text))


def looks_like_a_picture(text: str) -> bool:
    """Whether a line is an emoji with at most a short label, rather than a phrase."""
    written = _EMOJI_FIRST.fullmatch(text)
    return written is not None and len(written["label"].split()) <= _MOST_WORDS_IN_A_LABEL
