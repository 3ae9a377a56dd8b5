"""The order of a round, and who is asked what."""

import pytest

from games.amnesia.panels import Deal, Phrase, TurnView, Verifier
from games.protocol.panels import Chat, Lobby
from games.protocol.requests import Refusal
from tests.support.amnesia import AmnesiaParty
from tests.support.party import NAMES, Party


def typed_readings(party):
    heard = []
    while phrase := party.frame("Ana").panel(Phrase):
        heard.append((phrase.seat, phrase.text))
        for name in party.asked():
            party.answer(name, "done")
    return heard


def test_the_die_picks_the_category_and_your_choice_picks_instead():
    party = AmnesiaParty(on={"Bo": 4})
    assert party.asked() == {"Ana": "roll", "Bo": "category", "Chidi": "roll"}
    categories = party.options("Bo")
    assert len(set(categories)) == 6 and "Long Shot" not in categories
    party.answer("Bo", categories[4])
    party.answer("Ana", "roll")
    ana, bo, _ = party.frame("Chidi").panel(Deal).rolls
    assert (ana.category, bo.category, bo.face) == (categories[ana.face - 1], categories[4], None)


def test_every_phrase_is_read_before_any_repeat_and_a_hard_one_twice():
    party = AmnesiaParty(level="mixed")
    party.answer_all("roll")
    party.answer("Bo", "2")
    party.answer_all("level")
    ana, bo, chidi = (hand.card for hand in party.table.match.hands)
    assert typed_readings(party) == [("Ana", ana.easy), ("Bo", bo.hard), ("Bo", bo.hard), ("Chidi", chidi.easy)]
    assert party.asked() == {"Ana": "recall"}


def test_each_players_last_level_is_preselected():
    party = AmnesiaParty(level="mixed")
    party.answer_all("roll")
    party.answer("Bo", "2")
    party.hear_the_phrases().finish_the_round()
    party.answer_all("roll", "category")
    assert [party.frame(name).prompt.default for name in NAMES[:3]] == ["1", "2", "1"]


def test_a_typed_phrase_is_gone_once_read_even_after_a_reconnect():
    party = AmnesiaParty()
    party.answer_all("roll")
    text = party.hand.text
    party.answer("Ana", "done")
    party.drop("Ana")
    party.come_back("Ana")
    assert text not in party.wire("Ana") and text in party.wire("Bo")


def test_a_typed_reading_ends_without_a_silent_player_even_with_timers_off():
    party = AmnesiaParty(timers="off")
    party.answer_all("roll")
    phrase = party.frame("Ana").panel(Phrase)
    party.wait(phrase.seconds + 1)
    assert party.frame("Ana").panel(Phrase).seat == "Ana"
    party.wait(5)
    assert party.frame("Ana").panel(Phrase).seat == "Bo"


def test_in_spoken_play_only_the_left_neighbour_is_sent_the_text():
    party = AmnesiaParty(mode="spoken")
    party.arrive("Wyn", watching=True)
    party.answer_all("roll")
    assert party.asked() == {"Bo": "read"}
    assert party.frame("Bo").panel(Verifier).text == party.hand.text
    assert [name for name in ("Ana", "Chidi", "Wyn") if party.hand.text in party.wire(name)] == []


def test_opponents_declare_clockwise_with_one_challenge_and_a_steal_ends_it():
    party = AmnesiaParty(6).hear_the_phrases()
    party.repeat(exact=False)
    assert party.asked() == {"Bo": "judge", "Chidi": "declare"}
    party.answer("Chidi", "challenge")
    assert party.options("Dee") == ["pass", "steal"]
    party.answer("Dee", "pass")
    party.answer("Eli", "steal")
    assert party.asked() == {"Bo": "judge", "Eli": "steal"}


def test_nobody_can_tell_that_the_verifier_has_judged():
    party = AmnesiaParty(4).hear_the_phrases()
    party.repeat(exact=False)
    before = [party.wire(name) for name in ("Ana", "Chidi", "Dee")]
    party.answer("Bo", "changed")
    assert [party.wire(name) for name in ("Ana", "Chidi", "Dee")] == before


