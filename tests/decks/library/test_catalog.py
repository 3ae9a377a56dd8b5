import pytest

from decks.library.catalog import Catalog
from decks.model import Deck, DeckError, PhraseCard, Picture, PictureCard
from words.message import msg


def picture_deck(name: str, *labels: str) -> Deck:
    return Deck(name, "memoria", pictures=tuple(PictureCard(Picture(each), Picture(each)) for each in labels))


HOME = Deck("home", "amnesia", (PhraseCard("Pets", "Sit"), PhraseCard(None, "Stay")))
WORK = Deck("work", "amnesia", (PhraseCard("Desk", "SIT"), PhraseCard(None, "Type")))
CATALOG = Catalog(
    [HOME, WORK, picture_deck("zoo", "cat", "owl"), picture_deck("farm", "Cat", "pig")],
    {"torn": DeckError(msg("Line 2: it is torn."))},
)


def test_names_are_listed_by_game():
    assert CATALOG.names("amnesia") == ["home", "work"]


def test_one_name_gives_the_deck_itself():
    assert CATALOG.choose("amnesia", "home, home") is HOME


def test_several_phrase_decks_merge_without_repeats():
    assert CATALOG.choose("amnesia", "home,work").phrases == (
        PhraseCard("Pets", "Sit"),
        PhraseCard("home", "Stay"),
        PhraseCard("work", "Type"),
    )


def test_several_picture_decks_merge_without_repeats():
    assert [card.white.label for card in CATALOG.choose("memoria", "zoo,farm").pictures] == [
        "cat",
        "owl",
        "pig",
    ]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [("nope", "Choose from: home, work"), ("home,zoo", "another game"), ("torn", "Line 2: it is torn")],
)
def test_a_bad_choice_says_why(choice, cause):
    with pytest.raises(DeckError, match=cause):
        CATALOG.choose("amnesia", choice)


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("en", "en", ["2,500 kg", "2,5 kg"]),
        ("fr", "fr", ["2,500 kg", "2500 kg"]),
        ("fr", "en", ["2,500 kg", "2500 kg", "2,5 kg"]),
        (None, "en", ["2,500 kg", "2500 kg", "2,5 kg"]),
    ],
)
def test_a_merge_reads_numbers_in_the_language_that_the_decks_share(first, second, kept):
    one = Deck("one", "amnesia", (PhraseCard(None, "2,500 kg"),), language=first)
    two = Deck("two", "amnesia", (PhraseCard(None, "2500 kg"), PhraseCard(None, "2,5 kg")), language=second)
    assert [card.easy for card in Catalog([one, two]).choose("amnesia", "one,two").phrases] == kept
