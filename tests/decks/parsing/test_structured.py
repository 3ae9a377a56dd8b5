import pytest

from tests.decks.saving import english, faults, phrases, read


@pytest.mark.parametrize(
    "text",
    [
        '["Sit, Rex"]',
        '[{"Phrase": "Sit, Rex", "hard": null}]',
        'cards = ["Sit, Rex"]',
    ],
)
def test_files_typed_by_hand(text):
    assert phrases(text) == ["Sit, Rex"]


def test_a_list_of_blank_rows_is_passed_over_when_a_column_is_chosen():
    deck = read('{"Home": [["Sit down", "Ana"]], "Work": [["", ""]]}', column="1")
    assert [card.easy for card in deck.phrases] == ["Sit down"]


def test_the_name_inside_is_not_the_decks_name():
    assert read('name = "other"\ncards = ["Sit"]').name == "party"


def test_unknown_keys_get_one_note_each():
    deck = read('{"by": "Ana", "cards": [{"easy": "Sit", "hrad": "x"}, {"easy": "Stay", "hrad": "y"}]}')
    assert english(deck.notes) == ("The column 'hrad' is ignored.",)


@pytest.mark.parametrize("text", ['[[cards]]\nwhite = "⛺ tent"', 'game = "memoria"\ncards = ["⛺ tent"]'])
def test_picture_decks(text):
    assert read(text).pictures[0].blue.emoji == "⛺"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"cards": [\n{"easy": "Sit"},\n{"hard": "Stay"}]}', "Card 2: the easy phrase is missing"),
        ('{"cards": [\n{"easy": "Sit"}\n{"easy": "Stay"}]}', "Line 3: this is not valid JSON"),
        ('// Ours\n{"cards": ["Sit"]}', "Line 1: this is not valid JSON"),
        ('{"easy": "Sit"}\n{"easy": Stay}', "Line 2: this is not valid JSON"),
        ("{“cards”: [{“easy”: “Sit, Rex”}]}", "Line 1: this is not valid JSON"),
        ('[{"easy": "Sit", "easy": "Stay"}]', "The key 'easy' is given twice"),
        ('[{"easy": ["Sit"]}]', "Card 1: 'easy' is not text"),
        ('[[cards]]\neasy = "Sit"\neasy = "Stay"', "Line 3: this is not valid TOML"),
        ('[[cards]]\neasy = "Open\n[[cards]]\neasy = "Shut"', "Line 2: this is not valid TOML"),
        ('cards = ["Sit", true]', "Card 2: 'easy' is not text"),
        ('name = "ours"', "There is no list called 'cards'"),
        pytest.param("cards = " + "[" * 5000, "The file's brackets nest too deeply", id="deep"),
    ],
)
def test_faults_are_named_and_placed(text, problem):
    [found] = faults(text)
    assert found.startswith(problem)
