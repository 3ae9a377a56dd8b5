"""An Excel workbook's sheets, as tables. Where several hold cards, each is a category."""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import datetime, time

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from decks.limits import MAX_UNPACKED_BYTES, MEGABYTE
from decks.model import DeckError
from decks.parsing.builder import DeckBuilder
from decks.parsing.cards import quoted
from decks.parsing.fields import is_our_header
from decks.parsing.layout import Layout, Suggestion
from decks.parsing.rows import Place, Row, Table
from words.message import Message, Text, msg
from words.text import excerpt

_COLUMNS_READ = 100
_UNNAMED_SHEET = re.compile(r"(?:Sheet|Feuil|Feuille|Hoja|Tabelle|Лист|工作表) ?\d*")
_DAMAGED = msg("The workbook is damaged or cut short. Save it again as .xlsx, or as CSV.")
_NOT_A_WORKBOOK = msg(
    "This is a zip archive, or a Word, Numbers or OpenDocument file, not an Excel workbook. "
    "Unpack it, or save the cards as .xlsx, CSV or text."
)
_TOO_LARGE = msg(
    "The workbook is too large: it unpacks to more than {most} MB. Save just the cards as CSV.",
    most=MAX_UNPACKED_BYTES // MEGABYTE,
)


def tables(data: bytes, layout: Layout, deck: DeckBuilder) -> list[Table]:
    try:
        _check_archive(data)
        sheets = _sheets(CalamineWorkbook.from_filelike(io.BytesIO(data)), deck)
    except (CalamineError, zipfile.BadZipFile):
        raise DeckError(_DAMAGED) from None
    wanted = _wanted(sheets, layout)
    for title in [title for title in sheets if title not in wanted]:
        deck.note(msg("Sheet {title} is ignored.", title=quoted(title)))
    found = []
    for title in wanted:
        category = title if len(wanted) > 1 and not _UNNAMED_SHEET.fullmatch(title) else ""
        found.append(Table([row._replace(category=category) for row in sheets[title]]))
    return found


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise DeckError(_TOO_LARGE)
    if not any(member.filename.startswith("xl/") for member in members):
        raise DeckError(_NOT_A_WORKBOOK)


def _wanted(sheets: dict[str, list[Row]], layout: Layout) -> list[str]:
    if len(sheets) < 2:
        return list(sheets)
    headed = [title for title, rows in sheets.items() if any(is_our_header(row.cells) for row in rows[:5])]
    of_cards = headed or [title for title, rows in sheets.items() if len(rows) > 1] or list(sheets)
    answers: dict[str, Text] = {"all": msg("All, each as a category"), **{title: excerpt(title) for title in sheets}}
    answer = layout.decide("list", Suggestion("all" if len(of_cards) > 1 else of_cards[0]), answers)
    if answer != "all":
        return [answer]
    return of_cards if len(of_cards) > 1 else list(sheets)


def _sheets(book: CalamineWorkbook, deck: DeckBuilder) -> dict[str, list[Row]]:
    sheets = {}
    for about in book.sheets_metadata:
        title = quoted(about.name)
        several = len(book.sheet_names) > 1
        wording = msg("Sheet {title}, row {number}", title=title) if several else msg("Row {number}")
        if about.visible != SheetVisibleEnum.Visible:
            deck.note(msg("Sheet {title} is hidden, and is ignored.", title=title))
        elif rows := _rows(book.get_sheet_by_name(about.name, load_merged_cells=True), wording, deck):
            sheets[about.name] = rows
    return sheets


def _rows(sheet: CalamineSheet, wording: Message, deck: DeckBuilder) -> list[Row]:
    top, left = sheet.start or (0, 0)
    cells: dict[int, list[str]] = {}
    rows: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    for index, values in enumerate(rows, top):
        texts = [_text(value) for value in values[:_COLUMNS_READ]]
        if errors := [value.value for value in values[:_COLUMNS_READ] if isinstance(value, CellError)]:
            problem = msg("a cell shows the error {error}. Type it again as text.", error=quoted(errors[0]))
            deck.leave_out(Place(wording, index + 1), problem)
        elif any(text.strip() for text in texts):
            cells[index] = texts
    # A cell that is merged downwards, such as a category beside its cards, counts in each of its rows.
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if first in cells and 0 <= column - left < len(cells[first]):
            for index in cells.keys() & range(first, min(last, top + sheet.height) + 1):
                cells[index][column - left] = cells[first][column - left]
    return [Row(Place(wording, index + 1), texts) for index, texts in cells.items()]


def _text(value: object) -> str:
    match value:
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)
