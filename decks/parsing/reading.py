"""From a file's bytes to its cards, and the choices by which they were read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from decks.limits import MAX_BYTES, MAX_CARDS, TOO_LARGE, TOO_MANY_CARDS, ZIP
from decks.model import KINDS, Deck, DeckError
from decks.parsing import documents, markup, preamble, splitting, suggest_rows, tables, workbook
from decks.parsing.builder import DeckBuilder
from decks.parsing.layout import NONE, Choice, Layout
from decks.parsing.rows import Table, lines_of
from words.message import msg

_MOST_LINES = 10 * MAX_CARDS
_JSON = re.compile(
    r"""(?:\s|//.*)*+
    (?: \{ \s* (?: ["“'}] | \w+: )
      | \[ \s* (?: \{ | \[\s*" | \]\s*$ | ["“][^\n\]]*["”] \s* (?:,|\]\s*$) )  # But not a [Heading].
      | \[ \ *[\r\n]+ \s* " )""",
    re.VERBOSE,
)
_TOML = re.compile(
    r"""(?:^|\r)[ \t]*
    (?: \[\[\ *cards?\ *\]\] | \[\[\w+\]\]\s+\w+\ *= | \w+\ *=\ *\[\s*["'{] | cards\ *=\ *\[
      | (?:name|easy)\ *=\ *["'“] )""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|ul|ol|table|h1)\b", re.IGNORECASE)
_YAML = re.compile(r"(?:---\s+|\w+:\s+)? *- \w+: .*\r?\n +\w+: ")
_XML = re.compile(r"\s*<(?:\?xml|!doctype)", re.IGNORECASE)
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": msg("This is an old or password-protected Office file. Save it as .xlsx, CSV or text."),
    rb"%PDF-": msg("This is a PDF. Copy the phrases into a text file."),
    rb"\{\\rtf": msg("This is rich text. Save it as plain text (in TextEdit: Format, Make Plain Text)."),
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif1|avi[fs])": msg(
        "This is a single image, a binary file. A picture deck is a folder of images, or a zip of them."
    ),
}


class Reading(NamedTuple):
    outcome: Deck | DeckError
    choices: tuple[Choice, ...] = ()

    @property
    def doubts(self) -> list[Choice]:
        return [choice for choice in self.choices if not choice.sure]

    def deck(self) -> Deck:
        if isinstance(self.outcome, DeckError):
            raise self.outcome
        return self.outcome


def read(data: bytes, name: str, suffix: str, chosen: Mapping[str, str]) -> Reading:
    """Whatever has not been chosen is suggested. `suffix` is that of the file's name, if it has one."""
    layout = Layout(chosen)
    deck = DeckBuilder(name, chosen.get("game") if chosen.get("game") in KINDS else None)
    try:
        for table in _tables(data, suffix.lower(), layout, deck):
            tables.read(table, layout, deck)
        return Reading(deck.finish(), layout.choices)
    except DeckError as error:
        return Reading(error, layout.choices)
    except RecursionError:
        return Reading(DeckError(msg("The file's brackets nest too deeply. A deck is one flat list of cards.")))


def decode(data: bytes) -> str:
    import chardet  # It is slow to import, and the built-in decks don't need it.

    encoding = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    if encoding is None:
        raise DeckError(msg("This is a binary file, and not text. Save the cards as text, CSV or .xlsx."))
    return data.decode(encoding, errors="replace")


def _tables(data: bytes, suffix: str, layout: Layout, deck: DeckBuilder) -> list[Table]:
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise DeckError(refusal)
    if data.startswith(ZIP):
        return workbook.tables(data, layout, deck)
    text = decode(data)
    if not text.strip():
        return []
    if suffix in (".yml", ".yaml") or _YAML.match(text):
        raise DeckError(msg("This is YAML. Save the cards as CSV or text."))
    if suffix in (".json", ".jsonl") or (suffix != ".toml" and _JSON.match(text)):
        return documents.tables(documents.parse_json(text), layout, deck)
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and _TOML.search(text)):
        return documents.tables(documents.parse_toml(text), layout, deck)
    if _XML.match(text) and not _PAGE.match(text):
        raise DeckError(msg("This is XML. Save the cards as CSV or text."))
    return [_table_of_text(text, suffix, layout, deck)]


def _table_of_text(text: str, suffix: str, layout: Layout, deck: DeckBuilder) -> Table:
    is_a_page = suffix in (".html", ".htm") or _PAGE.match(text) is not None
    lines = markup.page_lines(text) if is_a_page else lines_of(text)
    if len(lines) > _MOST_LINES:
        raise DeckError(TOO_MANY_CARDS)
    if suffix in (".md", ".markdown"):
        layout.stated["markup"] = "markdown"
    lines = preamble.take(lines, layout, deck)
    kind = NONE if is_a_page else layout.decide("markup", suggest_rows.markup(lines))
    if kind == "markdown":
        lines = markup.markdown_lines(lines)

    cards = layout.decide("cards", suggest_rows.cards(lines))
    is_signed = cards != "line"
    if cards == "line":
        is_a_table = suffix in (".csv", ".tsv") or "column" in layout.chosen
        separator = layout.decide("separator", suggest_rows.separator(lines, is_a_table))
        is_signed = separator == "dash"
        rows, broken = splitting.by_columns(lines, separator)
        for place in broken:
            deck.leave_out(place, msg("a quote is opened and not closed. Close it, and double any inside a phrase."))
    else:
        rows = splitting.by_cards(lines, cards)
    if is_signed and any(len(row.cells) > 1 for row in rows):
        layout.stated |= {"column": "1", "reference": "2", "header": NONE}
    return Table(rows, markup=kind)
