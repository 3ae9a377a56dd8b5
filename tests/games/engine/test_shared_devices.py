"""Several seats on one device."""

from itertools import pairwise

import pytest

from games.amnesia.panels import Verifier
from games.engine import events
from games.protocol.panels import Photos
from games.protocol.requests import Answer, Refusal
from tests.support.party import GRACE, Party


def one_tablet(game, people=1, **settings):
    return Party(game, people, mode="spoken", **settings).share("Ana", "Xu", "Yan", "Zoe")


def press(party):
    """Whoever holds Ana's device gives the first answer. Gives who that was, and what they were asked."""
    frame = party.frame("Ana")
    if frame.control("all_pass") and frame.prompt.id != "handover":
        party.command("Ana", "all_pass")
        return frame.you, "all_pass"
    first = frame.prompt.options[0].id
    party.answer("Ana", [first] if frame.prompt.kind == "choices" else first)
    return frame.you, frame.prompt.id


def presses_until(party, is_there):
    made = []
    while not is_there():
        made.append(press(party))
    return made


def handovers(presses):
    return [name for name, asked in presses if asked == "handover"]


def test_adding_somebody_is_a_name():
    party = one_tablet("amnesia", 2)
    assert party.frame("Ana").sharing == ("Ana", "Xu", "Yan", "Zoe") and party.frame("Bo").sharing == ()
    assert party.frame("Ana").you == "Ana" and party.frame("Ana").prompt.id == "start"


@pytest.mark.parametrize(("name", "cause"), [("xu", "already called"), (" ", "name"), ("Bo", "already called")])
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        one_tablet("amnesia", 2).share("Ana", name)


def test_typed_play_cannot_share_a_device():
    with pytest.raises(Refusal, match="only for tables that talk"):
        Party("amnesia").share("Ana", "Xu")
    party = one_tablet("amnesia")
    party.command("Ana", "set", key="mode", value="typed")
    assert party.frame("Ana").prompt is None and "can only talk" in party.frame("Ana").headline


def test_a_round_of_amnesia_passes_it_only_to_each_verifier():
    party = one_tablet("amnesia").start()
    presses = presses_until(party, lambda: party.table.match.round == 2)
    assert handovers(presses) == ["Xu", "Yan", "Zoe", "Ana"] * 2
    assert set(party.scores().values()) == {1}


def test_a_story_passes_it_once_to_the_speaker_and_once_to_each_voter():
    party = one_tablet("memoria").start()
    presses = presses_until(party, lambda: any(party.scores().values()))
    assert handovers(presses) == ["Ana", "Xu", "Yan", "Zoe"]


def test_the_handover_names_who_is_next_and_holds_no_secret():
    party = one_tablet("amnesia").start()
    presses_until(party, lambda: party.frame("Ana").prompt.id == "handover")
    card = party.table.match.hands[0].text
    assert party.frame("Ana").prompt.text.startswith("Pass this to Xu.") and card not in party.wire("Ana")
    press(party)
    assert party.frame("Ana").panel(Verifier).text == card


def test_a_device_that_comes_back_hides_the_secret_again_and_brings_every_seat():
    party = one_tablet("amnesia", 2).start()
    party.answer("Bo", "roll")
    presses_until(party, lambda: party.frame("Ana").prompt is None)
    party.answer("Bo", party.options("Bo")[0])
    press(party)
    assert party.frame("Ana").panel(Verifier)
    party.drop("Ana")
    party.apply(events.Restart(GRACE))
    assert all(seat.away for seat in party.table.seats)
    party.apply(events.Return(party.id("Zoe"), proof="token"))
    party.come_back("Bo")
    assert not any(seat.away for seat in party.table.seats)
    assert party.frame("Ana").prompt.id == "handover" and not party.frame("Ana").panel(Verifier)


def test_a_double_tap_cannot_answer_the_next_players_handover():
    party = one_tablet("memoria").start()
    presses_until(party, lambda: party.frame("Ana").you == "Xu")
    handover = party.frame("Ana").prompt
    press(party)
    press(party)
    party.apply(events.Sent(party.id("Ana"), Answer(handover.token, "ready")))
    assert (party.frame("Ana").you, party.frame("Ana").prompt.id) == ("Yan", "handover")


def test_one_seat_moves_to_a_device_of_its_own_and_the_rest_stay():
    party = one_tablet("memoria").start()
    party.command("Ana", "pass_to", seat="Yan")
    party.apply(events.OfferLink(party.id("Ana"), "link"))
    party.apply(events.Return(party.id("Yan"), "yan's key", proof="link", spare_token="new"))
    assert party.frame("Ana").sharing == ("Ana", "Xu", "Zoe")
    assert (party.frame("Yan").you, party.frame("Yan").sharing) == ("Yan", ())
    assert party.table.seat(party.id("Yan")).own_keys == ["yan's key"]


def test_a_device_that_was_passed_to_somebody_with_no_move_offers_the_way_back():
    party = one_tablet("memoria").start()
    press(party)
    party.command("Ana", "pass_to", seat="Yan")
    assert party.frame("Ana").prompt.options[0].label == "Back to the game"
    assert [press(party) for _ in range(2)] == [("Yan", "ready"), ("Ana", "handover")]


def test_the_hosts_commands_work_whoever_holds_it_and_one_player_can_leave():
    party = one_tablet("memoria").start()
    presses_until(party, lambda: party.frame("Ana").you == "Xu")
    party.command("Ana", "pause")
    party.command("Ana", "resume")
    party.command("Ana", "leave")
    assert list(party.scores()) == ["Ana", "Yan", "Zoe"]


@pytest.mark.parametrize("game", ["amnesia", "memoria"])
def test_a_whole_game_ends_and_nobody_is_handed_it_twice_in_a_row_for_nothing(game):
    party = one_tablet(game, length="short").start()
    presses = presses_until(party, lambda: party.table.status == "over")
    assert party.frame("Ana").winners
    assert not any(first[1] == second[1] == "handover" for first, second in pairwise(presses))


def test_a_host_who_stands_in_cannot_take_the_owners_seat_onto_their_device():
    party = Party("memoria", 3, mode="spoken")
    party.command("Chidi", "add_photo", value="abc")
    party.drop("Ana")
    party.wait(GRACE + 1)
    assert party.frame("Bo").host == "Bo"
    with pytest.raises(Refusal, match="already called 'Ana'"):
        party.command("Bo", "add_seat", text="Ana")
    assert party.frame("Bo").panel(Photos) is None


def test_photos_that_are_on_their_way_stay_their_senders_when_the_device_turns():
    party = one_tablet("memoria")
    party.apply(events.ExpectPhotos(party.id("Ana"), 2))
    party.command("Ana", "set", key="first", value="Xu")
    party.start().answer("Ana", "ready")
    assert party.frame("Ana").you == "Xu"
    party.apply(events.ExpectPhotos(party.id("Ana"), 1))
    party.command("Ana", "add_photo", value="abc")
    assert [photo.label for photo in party.table.between_games["memoria"].photos] == ["Ana #1"]


def test_a_verifier_is_offered_their_moves_only_once_they_have_the_device():
    party = one_tablet("amnesia").start()
    presses_until(party, lambda: party.table.match.phase.__struct_config__.tag == "turn")
    assert party.frame("Ana").prompt.id == "handover" and "all_pass" not in party.offered("Ana")
    press(party)
    assert "all_pass" in party.offered("Ana")
