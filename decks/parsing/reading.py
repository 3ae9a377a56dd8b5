"""From a file to a deck, in this process. The server goes through `decks.isolation` instead."""

import re
import stat
from collections.abc import Callable
from pathlib import Path

from decks.library import uploads
from decks.limits import MAX_BYTES, TOO_LARGE
from decks.model import Deck, DeckError
from decks.parsing import delimited, lines, structured
from decks.parsing.draft import MEMORIA, Draft
from decks.parsing.encoding import decode

_ZIP = b"PK\x03\x04"
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Comes along with a deck copied from a chat.
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx, CSV or text",
    rb"%PDF-": "a PDF. Copy the phrases into a text file",
    rb"\{\\rtf": "rich text. Save it as plain text (in TextEdit: Format, Make Plain Text)",
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)": "a web page or XML. Save the cards as CSV or text",
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": (
        "a single image, a binary file. A picture deck is a folder of images, inside the decks folder"
    ),
}


def read_path(name: str, path: Path, game: str | None = None) -> Deck:
    """Read a file, a stored upload, or a folder of photos."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            return _read_photos(Draft(name, game), path)
        if not stat.S_ISREG(mode):  # Opening a pipe would wait for ever.
            raise DeckError("This is neither a file nor a folder. Remove it.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + uploads.LONGEST_HEADER + 1)
    except OSError as error:
        raise DeckError(f"The deck can't be opened: {error.strerror}.") from error
    if path.suffix == uploads.SUFFIX:
        header, data = uploads.unpack(data)
        return read_bytes(name, data, game=game or header.game)
    return read_bytes(name, data, path.suffix.lower(), game)


def read_bytes(name: str, data: bytes, suffix: str = "", game: str | None = None) -> Deck:
    """Read a file's content. Its suffix, if it has one, settles what the content leaves in doubt."""
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise DeckError(f"This is {what}.")
    draft = Draft(name, game)
    if data.startswith(_ZIP):
        from decks.parsing import workbook  # openpyxl and Pillow are slow to import, and seldom needed.

        workbook.read(data, draft)
    elif (text := _CODE_FENCE.sub("", decode(data, draft))).strip():
        _reader_for(text, suffix, game)(text, draft)
    return draft.finish()


def _read_photos(draft: Draft, folder: Path) -> Deck:
    from decks.parsing import photos

    photos.read(folder, draft)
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