def test_the_verifiers_chat_is_held_until_the_verdict():
    party = AmnesiaParty().hear_the_phrases()
    party.say("Bo", "Oh dear")
    assert "Oh dear" not in party.wire("Ana") and party.frame("Bo").panel(Chat).held == ("Oh dear",)
    party.turn(exact=False)
    assert [(line.seat, line.text) for line in party.frame("Ana").panel(Chat).lines] == [("Bo", "Oh dear")]


def test_the_servers_finding_is_preselected_and_the_verifier_may_overrule_it():
    party = AmnesiaParty().hear_the_phrases()
    party.answer("Ana", party.hand.text + "x")
    assert party.frame("Bo").prompt.default == "changed"
    party.answer("Bo", "exact")
    party.answer("Chidi", "pass")
    assert party.verdict.exact and party.scores()["Ana"] == 1


def test_the_finding_stands_ten_seconds_after_the_last_declaration():
    party = AmnesiaParty().hear_the_phrases()
    party.repeat(exact=True)
    party.wait(15)
    party.answer("Chidi", "pass")
    party.wait(9.9)
    assert party.verdict is None
    party.wait(0.2)
    assert party.verdict.exact


def test_with_two_pawns_the_server_verifies_and_the_other_player_declares():
    party = AmnesiaParty(2).hear_the_phrases()
    assert party.frame("Bo").panel(TurnView).verifier is None and party.hand.text not in party.wire("Bo")
    assert party.turn(False, Bo="challenge") == {"Ana": -1, "Bo": 1}


def test_the_short_game_is_suggested_from_six_pawns():
    blurbs = [Party("amnesia", people).frame("Ana").panel(Lobby).blurb for people in (5, 6)]
    assert ["short game" in blurb for blurb in blurbs] == [False, True]


def test_the_next_starter_is_the_left_neighbour_of_the_last():
    party, starters = AmnesiaParty(), []
    for _ in range(4):
        party.place(Ana=0, Bo=0, Chidi=0)
        starters.append(party.hear_the_phrases().speaker)
        party.finish_the_round()
    assert starters == ["Ana", "Bo", "Chidi", "Ana"]


def test_running_out_of_time_is_silence_a_pass_or_a_failed_steal():
    party = AmnesiaParty(4).hear_the_phrases()
    party.wait(60)
    assert party.verdict.blank and party.scores()["Ana"] == -1
    party.wait(15)
    party.repeat(exact=False)
    party.wait(20)
    party.answer("Ana", "steal")
    party.wait(70)
    assert [(call.seat, call.call) for call in party.verdict.calls] == [("Dee", "pass"), ("Ana", "steal")]
    assert party.scores() == {"Ana": -3, "Bo": 2, "Chidi": 0, "Dee": 0}


@pytest.mark.parametrize(("timers", "seconds"), [("normal", 60), ("relaxed", 120), ("off", None)])
def test_the_three_timer_settings(timers, seconds):
    party = AmnesiaParty(timers=timers).hear_the_phrases()
    assert party.frame("Ana").prompt.seconds == seconds
    party.wait((seconds or 100_000) - 1)
    assert party.asked() == {"Ana": "recall"}


def test_a_repeat_with_no_words_in_it_is_refused():
    with pytest.raises(Refusal, match="no words"):
        AmnesiaParty().hear_the_phrases().answer("Ana", "?!")


def test_sixteen_people_share_eight_pawns():
    party = Party("amnesia", [f"P{number}" for number in range(16)], teams="8")
    with pytest.raises(Refusal, match="seats 16"):
        party.arrive("One more")
    assert [len(pawn.members) for pawn in party.start().table.match.pawns] == [2] * 8


def test_team_mates_take_turns_any_may_declare_and_the_verifiers_team_sits_out():
    party = AmnesiaParty(6, teams="3").hear_the_phrases()
    roles = [(party.speaker, party.verifier)]
    party.repeat(exact=False)
    assert party.asked() == {"Eli": "judge", "Chidi": "declare", "Fay": "declare"}
    party.answer("Fay", "challenge")
    party.answer("Eli", "changed")
    assert party.scores() == {"Ana": -1, "Dee": -1, "Bo": 0, "Eli": 0, "Chidi": 1, "Fay": 1}
    party.finish_the_round()
    party.hear_the_phrases()
    hand = next(hand for hand in party.table.match.hands if hand.pawn == 0)
    roles.append((party.table.name(hand.speaker), party.table.name(hand.verifier)))
    assert roles == [("Ana", "Eli"), ("Dee", "Bo")]
