import msgspec
import pytest
from msgspec.structs import replace

from decks.model import Deck, DeckError
from tests.decks.saving import read
from words.language import ENGLISH
from words.message import msg


@pytest.mark.parametrize("text", ["Sit\nSit", "🦷\n🦷"])
def test_a_deck_without_its_notes_is_plain_json(text):
    deck = replace(read(text), notes=())
    saved = msgspec.json.encode(deck)
    assert b"notes" not in saved
    assert msgspec.json.decode(saved, type=Deck) == deck


def test_words_and_emoji_are_not_assets():
    assert read("🦷").assets == frozenset()


def test_an_error_says_its_problems_one_a_line():
    error = DeckError([msg("It is torn."), msg("So is {name}.", name="{this}")])
    assert ENGLISH.say(error.message) == str(error) == "It is torn.\nSo is {this}."
