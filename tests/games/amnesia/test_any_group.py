"""Two people or two teams aloud, the server as verifier, overruling, and putting mistakes right."""

import pytest

from games.amnesia.panels import OpenCard, Phrase
from games.engine import staging
from games.protocol.requests import Refusal
from tests.games.amnesia.test_long_shot import at_the_repeat
from tests.support.amnesia import SLIP, AmnesiaParty
from tests.support.party import Party


def test_two_people_aloud_read_from_the_screen_and_judge_together_once_the_card_is_turned():
    party = AmnesiaParty(2, mode="spoken")
    party.answer_all("roll")
    assert party.frame("Ana").panel(Phrase) and party.frame("Bo").panel(Phrase)
    card = party.hear_the_phrases().hand.text
    party.answer("Bo", "steal")
    assert card not in party.wire("Ana") + party.wire("Bo")
    party.answer("Bo", "done")
    assert party.asked() == {"Ana": "judge", "Bo": "judge"} and party.frame("Ana").panel(OpenCard).text == card
    party.answer("Ana", "changed")
    party.answer("Bo", "exact")
    assert party.scores() == {"Ana": -1, "Bo": 2}


def test_with_two_teams_aloud_one_of_the_other_team_verifies_and_the_rest_declare():
    party = AmnesiaParty(6, mode="spoken", teams="2").hear_the_phrases()
    party.repeat(exact=False)
    assert party.asked() == {"Dee": "judge", "Bo": "declare", "Fay": "declare"}
    assert party.hand.text not in party.wire("Bo")
    party.answer("Fay", "challenge")
    party.answer("Dee", "changed")
    assert (party.scores()["Ana"], party.scores()["Bo"]) == (-1, 1)


def test_the_host_may_have_the_server_verify_so_that_both_others_declare():
    party = AmnesiaParty(verifier="server").hear_the_phrases()
    assert party.turn(False, Chidi="challenge") == {"Ana": -1, "Chidi": 1}
    assert [call.seat for call in party.verdict.calls] == ["Bo", "Chidi"]


@pytest.mark.parametrize(("judged", "overruled"), [("exact", True), ("changed", False)])
def test_an_overruled_finding_is_announced(judged, overruled):
    party = AmnesiaParty().hear_the_phrases()
    party.repeat(exact=False)
    party.answer("Bo", judged)
    party.answer("Chidi", "pass")
    assert party.verdict.overruled == (("Bo overruled the server: the repeat counts as exact.",) if overruled else ())


def test_with_two_pawns_the_other_player_may_forgive_a_slip_at_no_cost_but_not_spoil_a_bluff():
    party = AmnesiaParty(2).hear_the_phrases()
    party.turn(False, Bo="challenge")
    assert "forgive" not in party.offered("Ana")
    party.command("Bo", "forgive")
    assert party.scores() == {"Ana": 1, "Bo": 0} and "Bo overruled" in party.verdict.overruled[0]
    party.go_on()
    party.turn(exact=False)
    with pytest.raises(Refusal, match="no mistake"):
        party.command("Ana", "forgive")


@pytest.mark.parametrize(("right", "thief"), [(True, 5), (False, -2)])
def test_giving_up_on_a_long_shot_does_not_block_a_steal(right, thief):
    party = at_the_repeat()
    card = party.hand.text
    party.answer("Ana", "")
    party.answer("Chidi", "steal")
    party.answer("Chidi", card if right else SLIP)
    party.answer("Bo", party.frame("Bo").prompt.default)
    assert {move.seat: move.by for move in party.verdict.moves} == {"Ana": -1, "Chidi": thief}


def test_only_the_first_reading_says_not_to_take_notes():
    party = AmnesiaParty()
    party.answer_all("roll")
    assert "no_notes" in party.wire("Bo")
    for name in party.asked():
        party.answer(name, "done")
    assert "no_notes" not in party.wire("Bo")


def test_the_host_undoes_a_speakers_lapse_and_the_turn_is_struck_out_since_its_card_has_been_seen():
    party = AmnesiaParty().hear_the_phrases()
    party.wait(60)
    assert party.scores()["Ana"] == -1
    party.command("Ana", "undo")
    assert party.scores()["Ana"] == 0 and party.asked() == {"Bo": "recall"}


def test_the_host_undoes_a_pass_that_the_clock_made():
    party = AmnesiaParty(4).hear_the_phrases()
    party.repeat(exact=False)
    party.wait(20)
    party.command("Ana", "undo")
    assert party.asked()["Chidi"] == "declare" and party.news()[-1] == "Ana undid the last timeout."


def test_undoing_a_thiefs_lapse_takes_the_steal_back():
    party = AmnesiaParty().hear_the_phrases()
    party.repeat(exact=True)
    party.answer("Chidi", "steal")
    party.wait(70)
    party.command("Ana", "undo")
    party.answer("Bo", "exact")
    assert party.scores() == {"Ana": 1, "Bo": 0, "Chidi": 0}


def test_a_verdict_of_the_servers_can_be_undone_and_judged_together():
    party = AmnesiaParty(2).hear_the_phrases()
    party.turn(exact=False)
    party.command("Ana", "undo")
    party.answer("Bo", "exact")
    assert party.scores()["Ana"] == 1


def test_a_third_player_cannot_forgive_away_somebody_elses_steal():
    party = AmnesiaParty(verifier="server").hear_the_phrases()
    party.turn(False, steal_right=True, Bo="steal")
    assert "forgive" not in party.offered("Chidi")


def test_there_is_no_going_back_to_before_a_card_was_turned_for_the_table_to_judge():
    party = AmnesiaParty(2, mode="spoken").hear_the_phrases()
    party.repeat(exact=False)
    party.command("Ana", "skip")
    assert party.frame("Ana").panel(OpenCard) and "undo" not in party.offered("Ana")


def test_a_verifier_cannot_speak_through_a_new_name():
    with pytest.raises(Refusal, match="until the verdict"):
        AmnesiaParty().hear_the_phrases().command("Bo", "rename", text="It is a bluff")


def test_a_team_shares_an_emblem_and_a_step_of_the_podium():
    party = Party("amnesia", 4, teams="2").start()
    party.table.match.pawns[1].space = 3
    party.command("Ana", "end")
    steps = staging.stage_of(party.frame("Ana")).podium.steps
    assert [[(each.name, each.emblem) for each in step] for step in steps] == [
        [("Bo", 1), ("Dee", 1)],
        [("Ana", 0), ("Chidi", 0)],
    ]
