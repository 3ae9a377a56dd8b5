"""Choosing the reader for a deck's content."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from decks.limits import MAX_BYTES, TOO_LARGE
from decks.model import MEMORIA, Deck, DeckError
from decks.parsing import delimited, lines, structured
from decks.parsing.draft import Draft
from decks.parsing.encoding import decode
from decks.pictures import PictureStore
from words.message import msg

_ZIP = b"PK\x03\x04"
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Comes along with a deck copied from a chat.
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": msg("This is an old or password-protected Office file. Save it as .xlsx, CSV or text."),
    rb"%PDF-": msg("This is a PDF. Copy the phrases into a text file."),
    rb"\{\\rtf": msg("This is rich text. Save it as plain text (in TextEdit: Format, Make Plain Text)."),
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)": msg(
        "This is a web page or XML. Save the cards as CSV or text."
    ),
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": msg(
        "This is a single image, a binary file. A picture deck is a folder of images, inside the decks folder."
    ),
}


def read_bytes(
    name: str, data: bytes, suffix: str = "", game: str | None = None, pictures: PictureStore | None = None
) -> Deck:
    """Read a file's content. Its suffix, if it has one, settles what the content leaves in doubt."""
    draft = Draft(name, game)
    if data.startswith(_ZIP):
        from decks.parsing import photos  # Pillow is slow to import, and seldom needed.

        if photos.is_zip_of_photos(data):
            photos.read_zip(data, draft, pictures)
            return draft.finish()
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise DeckError(refusal)
    if data.startswith(_ZIP):
        from decks.parsing import workbook  # openpyxl is slow to import, and seldom needed.

        workbook.read(data, draft)
    elif (text := _CODE_FENCE.sub("", decode(data, draft))).strip():
        _reader_for(text, suffix, game)(text, draft)
    return draft.finish()


def read_photos(name: str, paths: Iterable[Path], game: str | None, pictures: PictureStore | None) -> Deck:
    """Read the files of a folder of photos. With no store, the pictures are named and not kept."""
    from decks.parsing import photos  # Pillow is slow to import, and seldom needed.

    draft = Draft(name, game)
    photos.read(paths, draft, pictures)
    return draft.finish()


def _reader_for(text: str, suffix: str, game: str | None) -> Callable[[str, Draft], None]:
    if suffix == ".toml":
        return structured.read_toml
    if suffix == ".json" or structured.looks_like_json(text):
        return structured.read_json
    if suffix in (".csv", ".tsv"):
        return delimited.read
    if structured.looks_like_toml(text):
        return structured.read_toml
    if delimited.has_header(text):  # Excel saves its tab-separated tables as .txt.
        return delimited.read
    separators = "\t" if suffix in (".txt", ".md") else "\t,;"
    if game != MEMORIA and delimited.has_columns(text, separators):
        return delimited.read
    return lines.read
