import pytest

from games.amnesia.panels import Phrase
from tests.support.amnesia import AmnesiaParty


def landed(**settings):
    """Ana has just landed on LONG SHOT."""
    party = AmnesiaParty(on={"Ana": 1}, **settings).hear_the_phrases()
    party.turn(exact=False)
    party.go_on()
    return party


def at_the_repeat(**on):
    party = landed()
    party.answer("Ana", "take")
    party.finish_the_round()
    party.answer_all("read", "roll")
    party.place(**on)
    return party


def test_it_is_read_twice_then_the_next_round_is_dealt_then_it_is_repeated_then_the_readings_begin():
    party = landed()
    assert party.asked() == {"Ana": "long_shot"}
    party.answer("Ana", "take")
    assert party.asked() == {"Bo": "recall"}
    party.finish_the_round()
    for time in (1, 2):
        phrase = party.frame("Chidi").panel(Phrase)
        assert (phrase.seat, phrase.long_shot, phrase.time) == ("Ana", True, time)
        assert len(phrase.text.split()) >= 18
        for name in party.asked():
            party.answer(name, "done")
    assert set(party.asked().values()) == {"roll"}
    party.answer_all("roll")
    assert party.asked() == {"Ana": "recall_long_shot"}
    party.turn(exact=True)
    party.go_on()
    assert party.frame("Ana").panel(Phrase).seat == "Bo"


def test_there_is_no_challenge():
    party = at_the_repeat()
    party.repeat(exact=False)
    assert party.options("Chidi") == ["pass", "steal"]


@pytest.mark.parametrize(
    ("on", "exact", "call", "steal_right", "moves"),
    [
        ({}, True, "pass", False, {"Ana": 4}),
        ({}, False, "pass", False, {"Ana": -1}),
        ({}, False, "steal", True, {"Ana": -1, "Chidi": 5}),
        ({}, False, "steal", False, {"Ana": -1, "Chidi": -2}),
        ({}, True, "steal", False, {"Ana": 4, "Chidi": -2}),
        ({"Ana": 2}, True, "pass", False, {"Ana": 6}),
        ({"Ana": 5}, False, "pass", False, {"Ana": -1}),
        ({"Chidi": 7}, False, "steal", True, {"Ana": -1, "Chidi": 7}),
    ],
)
def test_its_moves_and_bonuses(on, exact, call, steal_right, moves):
    assert at_the_repeat(**on).turn(exact, steal_right, Chidi=call) == moves


@pytest.mark.parametrize(("choice", "next_asked"), [("take", {"Chidi": "recall"}), ("decline", {"Bo": "long_shot"})])
def test_the_offers_stop_once_one_is_taken(choice, next_asked):
    party = landed()
    party.answer("Ana", choice)
    party.place(Bo=1)
    party.turn(exact=False)
    party.go_on()
    assert party.asked() == next_asked


def test_arriving_backwards_counts_and_of_two_the_first_to_accept_has_it():
    party = AmnesiaParty(on={"Ana": 4, "Chidi": 2}).hear_the_phrases()
    party.turn(False, Chidi="challenge")
    party.go_on()
    assert party.asked() == {"Ana": "long_shot", "Chidi": "long_shot"}
    party.answer("Chidi", "take")
    assert party.asked() == {"Bo": "recall"}


def test_a_pawn_that_did_not_move_is_offered_nothing():
    party = AmnesiaParty(4, on={"Chidi": 3}).hear_the_phrases()
    party.turn(False, Chidi="challenge", Dee="steal")
    party.go_on()
    assert party.asked() == {"Bo": "recall"}


def test_a_landing_made_in_a_long_shot_belongs_to_the_new_round():
    party = at_the_repeat(Ana=5)
    party.turn(exact=True)
    party.go_on()
    party.answer("Ana", "take")
    assert not party.frame("Bo").panel(Phrase).long_shot
    party.hear_the_phrases().finish_the_round()
    assert party.frame("Bo").panel(Phrase).long_shot
