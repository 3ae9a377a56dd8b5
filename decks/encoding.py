"""Turning a file's bytes into text."""

import codecs
import unicodedata
from contextlib import suppress

from decks.draft import Draft, quoted
from decks.legacy import GARBLED_UTF8, Reading, likely_readings
from decks.model import DeckError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),  # It starts with UTF-16's mark, so it goes first.
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_CONTROL_BYTES = bytes([*range(1, 7), *range(14, 26), *range(28, 32)])
_SAVE_AS_UTF8 = 'Save it again as UTF-8 (in Excel, "CSV UTF-8").'
_BINARY = "This is a binary file, not a deck. Save the cards as text, CSV, TSV, .xlsx, TOML or JSON."


def decode(data: bytes, draft: Draft) -> str:
    """The text, with LF for every line end. An encoding that had to be guessed gets a note."""
    text = _decode(data, draft).rstrip("\0\x1a").replace("\ufeff", "")
    if "\0" in text:
        raise DeckError(_BINARY)
    return _with_plain_line_ends(_ungarbled(text, draft))


def _decode(data: bytes, draft: Draft) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError as error:
                raise _damaged(data, encoding, error) from None
    if _is_binary(data):
        return _unmarked_utf16(data)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if _is_mostly_utf8(data):
            raise _damaged(data, "UTF-8", error) from None
        return _guess(data, f"Line {_line_of(data, 'UTF-8', error)}", draft)


def _is_binary(data: bytes) -> bool:
    controls = len(data) - len(data.translate(None, _CONTROL_BYTES))
    return b"\0" in data.rstrip(b"\0") or controls > max(2, len(data) // 20)


def _unmarked_utf16(data: bytes) -> str:
    """Spaces and line ends show which byte of each pair is the high one."""
    texts = []
    for encoding in ("utf-16-le", "utf-16-be"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if all(unicodedata.category(char) not in ("Cc", "Co") or char.isspace() for char in set(text)):
                texts.append((sum(map(text.count, " \r\n")), text))
    blanks, text = max(texts, default=(0, ""))
    if not blanks:
        raise DeckError(_BINARY)
    return text


def _is_mostly_utf8(data: bytes) -> bool:
    sound = data.decode(errors="ignore")
    stray_bytes = len(data) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) >= max(2, stray_bytes)


def _guess(data: bytes, place: str, draft: Draft) -> str:
    match likely_readings(data):
        case [reading]:
            draft.note(
                f"The file is not UTF-8, and is read as {_described(reading)}. If that is wrong: {_SAVE_AS_UTF8}"
            )
            return reading.text
        case []:
            raise DeckError(
                f"{place}: the file is not UTF-8, and its encoding can't be told. {_SAVE_AS_UTF8}"
            )
        case readings:
            choices = " or ".join(map(_described, readings))
            raise DeckError(f"{place}: the file's encoding is ambiguous: {choices}. {_SAVE_AS_UTF8}")


def _described(reading: Reading) -> str:
    return f"{reading.encoding} ({quoted(' '.join(reading.examples))})"


def _ungarbled(text: str, draft: Draft) -> str:
    """Undo what Excel does when it opens UTF-8 as Windows-1252 and saves it again: é has become Ã©."""
    if found := GARBLED_UTF8.search(text):
        try:
            text = text.encode("cp1252").decode()
            draft.note(f"Garbled letters such as {quoted(found[0])}, left by an earlier save, were mended.")
        except UnicodeError:
            line = _with_plain_line_ends(text[: found.start()]).count("\n") + 1
            draft.note(f"Line {line}: {quoted(found[0])} looks like a garbled letter. If so, type it again.")
    return text


def _damaged(data: bytes, encoding: str, error: UnicodeDecodeError) -> DeckError:
    return DeckError(
        f"Line {_line_of(data, encoding, error)}: the file is {encoding}, but here it is damaged or in another "
        f"encoding. Type this line again. {_SAVE_AS_UTF8}"
    )


def _line_of(data: bytes, encoding: str, error: UnicodeDecodeError) -> int:
    return _with_plain_line_ends(data[: error.start].decode(encoding, "replace")).count("\n") + 1


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
