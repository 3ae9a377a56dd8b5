import zipfile
from datetime import datetime

from decks.limits import MAX_UNPACKED_BYTES
from tests.decks.saving import phrases, problems, read, saved, workbook, zipped


def test_numbers_dates_and_line_breaks_become_text():
    deck = read(saved(workbook([["easy", "reference"], [1984, datetime(2020, 3, 1)], ["Sit_x000D_\ndown", 2.0]])))
    assert [(card.easy, card.reference) for card in deck.phrases] == [
        ("1984", "2020-03-01"),
        ("Sit down", "2"),
    ]


def test_a_merged_category_covers_its_rows():
    book = workbook([["category", "easy"], ["Pets", "Sit"], [None, "Stay"], [None, "Go home"]])
    book.active.merge_cells("A2:A3")
    assert [card.category for card in read(saved(book)).phrases] == ["Pets", "Pets", None]


def test_every_visible_sheet_with_a_header_is_read():
    book = workbook([["Read me first"]])
    for title in ("Pets", "Work", "Secret"):
        sheet = book.create_sheet(title)
        sheet.append(["easy"])
        sheet.append([f"All about {title}"])
    book["Secret"].sheet_state = "hidden"
    deck = read(saved(book))
    assert [card.easy for card in deck.phrases] == ["All about Pets", "All about Work"]
    assert list(deck.categories) == ["Pets", "Work"]
    assert len(deck.notes) == 2


def test_no_header_is_needed():
    assert phrases(saved(workbook([["Sit down"], ["Stay there"]]))) == ["Sit down", "Stay there"]
    assert phrases(saved(workbook([["item", "price"], ["Tea", 2]]))) == ["Tea"]
    book = workbook([["Sit"], ["Stay"]])
    for row in (["Type"], ["File"]):
        (book["Work"] if "Work" in book else book.create_sheet("Work")).append(row)
    assert [card.category for card in read(saved(book)).phrases] == [None, None, "Work", "Work"]


def test_an_error_cell_is_a_problem_at_its_row():
    assert problems(saved(workbook([["easy"], [], ["#NAME?"]])))[0].startswith("Row 3: a cell shows the error")


def test_a_workbook_that_unpacks_to_far_more_is_refused_unopened():
    packed = zipped({"xl/sharedStrings.xml": bytes(MAX_UNPACKED_BYTES + 1)}, zipfile.ZIP_DEFLATED)
    assert "unpacks to more" in problems(packed)[0]


def test_other_archives_and_broken_workbooks_are_named():
    assert "not an Excel workbook" in problems(zipped({"word/document.xml": b"<p/>"}))[0]
    assert "damaged" in problems(saved(workbook([["easy"], ["Sit"]]))[:-100])[0]
