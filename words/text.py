"""Text that is fit for anybody's terminal."""

import re
import unicodedata

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")  # Those that str.splitlines knows, besides LF.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}  # Unicode's categories: control, format, surrogate and private use.
_JOINERS = "\u200c\u200d"  # Persian spelling and composed emoji need these.
_MOST_STACKED_MARKS = 4  # A taller stack of accents spills over the lines around it.


def printable(text: str) -> str:
    """Drop whatever could control a terminal. Line breaks become LF and other blanks a space."""
    if text.isascii() and text.isprintable():
        return text
    text = _ESCAPE_SEQUENCE.sub("", text)
    text = _LINE_BREAK.sub("\n", text)
    kept = []
    stacked = 0
    for char in text:
        category = unicodedata.category(char)
        is_mark = category.startswith("M")
        if char.isspace():
            kept.append(char if char == "\n" else " ")
        elif category in _UNPRINTABLE and char not in _JOINERS:
            continue
        elif not is_mark or stacked < _MOST_STACKED_MARKS:
            kept.append(char)
        stacked = stacked + 1 if is_mark else 0
    return unicodedata.normalize("NFC", "".join(kept))


def one_line(text: str) -> str:
    """Printable text on one line, trimmed, with single spaces."""
    return " ".join(printable(text).split())


def paragraphs(text: str) -> str:
    """Printable text that keeps its line breaks, with at most one empty line in a row."""
    return re.sub(r"\n\s*\n", "\n\n", printable(text)).strip()


def excerpt(text: str, longest: int = 40) -> str:
    """The start of a text, on one line. Only that start is cleaned, so a huge text takes no longer."""
    start = one_line(text[: 5 * longest])
    return start if len(start) <= longest else f"{start[: longest - 3]}..."
