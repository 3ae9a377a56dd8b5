import pytest

from decks.library.catalog import Catalog
from decks.model import Deck
from tests.support.memoria import MemoriaParty
from tests.support.party import CATALOG, NAMES, Party


def with_cards(count):
    deck = Deck("few", "memoria", pictures=CATALOG.decks["snatches"].pictures[:count])
    return {"catalog": Catalog([deck]), "deck": "few"}


@pytest.mark.parametrize("cards", [1, 6, 8])
def test_round_1_lays_the_same_cards_out_for_all(cards):
    party = MemoriaParty(cards=str(cards))
    assert len(set(party.pictures("Ana"))) == cards and party.pictures("Ana") == party.pictures("Dee")


def test_own_hands_are_private_until_their_owner_speaks():
    party = MemoriaParty(mode="spoken", hands="own")
    hands = {name: party.pictures(name) for name in NAMES[:4]}
    assert len({card for hand in hands.values() for card in hand}) == 24
    assert not any(card in party.wire("Bo") for card in hands["Ana"])
    party.prepare()
    assert party.pictures("Bo") == hands["Ana"]


def test_the_same_picture_for_all_is_one_for_each_lap():
    party, laps = MemoriaParty(2, same_picture="yes"), []
    for _ in range(2):
        party.play_stories(2)
        assert party.pictures("Ana") == party.pictures("Bo")
        laps += party.pictures("Ana")
    assert len(set(laps)) == 2


@pytest.mark.parametrize(("side", "faces"), [("white", {"white"}), ("blue", {"blue"}), ("mixed", {"white", "blue"})])
def test_the_faces(side, faces):
    assert {snatch.side for snatch in MemoriaParty(side=side, cards="8").table.match.shared} == faces


def test_the_childrens_preset_is_three_cards_and_no_clock():
    party = MemoriaParty(preset="children")
    assert len(party.pictures("Ana")) == 3 and party.frame("Ana").prompt.seconds is None


@pytest.mark.parametrize(("thinking", "seconds"), [("short", 45), ("long", 180), ("off", None)])
def test_the_thinking_time(thinking, seconds):
    assert MemoriaParty(mode="spoken", thinking=thinking).frame("Ana").prompt.seconds == seconds


def test_a_deck_that_runs_out_is_refilled_and_no_picture_is_out_twice():
    party = MemoriaParty(side="white", **with_cards(6))
    for _ in range(2):
        party.play_stories(4)
        assert len({card for name in NAMES[:4] for card in party.pictures(name)}) == 4


def test_a_deck_too_small_is_said_to_be_so():
    assert "too small: 5 cards, and this table needs 6" in Party("memoria", **with_cards(5)).frame("Ana").headline
