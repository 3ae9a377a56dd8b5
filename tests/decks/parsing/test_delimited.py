import pytest

from decks.model import PhraseCard
from tests.decks.saving import english, faults, phrases, read


@pytest.mark.parametrize(
    "text",
    [
        'category, easy\nPets, "Sit, Rex"',
        'category,easy\n"Pets" ,"Sit, Rex" ',
        'category,easy\nPets,"Sit,\nRex"',
        'Phrases\ncategory,easy\nPets,"Sit, Rex"\ncategory,easy',
        "| Category | Easy |\n|---|---|\n| Pets | Sit, Rex |",
        "```csv\ncategory;easy\nPets;Sit, Rex\n```",
    ],
)
def test_tables_typed_by_hand(text):
    assert read(text).phrases == (PhraseCard("Pets", "Sit, Rex"),)


def test_a_quote_that_does_not_wrap_its_cell_is_part_of_the_phrase():
    assert phrases('easy\thard\n"Sit" he said\t') == ['"Sit" he said']


@pytest.mark.parametrize("header", ["phrase\n", ""])
@pytest.mark.parametrize("form", ["Sit, Rex\nStay, Rex", '"Sit, Rex"\n"Stay, Rex"'])
def test_in_a_single_column_a_comma_is_just_a_comma(header, form):
    assert phrases(header + form, ".csv") == ["Sit, Rex", "Stay, Rex"]


def test_whatever_is_ignored_gets_a_note():
    assert english(read("Our deck\neasy,seen,\nSit down,Ana,stray").notes) == (
        "Line 1: 'Our deck' is above the header, and is ignored.",
        "The column 'seen' is ignored.",
        "The column 'stray' is ignored.",
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("category,easy\nPets,Sit, Rex", "Line 2: it has more cells than the header"),
        ('category,easy\nPets,"Sit\nPets,Stay', "Line 2: a quote is opened and not closed"),
        ('easy,hard\n"One\ntwo",\n,Three', "Line 4: the easy phrase is missing"),
        ("word,level\n,easy\n,hard", "Line 2: the easy phrase is missing"),
        ("1\t2\n3\t4", "Line 1: there is no phrase column, since none holds words"),
    ],
)
@pytest.mark.parametrize("suffix", [".csv", ""])
def test_what_could_be_misread_is_not_read(text, problem, suffix):
    [found] = faults(text, suffix)
    assert found.startswith(problem)


def test_a_quote_that_takes_in_the_next_row_gets_a_note():
    assert "runs over several lines" in english(read('easy,hard\n"Sit,\nStay,now",').notes)[0]


def test_white_and_blue_columns_make_a_picture_deck():
    [card] = read("white,blue\n⛺ tent,🦷").pictures
    assert (card.white.label, card.blue.label) == ("tent", "tooth")
