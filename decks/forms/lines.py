"""A text list: one card a line, under optional headings."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from decks.draft import MEMORIA, Draft, quoted
from decks.faces import looks_like_a_picture
from decks.limits import MAX_CARDS
from decks.text import one_line

_GAME_LINE = re.compile(r"""(?:# ?)?game ?[:=] ?["“]?(\w+(?: bluff)?)["”]?""", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} (.+?)(?: #+)?|\[([^\[\]]+)\]")
_CRAMPED_HEADING = re.compile(r"#{1,6}([^\W\d]\S*(?: \S+){0,2})")
_LIST_MARK = re.compile(r"(?:[-*+–—·>] |[•◦▪●‣] ?|\d{1,5}[.)] |\(\d{1,5}\) )(?:\[[ xX]\] )?")
_NO_CARD = re.compile(r"[-*+•#]|\d{1,5}[.)]|([-=*_] ?){3,}|```\w*|<!--.*-->")
_UNDERLINE = re.compile(r"={3,}")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__)(?=\w)([^*_]+)\1(?![\w*])")


class _Entry(NamedTuple):
    place: str
    category: str
    text: str


def read(text: str, draft: Draft) -> None:
    # One card past the limit is enough for the draft to refuse the deck.
    entries = list(islice(_entries(text, draft), MAX_CARDS + 1))
    if draft.game is None and entries and all(looks_like_a_picture(entry.text) for entry in entries):
        draft.declare_game(MEMORIA)
    for entry in entries:
        draft.add(entry.place, {"category": entry.category, "easy": entry.text})


def _entries(text: str, draft: Draft) -> Iterator[_Entry]:
    category = ""
    started = False
    lines = (_EMPHASIS.sub(r"\2", one_line(line)) if line else "" for line in f"{text}\n".split("\n"))
    for number, (line, next_line) in enumerate(pairwise(lines), 1):
        if not line or _NO_CARD.fullmatch(line):
            continue
        place = f"Line {number}"
        if not started and (game := _GAME_LINE.fullmatch(line)):
            draft.declare_game(game[1])
        elif heading := _HEADING.fullmatch(line):
            category = heading[1] or heading[2]
        elif heading := _CRAMPED_HEADING.fullmatch(line):
            category = heading[1]
            draft.note(
                f"{place}: {quoted(line)} is read as a heading. If it is a phrase, put '- ' before it."
            )
        elif _UNDERLINE.fullmatch(next_line):
            category = line
        else:
            started = True
            mark = _LIST_MARK.match(line)
            yield _Entry(place, category, line[mark.end() :] if mark else line)
