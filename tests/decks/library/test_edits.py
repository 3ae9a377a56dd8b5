import pytest

from decks.library import edits
from decks.library.uploads import FORMAT, Upload
from decks.model import LONG_SHOT, Deck, DeckError, PhraseCard, Picture, PictureCard
from tests.decks.saving import read


def upload_of(deck):
    return edits.add_cards(Upload(FORMAT, "ours", deck.game, "SHA256:ana"), deck)


def photos(*labels_and_assets):
    faces = [Picture(label, asset=asset) for label, asset in labels_and_assets]
    return Deck("", "memoria", pictures=tuple(PictureCard(face, face) for face in faces))


def phrases(*cards):
    return Deck("", "amnesia", tuple(PhraseCard(*card) for card in cards))


def wording(upload):
    return {number: card.easy for number, card in upload.phrases.items()}


DOGS = upload_of(phrases(("Dogs", "Sit"), ("Dogs", "Stay"), (None, "Heel")))
FAMILY = upload_of(photos(("Gran", "a"), ("Rex", "b")))
THINGS = upload_of(read("anchor", game="memoria"))


@pytest.mark.parametrize("text", ["1984. What a year", "> 9000 emails", "__init__", "[Sighs loudly]", "- a, b | c"])
def test_a_card_is_added_last_and_as_it_was_typed(text):
    assert edits.add_card(DOGS, text).phrases == DOGS.phrases | {4: PhraseCard(None, text)}


def test_a_word_gets_its_emoji():
    assert edits.add_card(THINGS, "banana").pictures[2].white == Picture("banana", "🍌")


@pytest.mark.parametrize(
    ("upload", "text", "cause"),
    [
        (DOGS, "", "missing"),
        (DOGS, "?!", "no letters"),
        (DOGS, "x" * 301, "Shorten it"),
        (DOGS, "SIT!", "already"),
        (THINGS, "Anchor", "already"),
        (FAMILY, "anchor", "deck of photos"),
    ],
)
def test_what_cannot_be_added(upload, text, cause):
    with pytest.raises(DeckError, match=cause):
        edits.add_card(upload, text)


def test_added_cards_pass_over_those_that_the_deck_has():
    assert list(wording(edits.add_cards(DOGS, read("SIT\nBeg"))).values()) == ["Sit", "Stay", "Heel", "Beg"]
    more = edits.add_cards(FAMILY, photos(("Granny", "a"), ("Rex", "c")))
    assert [card.white.asset for card in more.deck.pictures] == ["a", "b", "c"]


@pytest.mark.parametrize(("upload", "other"), [(DOGS, THINGS), (THINGS, FAMILY), (FAMILY, THINGS)])
def test_cards_of_another_kind_can_replace_a_decks_but_not_join_them(upload, other):
    with pytest.raises(DeckError, match="another kind of card"):
        edits.add_cards(upload, other.deck)
    assert edits.replace_cards(upload, other.deck).deck == other.deck


def test_a_deck_keeps_its_language_as_cards_are_added():
    french = upload_of(read("language: fr\nAssis"))
    assert edits.add_cards(french, read("language: en\nSit")).language == "fr"


@pytest.mark.parametrize(
    ("limit", "upload", "new"), [("MAX_CARDS", DOGS, read("Beg")), ("MAX_PHOTOS", FAMILY, photos(("Jo", "c")))]
)
def test_a_deck_cannot_grow_past_its_limit(monkeypatch, limit, upload, new):
    monkeypatch.setattr(edits, limit, upload.deck.size)
    with pytest.raises(DeckError, match="A deck can have"):
        edits.add_cards(upload, new)


def test_a_changed_card_keeps_its_place_and_cannot_become_another():
    assert wording(edits.change_card(DOGS, 2, "easy", "Stay", "STAY!")) == {1: "Sit", 2: "STAY!", 3: "Heel"}
    with pytest.raises(DeckError, match="already"):
        edits.change_card(DOGS, 2, "easy", "Stay", "sit")


@pytest.mark.parametrize(("typed", "category"), [("dogs", "Dogs"), ("Cats", "Cats"), ("long shots", LONG_SHOT)])
def test_a_category_is_spelt_one_way_however_a_card_gets_there(typed, category):
    assert edits.change_card(DOGS, 3, "category", "", typed).phrases[3].category == category
    assert edits.add_card(DOGS, "Beg", typed).phrases[4].category == category
    assert edits.add_cards(DOGS, read(f"category,easy\n{typed},Beg\nDogs,Fetch")).phrases[4].category == category


def test_the_only_card_of_a_category_can_respell_it():
    upload = upload_of(phrases(("dogs", "Sit")))
    assert edits.change_card(upload, 1, "category", "dogs", "Dogs").phrases[1].category == "Dogs"


def test_a_photo_can_be_relabelled_even_if_the_deck_has_it_twice():
    twice = upload_of(photos(("Gran", "a"), ("Jo", "a")))
    assert edits.change_card(twice, 2, "label", "Jo", "Josie").pictures[2].blue == Picture("Josie", asset="a")
    with pytest.raises(DeckError, match="needs a label"):
        edits.change_card(twice, 2, "label", "Jo", " ")


def test_a_phrase_becomes_level_two_of_the_card_above_and_then_the_levels_swap():
    joined = edits.change_level(edits.change_card(DOGS, 2, "reference", "", "Bo"), 2)
    assert joined.phrases == {1: PhraseCard("Dogs", "Sit", "Stay", "Bo"), 3: DOGS.phrases[3]}
    assert edits.change_level(joined, 1).phrases[1] == PhraseCard("Dogs", "Stay", "Sit", "Bo")
    for number, upload in ((1, DOGS), (3, joined)):
        with pytest.raises(DeckError, match="needs an easy one"):
            edits.change_level(upload, number)


def test_a_deleted_cards_number_is_not_used_again_and_it_is_put_back_in_its_place():
    changed = edits.add_card(edits.delete_card(DOGS, 3), "Beg")
    assert wording(changed) == {1: "Sit", 2: "Stay", 4: "Beg"}
    assert edits.put_card(changed, 3, DOGS.phrases[3]).numbers == [1, 2, 3, 4]


def test_a_card_that_has_been_typed_again_is_not_put_back_too():
    with pytest.raises(DeckError, match="already"):
        edits.put_card(edits.add_card(edits.delete_card(DOGS, 3), "Heel"), 3, DOGS.phrases[3])


def test_two_editors_may_change_different_fields_of_one_card():
    first = edits.change_card(DOGS, 1, "easy", "Sit", "Sit down")
    assert edits.change_card(first, 1, "reference", "", "Bo").phrases[1] == PhraseCard("Dogs", "Sit down", None, "Bo")


def test_the_second_editor_of_one_field_is_shown_the_change_before_overwriting_it():
    first = edits.change_card(DOGS, 1, "easy", "Sit", "Sit down")
    assert edits.change_card(first, 1, "easy", "Sit", "Sit down") == first
    with pytest.raises(edits.ChangedMeanwhile, match="'Sit down'") as raised:
        edits.change_card(first, 1, "easy", "Sit", "Sit up")
    assert wording(edits.change_card(first, 1, "easy", raised.value.text, "Sit up"))[1] == "Sit up"


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [(edits.change_card, ("easy", "Sit", "Beg")), (edits.change_level, ()), (edits.delete_card, ())],
)
def test_a_card_that_another_editor_has_deleted_is_said_to_be_gone(edit, arguments):
    with pytest.raises(DeckError, match="deleted in another window"):
        edit(edits.delete_card(DOGS, 1), 1, *arguments)
