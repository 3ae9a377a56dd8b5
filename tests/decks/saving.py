"""Decks written out as people's programs write them."""

import csv
import io
import json
import zipfile
from collections.abc import Sequence
from contextlib import nullcontext

import openpyxl
from msgspec.structs import asdict, astuple
from PIL import Image

from decks.library.loading import PhotoSink, read_path
from decks.model import DeckError, PhraseCard
from decks.parsing import reading as reader
from words.language import ENGLISH

HEADER = ("category", "easy", "hard", "reference")


def as_rows(cards: Sequence[PhraseCard]) -> list[Sequence[str | None]]:
    return [HEADER, *map(astuple, cards)]


def as_delimited(rows, separator=",", quoting=csv.QUOTE_MINIMAL) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(rows)
    return text.getvalue()


def as_json(cards: Sequence[PhraseCard]) -> str:
    return json.dumps({"game": "amnesia", "cards": list(map(asdict, cards))}, ensure_ascii=False, indent=1)


def as_toml(cards: Sequence[PhraseCard]) -> str:
    lines = []
    for card in cards:
        lines.append("[[cards]]")
        lines += [f"{key} = {json.dumps(text, ensure_ascii=False)}" for key, text in asdict(card).items() if text]
    return "\n".join(lines)


def as_list(cards: Sequence[PhraseCard], heading="# {}", mark="- ") -> str:
    return "".join(f"{heading.format(card.category)}\n{mark}{card.easy}\n" for card in cards)


def workbook(rows) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book: openpyxl.Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def reading(content: str | bytes, suffix="", **chosen):
    data = content.encode() if isinstance(content, str) else content
    return reader.read(data, "party", suffix, {name: answer for name, answer in chosen.items() if answer})


def read(content: str | bytes, suffix="", game=None, **chosen):
    """By the suggested layout, whether or not that is sure."""
    return reading(content, suffix, game=game, **chosen).deck()


def english(messages) -> tuple[str, ...]:
    return tuple(map(ENGLISH.say, messages))


def phrases(content: str | bytes, suffix="") -> list[str]:
    return [card.easy for card in read(content, suffix).phrases]


def problems(content: str | bytes, suffix="", game=None) -> list[str]:
    try:
        deck = read(content, suffix, game)
    except DeckError as error:
        return list(english(error.problems))
    raise AssertionError(f"It was read, as {deck}")


def read_album(path, pictures=None):
    with pictures.arrival() if pictures else nullcontext() as arrival:
        return read_path(path, "family", {}, PhotoSink(arrival)).deck()


def faults(content: str | bytes, suffix="") -> list[str]:
    """What is said to be wrong, whether or not any cards are left."""
    try:
        return [
            note.replace(" is left out:", ":") for note in english(read(content, suffix).notes) if "left out" in note
        ]
    except DeckError as error:
        return list(english(error.problems))


def jpeg(colour, **options) -> bytes:
    Image.new("RGB", (50, 40), colour).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def zipped(files: dict[str, bytes], compression=zipfile.ZIP_STORED) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
