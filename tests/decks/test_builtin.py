import pytest

from decks.art import has_art
from decks.library.library import BUILT_IN, builtin
from decks.model import KINDS, LONG_SHOT, DeckError


def words(phrase: str) -> int:
    return len(phrase.split())


@pytest.mark.parametrize(
    ("name", "each", "easy", "hard", "long_shots"),
    [("classic", 40, range(7, 12), range(12, 18), 40), ("kids", 20, range(5, 9), range(8, 12), 15)],
)
def test_phrase_decks_have_their_counts_and_lengths(name, each, easy, hard, long_shots):
    categories = dict(builtin(name).categories)
    assert len(categories.pop(LONG_SHOT)) == long_shots
    assert [len(cards) for cards in categories.values()] == [each] * 6
    cards = [card for cards in categories.values() for card in cards]
    assert [card for card in cards if words(card.easy) not in easy or words(card.hard) not in hard] == []


def test_classic_long_shots_are_long():
    assert all(18 <= words(card.easy) <= 25 for card in builtin("classic").categories[LONG_SHOT])


def test_snatches_has_160_different_pictures_with_art():
    cards = builtin("snatches").pictures
    faces = [face for card in cards for face in (card.white, card.blue)]
    assert len(cards) == 80
    assert len({face.emoji for face in faces}) == len({face.label for face in faces}) == 160
    assert [face for face in faces if not (face.emoji and has_art(face.emoji))] == []


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_decks_are_clean_and_read_once(name):
    assert builtin(name).notes == ()
    assert builtin(name) is builtin(name)


def test_every_kind_has_a_built_in_deck():
    assert {builtin(name).game for name in BUILT_IN} == set(KINDS)


def test_an_unknown_name_is_refused():
    with pytest.raises(DeckError, match="no built-in deck"):
        builtin("../classic")
