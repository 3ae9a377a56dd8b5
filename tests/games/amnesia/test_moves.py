"""The table of moves, the bonuses and the board. Ana speaks, Bo verifies, and Chidi and Dee declare."""

import pytest

from games.amnesia.panels import Board
from games.protocol.panels import Ending
from games.protocol.requests import Refusal
from tests.support.amnesia import SLIP, AmnesiaParty

MEMORY, CHOICE, BLUFF, STEAL = 2, 4, 5, 7
CHALLENGE, STEAL_IT, BOTH = {"Chidi": "challenge"}, {"Dee": "steal"}, {"Chidi": "challenge", "Dee": "steal"}


def at_the_first_turn(people=4, **settings):
    return AmnesiaParty(people, **settings).hear_the_phrases()


@pytest.mark.parametrize("mode", ["typed", "spoken"])
@pytest.mark.parametrize(
    ("exact", "calls", "steal_right", "moves"),
    [
        (True, {}, False, {"Ana": 1}),
        (True, CHALLENGE, False, {"Ana": 1, "Chidi": -2}),
        (True, BOTH, False, {"Ana": 1, "Chidi": 0, "Dee": -2}),
        (False, {}, False, {"Ana": 2}),
        (False, CHALLENGE, False, {"Ana": -1, "Chidi": 1}),
        (False, BOTH, True, {"Ana": -1, "Chidi": 0, "Dee": 2}),
        (False, BOTH, False, {"Ana": 2, "Chidi": 0, "Dee": -2}),
        (False, STEAL_IT, True, {"Ana": -1, "Dee": 2}),
    ],
)
def test_each_row_of_the_table(mode, exact, calls, steal_right, moves):
    party = at_the_first_turn(mode=mode)
    assert party.turn(exact, steal_right, **calls) == moves
    assert party.scores() == dict.fromkeys(("Ana", "Bo", "Chidi", "Dee"), 0) | moves
    assert party.verdict.exact is exact


def test_a_steal_against_an_exact_repeat_fails_even_as_an_echo():
    assert at_the_first_turn(mode="spoken").turn(True, steal_right=True, Dee="steal") == {"Ana": 1, "Dee": -2}


@pytest.mark.parametrize(
    ("exact", "calls", "moves"),
    [
        (True, CHALLENGE, {"Ana": 2, "Chidi": -2}),
        (False, {}, {"Ana": 3}),
        (False, CHALLENGE, {"Ana": -1, "Chidi": 2}),
        (False, BOTH, {"Ana": -1, "Chidi": 0, "Dee": 3}),
    ],
)
def test_in_mixed_play_a_hard_phrase_adds_one_to_gains_and_nothing_to_losses(exact, calls, moves):
    party = AmnesiaParty(4, level="mixed")
    party.answer_all("roll")
    party.answer("Ana", "2")
    assert party.hear_the_phrases().turn(exact, steal_right=True, **calls) == moves


@pytest.mark.parametrize("level", ["2", "mixed"])
def test_level_2_for_all_and_an_easy_phrase_in_mixed_play_use_the_plain_values(level):
    assert at_the_first_turn(level=level).turn(exact=False) == {"Ana": 2}


@pytest.mark.parametrize(
    ("on", "exact", "calls", "steal_right", "moves"),
    [
        ({"Ana": MEMORY}, True, {}, False, {"Ana": 3}),
        ({"Ana": MEMORY}, False, {}, False, {"Ana": 2}),
        ({"Ana": BLUFF}, False, {}, False, {"Ana": 4}),
        ({"Ana": BLUFF}, False, STEAL_IT, False, {"Ana": 4, "Dee": -2}),
        ({"Ana": BLUFF}, False, CHALLENGE, False, {"Ana": -1, "Chidi": 1}),
        ({"Ana": BLUFF}, True, {}, False, {"Ana": 1}),
        ({"Dee": STEAL}, False, STEAL_IT, True, {"Ana": -1, "Dee": 4}),
        ({"Dee": STEAL}, False, STEAL_IT, False, {"Ana": 2, "Dee": -2}),
        ({"Chidi": STEAL}, False, CHALLENGE, False, {"Ana": -1, "Chidi": 1}),
        ({"Ana": MEMORY - 1}, True, {}, False, {"Ana": 1}),
    ],
)
def test_a_bonus_adds_two_by_the_space_stood_on_before_the_verdict(on, exact, calls, steal_right, moves):
    assert at_the_first_turn(on=on).turn(exact, steal_right, **calls) == moves


def test_each_move_is_explained():
    party = at_the_first_turn(on={"Ana": BLUFF})
    party.turn(exact=False)
    (move,) = party.verdict.moves
    assert (move.why, move.before, move.after) == ("+2 for the bluff, +2 for standing on BLUFF", 5, 9)


@pytest.mark.parametrize(("mode", "nothing"), [("typed", ""), ("spoken", "give_up")])
def test_a_speaker_who_gives_up_goes_back_one_and_nobody_declares(mode, nothing):
    party = at_the_first_turn(mode=mode)
    party.answer("Ana", nothing)
    assert party.scores()["Ana"] == -1 and party.verdict.calls == ()


def test_a_typed_steal_equal_to_the_repeat_is_sent_back_at_no_cost():
    party = at_the_first_turn(3)
    card = party.hand.text
    party.repeat(exact=False)
    party.answer("Chidi", "steal")
    with pytest.raises(Refusal, match="you lose nothing"):
        party.answer("Chidi", SLIP.upper() + "!")
    party.answer("Chidi", card)
    party.answer_all("judge", "judge_steal")
    assert party.verdict is not None


def test_the_column_below_start_ends_at_minus_four():
    party = at_the_first_turn(on={"Chidi": -3})
    assert party.turn(True, Chidi="challenge")["Chidi"] == -1
    assert party.scores()["Chidi"] == -4 and "lowest" in party.verdict.moves[1].why


def test_the_board_has_its_printed_spaces():
    named = {at: space for at, space in enumerate(AmnesiaParty().frame("Ana").panel(Board).spaces) if space != "plain"}
    assert named == {
        0: "start",
        2: "memory",
        3: "long_shot",
        4: "choice",
        5: "bluff",
        7: "steal",
        9: "long_shot",
        10: "bluff",
        12: "centre",
    }


@pytest.mark.parametrize(
    ("length", "space", "winners"),
    [("full", 11, ("Ana",)), ("full", 8, ()), ("short", 6, ("Ana",)), ("short", 7, ("Ana",)), ("short", 4, ())],
)
def test_reaching_or_passing_the_centre_wins_at_once(length, space, winners):
    party = at_the_first_turn(length=length, on={"Ana": space})
    party.turn(exact=False)
    frame = party.frame("Bo")
    assert (frame.status, frame.winners) == ("over" if winners else "playing", winners)


def test_the_awards_come_from_what_happened_and_the_honest_are_booed():
    party = at_the_first_turn(3, on={"Chidi": 10})
    card = party.hand.text
    party.turn(exact=False)
    party.go_on()
    party.place(Ana=0)
    party.turn(False, Ana="challenge")
    party.go_on()
    party.place(Chidi=11)
    party.turn(exact=True)
    ending = party.frame("Ana").panel(Ending)
    assert {award.title: award.seats for award in ending.awards} == {
        "Best liar": ("Ana",),
        "Lie detector": ("Ana",),
        "Elephant": ("Chidi",),
        "Goldfish": ("Bo",),
        "Boo!": ("Chidi",),
    }
    assert ending.replay == (f"The card: {card}", f"Ana said: {SLIP}")
