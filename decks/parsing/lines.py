"""A text list: one card a line, under optional headings."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from decks.limits import MAX_CARDS
from decks.model import MEMORIA
from decks.parsing.draft import Draft, quoted
from decks.parsing.faces import is_bare_emoji, looks_like_a_picture
from decks.parsing.places import LINE, Place
from words.message import msg
from words.text import one_line

_GAME_LINE = re.compile(r"""(?:# ?)?game ?[:=] ?["“]?(\w+(?: bluff)?)["”]?""", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} (.+?)(?: #+)?|\[([^\[\]]+)\]")
_CRAMPED_HEADING = re.compile(r"#{1,6}([^\W\d]\S*(?: \S+){0,2})")
_LIST_MARK = re.compile(r"(?:[-*+–—·>] |[•◦▪●‣] ?|\d{1,5}[.)] |\(\d{1,5}\) )(?:\[[ xX]\] )?")
_NO_CARD = re.compile(r"[-*+•#]|\d{1,5}[.)]|(?:[-=*_] ?){3,}+|<!--.*-->")
_UNDERLINE = re.compile(r"={3,}")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__)(?=\w)([^*_]+)\1(?![\w*])")
_PICTURES_HINT = msg("If this is a list of pictures, make its first line 'game: memoria'.")


class _ListItem(NamedTuple):
    place: Place
    category: str
    text: str


def read(text: str, draft: Draft) -> None:
    read_placed(((Place(LINE, n), line) for n, line in enumerate(text.splitlines(), 1) if line), draft)


def read_placed(lines: Iterable[tuple[Place, str]], draft: Draft) -> None:
    """Read a list whose lines come with their places, as the rows of a one-column table do."""
    # One card past the limit is enough for the draft to refuse the deck.
    items = list(islice(_items(lines, draft), MAX_CARDS + 1))
    if draft.game is None and items and all(looks_like_a_picture(item.text) for item in items):
        draft.declare_game(MEMORIA)
    if draft.game is None and _might_be_pictures([item.text for item in items]):
        draft.note(_PICTURES_HINT)
    for item in items:
        if draft.game is None and is_bare_emoji(item.text):
            draft.problem(item.place, msg("an emoji has no letters or digits to recall. {hint}", hint=_PICTURES_HINT))
        else:
            draft.add(item.place, {"category": item.category, "easy": item.text})


def starts_a_list(line: str) -> bool:
    """Whether a line names the game or a category, as only a list's lines do."""
    return bool(_GAME_LINE.fullmatch(one_line(line)) or _HEADING.fullmatch(one_line(line)))


def _might_be_pictures(texts: list[str]) -> bool:
    return all(len(text.split()) <= 2 for text in texts) and any(text.isascii() for text in texts)


def _items(lines: Iterable[tuple[Place, str]], draft: Draft) -> Iterator[_ListItem]:
    category = ""
    started = False
    plain = ((place, _EMPHASIS.sub(r"\2", one_line(line))) for place, line in chain(lines, [(Place(LINE), "")]))
    for (place, line), (_, next_line) in pairwise(plain):
        if not line or _NO_CARD.fullmatch(line):
            continue
        if not started and (game := _GAME_LINE.fullmatch(line)):
            draft.declare_game(game[1])
        elif heading := _HEADING.fullmatch(line):
            category = heading[1] or heading[2]
        elif heading := _CRAMPED_HEADING.fullmatch(line):
            category = heading[1]
            note = msg("{text} is read as a heading. If it is a phrase, put '- ' before it.", text=quoted(line))
            draft.note(note, place)
        elif _UNDERLINE.fullmatch(next_line):
            category = line
        else:
            started = True
            mark = _LIST_MARK.match(line)
            yield _ListItem(place, category, line[mark.end() :] if mark else line)
