import pytest

from decks.model import Picture
from tests.decks.saving import phrases, read, reading


@pytest.mark.parametrize("mark", ["- ", "* ", "• ", "•\t", "1. ", "2) ", "1.\t", "  - ", "- [x] ", "– "])
def test_list_marks_are_dropped(mark):
    assert phrases(f"{mark}Feed the cat\n{mark}Walk the dog") == ["Feed the cat", "Walk the dog"]


@pytest.mark.parametrize(
    "line",
    [
        "3 geese came to tea",
        "1.5 pints is plenty",
        "-5 degrees and he wore shorts",
        "#1 fan of soup",
        "[sighs] fine [leaves]",
        "[ ] is an empty box",
        "Easy, tiger",
        "Yes, we have no bananas",
        '"Never again"',
        "{braces} are for teeth",
    ],
)
def test_a_phrase_that_only_looks_like_markup_is_kept_whole(line):
    assert phrases(f"{line}\nWell, it was a try") == [line, "Well, it was a try"]


@pytest.mark.parametrize("heading", ["# Easy", "### Easy ###", "[Easy]", "## **Easy**"])
def test_headings_start_a_category(heading):
    assert list(read(f"{heading}\nFeed the cat\n---\n").categories) == ["Easy"]


def test_an_underlined_line_is_a_heading():
    assert list(read("Pets\n====\nFeed the cat").categories) == ["Pets"]


def test_a_list_of_emoji_is_a_picture_deck_without_being_told():
    deck = read("🐶 Rex\n🦷\n🇫🇷France\n👩‍🚀 - our Ana")
    assert deck.game == "memoria"
    assert all(card.white == card.blue for card in deck.pictures)
    assert [card.white for card in deck.pictures] == [
        Picture("Rex", "🐶"),
        Picture("tooth", "🦷"),
        Picture("France", "🇫🇷"),
        Picture("our Ana", "👩‍🚀"),
    ]


def test_phrases_that_start_with_emoji_stay_phrases():
    assert read("🎉 Nobody told me it was fancy dress").game == "amnesia"


@pytest.mark.parametrize(("first_line", "game"), [("game: memoria", None), ('game = "memoria"', None), ("", "memoria")])
def test_words_are_pictures_when_told(first_line, game):
    deck = read(f"{first_line}\nAnchor\nUncle Bob\nRex 🐶", game=game)
    assert [card.white for card in deck.pictures] == [
        Picture("Anchor", "⚓"),
        Picture("Uncle Bob"),
        Picture("Rex", "🐶"),
    ]


def test_a_list_of_words_is_offered_as_pictures():
    [choice] = [choice for choice in reading("anchor\nbanana").choices if choice.name == "game"]
    assert (choice.answer, list(choice.answers)) == ("amnesia", ["amnesia", "memoria"])
