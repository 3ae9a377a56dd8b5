"""Whether reading a deck takes time in proportion to its size."""

import io
from time import process_time

import openpyxl

from decks.parsing.reading import read

SIZES = (1_000, 10_000)
TRIES = 3
# What comes first, what is written for each card, and what comes last.
_FORMS = {
    ".txt": ("# Kitchen\n", "{easy}\n", ""),
    "wrapped .txt": ("", "{easy}\nand always will be\n— Mum\n\n", ""),
    ".md": ("# Kitchen\n", "- {easy} *and always will be*\n", ""),
    ".html": ("<html><ul>", "<li>{easy}</li>\n", "</ul>"),
    ".csv": ("category,easy,hard\n", "Kitchen,{easy},{easy} and always will be\n", ""),
    "headless .csv": ("", "{easy},Mum\n", ""),
    ".toml": ("", '[[cards]]\ncategory = "Kitchen"\neasy = "{easy}"\nhard = "{easy} and always will be"\n', ""),
    ".jsonl": ("", '{{"quote": "{easy}", "author": "Mum"}}\n', ""),
}


def measure() -> dict[str, list[float]]:
    """For each form, the milliseconds of CPU at each size."""
    return {form: _best_times(form) for form in (*_FORMS, ".xlsx")}


def _best_times(form: str) -> list[float]:
    """The sizes take turns, and each reads as many cards in all, so that a busy machine slows them alike."""
    files = {size: _file(form, size) for size in SIZES}
    tries = [[_time(form.split()[-1], data, size) for size, data in files.items()] for _ in range(TRIES)]
    return [min(times) for times in zip(*tries, strict=True)]


def _file(form: str, size: int) -> bytes:
    phrases = [f"Mug number {at} has always been mine" for at in range(size)]
    if form in _FORMS:
        start, card, end = _FORMS[form]
        return (start + "".join(card.format(easy=phrase) for phrase in phrases) + end).encode()
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for phrase in ("phrase", *phrases):
        sheet.append([phrase])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _time(suffix: str, data: bytes, size: int) -> float:
    readings, began = max(SIZES) // size, process_time()
    for _ in range(readings):
        if read(data, "mugs", suffix, {}).deck().size != size:
            raise RuntimeError(f"The {suffix} deck was misread.")
    return 1000 * (process_time() - began) / readings
