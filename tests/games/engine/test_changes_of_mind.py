"""A setting, an undo or a consent that comes late leaves nothing wrong behind."""

import pytest

from tests.support.amnesia import AmnesiaParty
from tests.support.memoria import MemoriaParty
from tests.support.party import Party


def test_one_games_preset_leaves_nothing_in_the_other_game():
    party = Party("amnesia", preset="children")
    party.command("Ana", "set", key="game", value="memoria")
    party.command("Ana", "set", key="preset", value="children")
    assert party.table.settings["deck"] == "snatches" and party.asked() == {"Ana": "start"}


def test_somebody_who_is_let_back_in_after_an_undo_past_their_arrival_waits_for_the_next_round():
    party = AmnesiaParty(3).hear_the_phrases()
    party.arrive("Dee", key="d")
    party.finish_the_round()
    party.command("Ana", "kick", seat="Dee")
    party.command("Ana", "undo")
    party.command("Ana", "readmit", seat="Dee")
    party.arrive("Dee", key="d")
    assert party.frame("Ana").seats[-1].waiting


@pytest.mark.parametrize("order", [("keep_story", "private_photos"), ("private_photos", "keep_story")])
def test_a_photo_stays_out_of_the_album_if_its_owner_says_so_after_the_reveal(order):
    party = MemoriaParty(3, start=False, cards="1")
    party.command("Bo", "add_photo", value="abc")
    party.start()
    party.prepare().vote()
    for command in order:
        party.command("Ana" if command == "keep_story" else "Bo", command)
    assert [(picture.label, picture.asset) for picture in party.table.album.stories[0].pictures] == [("Bo #1", None)]


def test_somebody_who_joins_under_an_empty_seats_name_is_told_that_the_host_can_give_it_back():
    party = AmnesiaParty(3)
    party.drop("Bo")
    party.arrive("Bo")
    assert "give you your seat back" in party.frame("Bo 2").notice
    party.command("Ana", "keep_seat")
    assert "next round" in party.frame("Bo 2").notice
