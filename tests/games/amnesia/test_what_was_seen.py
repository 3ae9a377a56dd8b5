"""What a person has seen follows their key, and what may be seen only for a time is hidden while time stands still."""

import pytest

from games.amnesia.panels import Phrase
from games.engine import events, view
from tests.support.amnesia import AmnesiaParty
from tests.support.party import GRACE, Party
from words.message import msg


def give_keys(party, **keys):
    for name, key in keys.items():
        party.apply(events.Return(party.id(name), key))


def at_the_long_shots_reading():
    """Bo holds Ana's Long Shot, which is repeated only after the next deal has let latecomers in."""
    party = AmnesiaParty(4, on={"Ana": 1}, mode="spoken", timers="off").hear_the_phrases()
    give_keys(party, Bo="bo's key")
    party.turn(exact=False)
    party.go_on()
    party.answer("Ana", "take")
    party.finish_the_round()
    assert party.asked() == {"Bo": "read"}
    return party


def who_may_steal(party):
    party.answer_all("read", "roll", "category")
    party.turn(exact=False)
    return [call.seat for call in party.verdict.calls]


@pytest.mark.parametrize(("key", "may_steal"), [("bo's key", False), ("another key", True), (None, True)])
@pytest.mark.parametrize("how", ["leaves", "drops", "joins first and then leaves"])
def test_a_verifier_who_comes_back_as_somebody_new_cannot_steal_the_card(how, key, may_steal):
    party = at_the_long_shots_reading()
    if how == "drops":
        party.drop("Bo")
    elif how == "leaves":
        party.command("Bo", "leave")
    party.arrive("Zed", key=key)
    if how == "joins first and then leaves":
        party.command("Bo", "leave")
    party.wait(GRACE)
    assert ("Zed" in who_may_steal(party)) == may_steal


def test_it_follows_a_seat_that_is_moved_to_another_key():
    party = at_the_long_shots_reading()
    give_keys(party, Bo="bo's phone")
    party.command("Bo", "leave")
    party.arrive("Zed", key="bo's key")
    assert "Zed" not in who_may_steal(party)


def test_two_people_who_share_a_key_are_still_two_people():
    party = at_the_long_shots_reading()
    party.arrive("Zed", key="bo's key")
    assert "Zed" in who_may_steal(party)


@pytest.mark.parametrize(("key", "dealt"), [("dee's key", False), ("another key", True)])
def test_an_author_who_comes_back_as_somebody_new_is_never_dealt_their_own_phrase(key, dealt):
    holders = set()
    for seed in range(12):
        party = Party("amnesia", 4, seed=seed)
        give_keys(party, Dee="dee's key")
        for number in range(10):
            party.command("Dee", "write", text=f"Phrase {number}")
        party.start().drop("Dee")
        party.arrive("Zed", key=key)
        while "Zed" not in party.asked() or party.asked()["Zed"] != "roll":
            party.command("Ana", "skip")
        party.answer("Zed", "roll")
        holders |= {party.table.name(hand.speaker) for hand in party.table.match.hands if hand.author}
    assert ("Zed" in holders) == dealt


def test_a_phrase_that_was_read_is_not_read_again_to_the_same_key_as_a_spectator():
    party = AmnesiaParty()
    give_keys(party, Chidi="chidi's key")
    party.answer_all("roll")
    party.answer("Chidi", "done")
    party.drop("Chidi")
    party.arrive("Wyn", watching=True, key="chidi's key")
    party.arrive("Zed", watching=True)
    assert [party.hand.text in party.wire(name) for name in ("Wyn", "Zed")] == [False, True]


def pause(party):
    party.command("Ana", "pause")
    yield
    party.command("Ana", "resume")


def too_few_players(party):
    party.command("Bo", "leave")
    yield
    party.arrive("Zed")


def a_grace_that_runs_out(party):
    party.table.clock.reconnect_seconds = 1
    party.drop("Bo")
    party.wait(1)
    yield
    party.come_back("Bo")


def a_restart(party):
    party.apply(events.Restart(GRACE))
    party.come_back("Ana")
    yield
    party.come_back("Bo")


@pytest.mark.parametrize("stop", [pause, too_few_players, a_grace_that_runs_out, a_restart])
def test_whatever_stops_the_clock_hides_the_phrase_until_it_runs_again(stop):
    party = AmnesiaParty(2)
    party.answer_all("roll")
    text = party.hand.text
    for _ in stop(party):
        assert text not in party.wire("Ana") and party.asked() == {}
    assert party.frame("Ana").panel(Phrase).text == text and party.asked()["Ana"] == "read"


def test_so_does_a_disk_that_has_stopped_it():
    party = AmnesiaParty(2)
    party.answer_all("roll")
    (seen,) = view.views(party.table, [party.id("Ana")], party.catalog, stopped=msg("The disk is full.")).values()
    assert (seen.frame.panel(Phrase), seen.frame.prompt) == (None, None)
