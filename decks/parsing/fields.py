"""The names that a card's fields go by, as a table's columns or as keys."""

import re
from collections.abc import Iterable

from decks.parsing.cards import keyword

OTHER = "other"  # A heading that we know, of something that no card has.

_OURS = {
    "category": "category categories",
    "easy": "easy phrase phrases text level1 easyphrase",
    "hard": "hard level2 hardphrase",
    "reference": "reference references source",
    "white": "white",
    "blue": "blue",
}
# What lists made for something else call them. These count only where no heading of ours names the phrase.
_THEIRS = {
    "easy": "word prompt quote quotation quotetext saying sentence idiom proverb expression term question clue front "
    "content charade mot citation proverbe texte dicton frase palabra cita refrán refranes dicho texto oración wort "
    "wörter satz sätze zitat zitate spruch sprüche begriff begriffe sprichwort фраза фразы слово слова цитата цитаты "
    "текст пословица пословицы поговорка поговорки 短语 句子 词语 单词 成语 名言 内容",
    "category": "topic theme group subject catégorie thème categoría tema kategorie thema категория тема 类别 分类",
    "reference": "author quoteauthor by speaker who attribution auteur référence autor fuente quelle автор источник "
    "作者 出处 来源",
    OTHER: "id no number level difficulty tag note comment date url link rating score point type answer back meaning "
    "timestamp created definition translation niveau difficulté nivel dificultad stufe schwierigkeit "
    "уровень сложность 难度",
}
_LONGEST_HEADING = 80
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")

_ADDRESS_CODE_OR_NUMBER = re.compile(r"(?:https?://|www\.)\S+|\S+@\S+|[!-~]*\d[!-~]*|[\W\d]*")


def _by_name(names: dict[str, str], endings: tuple[str, ...]) -> dict[str, str]:
    return {name + ending: field for field, known in names.items() for name in known.split() for ending in endings}


_OUR_FIELDS = _by_name(_OURS, ("",))
_ALL_FIELDS = _by_name(_THEIRS, ("", "s")) | _OUR_FIELDS


def field_named(heading: str) -> str | None:
    """The field that one of the manual's headings stands for, in any letter case and spacing."""
    return _OUR_FIELDS.get(_bare(heading))


def field_meant(heading: str) -> str | None:
    """The same, or what somebody else's heading probably stands for."""
    return _ALL_FIELDS.get(_bare(heading))


def is_our_header(cells: Iterable[str]) -> bool:
    """Whether it names what a card needs, as the manual does."""
    fields = set(map(field_named, cells))
    return "easy" in fields or {"white", "blue"} <= fields


def word_count(text: str) -> float:
    """Where a script has no spaces, two characters count as a word."""
    return len(text.split()) if text.isascii() else max(len(text.split()), len(_UNSPACED.findall(text)) / 2)


def is_words(cell: str) -> bool:
    return not _ADDRESS_CODE_OR_NUMBER.fullmatch(cell[:200])


def _bare(heading: str) -> str:
    return re.sub(r"(?<=\w)[ _-]+(?=\w)", "", keyword(heading[:_LONGEST_HEADING]))
