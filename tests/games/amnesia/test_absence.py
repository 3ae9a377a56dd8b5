"""Somebody drops or leaves in the middle of a turn."""

import pytest

from games.amnesia.panels import TurnView, Verifier
from tests.support.amnesia import AmnesiaParty
from tests.support.party import GRACE


def drop(party, name):
    party.drop(name)
    party.wait(GRACE)


def leave(party, name):
    party.command(name, "leave")


GOING = pytest.mark.parametrize("go", [drop, leave])


def at_the_first_turn(**settings):
    return AmnesiaParty(5, timers="off", **settings).hear_the_phrases()


def test_the_game_waits_out_the_grace_and_a_return_finds_the_same_prompt_and_card():
    party = at_the_first_turn()
    party.repeat(exact=False)
    before = party.frame("Bo")
    party.drop("Bo")
    party.wait(GRACE - 1)
    party.come_back("Bo")
    party.wait(1000)
    assert (party.frame("Bo").prompt, party.frame("Bo").panel(Verifier)) == (before.prompt, before.panel(Verifier))


@GOING
def test_a_speaker_who_has_gone_sits_the_turn_out_at_no_cost(go):
    party = at_the_first_turn()
    go(party, "Ana")
    assert party.asked() == {"Bo": "recall"} and set(party.scores().values()) == {0}


@GOING
def test_a_typed_verifiers_card_passes_to_the_server(go):
    party = at_the_first_turn()
    go(party, "Bo")
    assert party.frame("Ana").panel(TurnView).verifier is None
    assert party.turn(False, Dee="challenge") == {"Ana": -1, "Dee": 1}


@GOING
def test_a_spoken_verifiers_card_passes_to_someone_with_nothing_at_stake(go):
    party = at_the_first_turn(mode="spoken")
    party.repeat(exact=False)
    party.answer("Chidi", "challenge")
    go(party, "Bo")
    assert party.asked() == {"Dee": "judge", "Eli": "declare"}


def test_whoever_has_seen_the_card_never_plays_against_it():
    party = at_the_first_turn(mode="spoken")
    drop(party, "Bo")
    party.come_back("Bo")
    party.turn(exact=False)
    assert [call.seat for call in party.verdict.calls] == ["Dee", "Eli"]


@GOING
def test_an_opponent_who_has_gone_is_passed_over_and_a_thief_has_failed(go):
    party = at_the_first_turn()
    party.repeat(exact=False)
    party.answer("Bo", "changed")
    go(party, "Chidi")
    party.answer("Dee", "steal")
    go(party, "Dee")
    assert party.scores()["Ana"] == 2 and party.scores().get("Dee") == (-2 if go is drop else None)


def test_a_seat_that_is_away_gets_no_new_duty():
    party = AmnesiaParty(4, mode="spoken", timers="off")
    party.drop("Bo")
    party.answer("Ana", "roll")
    assert party.table.match.hands[0].verifier == party.id("Chidi")


def test_a_latecomer_leaves_the_round_untouched_and_plays_the_next():
    party = AmnesiaParty().hear_the_phrases()
    before = party.table.match
    party.arrive("Zed")
    assert party.table.match == before and "next round" in party.frame("Zed").notice
    party.finish_the_round()
    assert party.asked()["Zed"] == "roll"


def test_the_host_undoes_a_verdict_and_the_verifier_judges_again():
    party = AmnesiaParty(mode="spoken", on={"Ana": 11}).hear_the_phrases()
    party.turn(True, Chidi="challenge")
    assert party.frame("Ana").winners == ("Ana",)
    party.command("Ana", "undo")
    assert party.scores() == {"Ana": 11, "Bo": 0, "Chidi": 0} and party.asked() == {"Bo": "judge"}
    party.answer("Bo", "changed")
    assert party.scores() == {"Ana": 10, "Bo": 0, "Chidi": 1} and party.frame("Ana").winners == ()


def test_latecomers_play_on_when_all_who_could_judge_a_spoken_card_have_gone():
    party = AmnesiaParty(2, mode="spoken").hear_the_phrases()
    party.repeat(exact=True)
    party.answer_all("declare")
    assert set(party.asked().values()) == {"judge"}
    for name in ("Yan", "Zed"):
        party.arrive(name)
    for name in ("Ana", "Bo"):
        party.drop(name)
    party.wait(GRACE)
    assert party.asked() == {"Yan": "roll", "Zed": "roll"}
