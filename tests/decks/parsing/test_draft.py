"""The rules that hold for every form."""

import pytest

from decks.limits import MAX_BYTES, MAX_CARDS
from decks.model import LONG_SHOT, LONGEST_PHRASE
from tests.decks.saving import english, phrases, problems, read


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
    found = problems(f"easy,hard\n?!,\nFine,\n,Only hard\nFine too,{'a' * (LONGEST_PHRASE + 1)}")
    assert [problem.partition(":")[0] for problem in found] == ["Line 2", "Line 4", "Line 5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("# Only a heading", "empty"),
        ("category,easy\n", "empty"),
        ("# Long Shot\nOne very long phrase", "only Long Shots"),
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


def test_notes_and_problems_are_bounded():
    assert english(read("Again and again\n" * 200).notes)[-1] == "There are 149 more notes."
    assert "reading stopped here" in problems("?\n" * 2000)[-1]
