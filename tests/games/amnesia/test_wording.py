import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.amnesia import wording
from games.protocol.panels import differences
from words.language import ENGLISH
from words.sameness import same

PHRASES = st.text("ab é7&'-,小 ", min_size=1, max_size=30).map(lambda text: " ".join(text.split()))


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("Never, ever lend a ladder!", "  never ever   LEND a ladder"),
        ("A well-known café", "a well known cafe"),
        ("Don't say “no”", 'dont say "no"'),
        ("It’s seven & a half", "it's 7 and a half"),
        ("Twenty-one geese came third", "21 geese came 3rd"),
        ("Le cœur a sept raisons", "le coeur a 7 raisons"),
        ("Ёжик съел семь яблок", "ежик съел 7 яблок"),
        ("猫吃了七条鱼。", "猫 吃了7条鱼"),
    ],
)
def test_what_does_not_count(card, said):
    assert same(card, said)
    assert all(piece.same for piece in wording.compare(card, said))


@pytest.mark.parametrize(
    ("card", "said", "difference"),
    [
        ("Lend a ladder", "Lend the ladder", '"the" for "a"'),
        ("Lend a ladder", "Lend a laddder", '"laddder" for "ladder"'),
        ("Lend a long ladder", "Lend a ladder", '"long" left out'),
        ("Lend a ladder", "Lend a ladder now", '"now" added'),
        ("Seven geese", "8 geese", '"8" for "Seven"'),
        ("Le chat dort", "Un chat dort", '"Un" for "Le"'),
        ("Это мой кот", "Это мои кот", '"мои" for "мой"'),
        ("猫吃了鱼", "狗吃了鱼", '"狗" for "猫"'),
    ],
)
def test_every_word_counts_and_the_reveal_points_at_the_change(card, said, difference):
    assert not same(card, said)
    assert ENGLISH.say(differences(wording.compare(card, said))) == difference


def test_the_order_counts():
    assert not same("salt and pepper", "pepper and salt")


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(PHRASES, PHRASES)
def test_a_comparison_keeps_both_texts_and_agrees_with_the_finding(card, said):
    pieces = wording.compare(card, said)
    assert ("".join(piece.card for piece in pieces), "".join(piece.said for piece in pieces)) == (card, said)
    assert all(piece.same for piece in pieces) == same(card, said)


@pytest.mark.parametrize("text", ["One", "Never lend a ladder to a man on your roof", "猫吃了七条鱼，然后睡着了。"])
def test_a_reading_loses_no_word(text):
    assert "".join(wording.reading(text)[0]).replace(" ", "") == text.replace(" ", "")
