"""Choosing the reader for a deck's content."""

import re
from typing import IO

from decks.limits import MAX_BYTES, TOO_LARGE, ZIP
from decks.model import DeckError
from decks.parsing import delimited, lines, markdown, outline, structured, table, word_lists
from decks.parsing.columns import NoPhraseColumnError
from decks.parsing.draft import Draft
from decks.parsing.encoding import decode
from decks.parsing.html import Page
from decks.pictures import PhotoSink
from words.message import msg

_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|ul|ol|table|h1)\b", re.IGNORECASE)
_XML = re.compile(r"\s*<(?:\?xml|!doctype)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Comes along with a deck copied from a chat.
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": msg("This is an old or password-protected Office file. Save it as .xlsx, CSV or text."),
    rb"%PDF-": msg("This is a PDF. Copy the phrases into a text file."),
    rb"\{\\rtf": msg("This is rich text. Save it as plain text (in TextEdit: Format, Make Plain Text)."),
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif1|avi[fs])": msg(
        "This is a single image, a binary file. A picture deck is a folder of images, or a zip of them."
    ),
}


def read_file(file: IO[bytes], suffix: str, draft: Draft, photos: PhotoSink) -> None:
    """From where the file is open at. Its suffix, if it has one, settles what the content leaves in doubt."""
    data = file.read(MAX_BYTES + 1)
    if data.startswith(ZIP):
        from decks.parsing import photo_sets  # Pillow is slow to import, and seldom needed.

        if photo_sets.read_zip(file, draft, photos):
            return
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise DeckError(refusal)
    if data.startswith(ZIP):
        from decks.parsing import workbook  # openpyxl is slow to import, and seldom needed.

        workbook.read(data, draft)
    elif (text := _CODE_FENCE.sub("", lines.without_preamble(decode(data, draft), draft))).strip():
        _read_text(text, suffix, draft)


def _read_text(text: str, suffix: str, draft: Draft) -> None:
    is_csv = suffix in (".csv", ".tsv")
    if suffix == ".toml":
        structured.read_toml(text, draft)
    elif suffix in (".json", ".jsonl") or structured.looks_like_json(text):
        structured.read_json(text, draft)
    elif suffix in (".html", ".htm") or _PAGE.match(text):
        _read_page(Page(text), draft)
    elif _XML.match(text):
        raise DeckError(msg("This is XML. Save the cards as CSV or text."))
    elif not is_csv and structured.looks_like_toml(text):
        structured.read_toml(text, draft)
    elif words := word_lists.on_one_line(text, draft):
        outline.read(words, draft)
    elif separator := delimited.separator_of(text, draft, is_csv):
        _read_table(text, separator, suffix, draft)
    elif tabbed := word_lists.with_tabs(text):
        _read_table(tabbed, "\t", suffix, draft)
    elif suffix in (".md", ".markdown") or markdown.looks_like_markdown(text):
        outline.read(markdown.lines_of(text, draft), draft)
    else:
        outline.read(lines.of(text), draft)


def _read_table(text: str, separator: str, suffix: str, draft: Draft) -> None:
    try:
        delimited.read(text, separator, draft)
    except NoPhraseColumnError:
        if suffix != ".upload":
            raise
        outline.read(lines.of(text), draft)  # It was stored when such a file was taken for a list.


def _read_page(page: Page, draft: Draft) -> None:
    """Its tables, its lists or its paragraphs, whichever it has most of."""
    rows, cards = [row for row in page.rows if row.filled], [line for line in page.lines if line.is_card]
    items = [line for line in cards if line.mark]
    in_a_table, in_a_list = len(rows) > len(cards), 2 * len(items) > len(cards)
    aside = [line.place for line in cards if in_a_table or (in_a_list and not line.mark)]
    for place in aside + [row.place for row in rows if not in_a_table]:
        draft.leave_out(place, msg("it is outside the page's main list or table."))
    if in_a_table:
        table.read_rows(rows, draft)
    else:
        outline.read([line for line in page.lines if line.mark or not in_a_list], draft)
