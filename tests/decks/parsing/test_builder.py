"""The rules that hold for every form."""

import pytest

from decks.limits import MAX_BYTES, MAX_CARDS
from decks.model import LONG_SHOT, LONGEST_PHRASE
from tests.decks.saving import english, faults, phrases, problems, read


@pytest.mark.parametrize("spelling", ["long shot", "LONG SHOTS", "Long-shot", "longshots", "Long_Shot:"])
def test_any_spelling_of_long_shot_counts(spelling):
    assert read(f"A short one\n# {spelling}\nA much longer one").phrases[1].category == LONG_SHOT


def test_a_category_keeps_its_first_spelling():
    assert list(read("# Pets\nOne cat\n# pets\nTwo dogs").categories) == ["Pets"]


def test_cards_with_no_category_are_grouped_under_the_decks_name():
    deck = read("Mind the gap")
    assert deck.phrases[0].category is None
    assert list(deck.categories) == ["party"]


def test_a_repeat_is_kept_once_with_a_note():
    deck = read("Mind the gap\nMIND  THE GAP")
    assert deck.size == 1
    assert english(deck.notes) == ("Line 2: 'MIND THE GAP' is a repeat (Line 1), and is kept once.",)


def test_curly_quotes_are_straightened_except_in_chinese():
    assert phrases("It’s “fine”\n他说“好”") == ['It\'s "fine"', "他说“好”"]


def test_nothing_in_a_card_can_control_a_terminal():
    assert phrases("Ring \x1b[31mthe\x07 \u202ebell [b]now") == ["Ring the bell [b]now"]


def test_every_problem_is_reported_with_its_line():
    text = f"easy,hard\n?!,\nFine,\n,Only hard\nFine too,{'a' * (LONGEST_PHRASE + 1)}"
    assert [fault.partition(":")[0] for fault in faults(text)] == ["Line 2", "Line 4", "Line 5"]
    assert phrases(text) == ["Fine"]


def test_a_long_category_is_cut_and_costs_no_card():
    deck = read(f"# {'ab ' * 30}\nSit down at once")
    assert len(deck.phrases[0].category) == 59 and "is cut" in english(deck.notes)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("# Only a heading", "empty"),
        ("category,easy\n", "empty"),
        ("game: chess\nOne", "no game called 'chess'"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused(text, cause):
    assert cause in problems(text)[0]


def test_the_game_asked_for_must_be_the_files_own():
    assert "for memoria, not amnesia" in problems("game: memoria\ncat", game="amnesia")[0]


def test_the_limit_on_cards_is_exact():
    full = "".join(f"Phrase {number}\n" for number in range(MAX_CARDS))
    assert read(full).size == MAX_CARDS
    assert "more than 20,000 cards" in problems(full + "One more")[0]


def test_a_file_past_the_size_limit_is_refused():
    assert "5 MB" in problems(b"a" * (MAX_BYTES + 1))[0]


def test_a_lines_number_is_not_grouped():
    assert problems("\n" * 1233 + "?")[0].startswith("Line 1234: ")


def test_like_faults_are_one_message_that_names_each_line():
    [fault] = faults("?\n!\n;\nSit down at once\n??\nStay\n!!")
    assert fault.startswith("Line 1: the phrase '?'") and fault.endswith("The same is true of: Line 2-3, 5, 7.")


def test_notes_are_bounded():
    assert faults("".join(f"?\nCard number {n}\n" for n in range(500)))[0].endswith(", 201, and 399 more.")
    columns = ",".join(f"extra{n}" for n in range(80))
    assert english(read(f"easy,{columns}\nSit,{columns}").notes)[-1] == "There are 30 more notes."


@pytest.mark.parametrize(
    ("setting", "kept"),
    [
        ("", ["2,500", "2500", "2,5", "2.500"]),
        ("language: en", ["2,500", "2,5"]),
        ("language: fr", ["2,500", "2500"]),
    ],
)
def test_a_repeated_number_goes_by_the_decks_decimal_mark(setting, kept):
    cards = [f"The sack weighs {number} kg" for number in ("2,500", "2500", "2,5", "2.500")]
    assert phrases("\n".join([setting, *cards])) == [f"The sack weighs {number} kg" for number in kept]


def test_a_list_of_only_long_shots_is_read_so_that_it_can_be_added_to_a_deck():
    deck = read("# Long Shot\nOne very long phrase")
    assert deck.size == 1 and "all Long Shots" in english(deck.notes)[0]
