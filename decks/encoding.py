"""Turning a file's bytes into text."""

from decks.draft import Draft
from decks.model import DeckError


def decode(data: bytes, draft: Draft) -> str:
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise DeckError("The file is not UTF-8. Save it again as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
