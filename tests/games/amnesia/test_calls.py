"""Spoken play: the calls are made aloud, and the verifier enters them."""

import pytest

from games.amnesia.panels import OpenCard
from games.engine import events
from games.protocol.requests import Answer, Refusal
from tests.support.amnesia import AmnesiaParty


def at_a_turn(people=4, **settings):
    """Ana speaks, and Bo verifies."""
    return AmnesiaParty(people, mode="spoken", **settings).hear_the_phrases()


def test_a_round_for_four_takes_16_presses_and_during_a_turn_only_the_verifier_has_a_move():
    party, presses = AmnesiaParty(4, mode="spoken"), 0
    while party.table.match.round == 1:
        frames = {seat.name: party.frame(seat.name) for seat in party.table.seats}
        name = next(name for name, frame in frames.items() if frame.my_move or (frame.prompt and frame.prompt.auto))
        prompt = frames[name].prompt
        if "recall" in party.asked().values():
            party.command(party.verifier, "all_pass")
            assert [name for name in frames if party.frame(name).my_move] == [party.verifier]
            presses += 1
        else:
            party.answer(name, prompt.options[0].id)
            presses += prompt.auto is None
    assert presses <= 16 and set(party.scores().values()) == {1}


def test_talk_has_no_clock_unless_the_host_sets_one():
    party = at_a_turn()
    party.wait(3000)
    assert party.asked() == {"Ana": "recall"} and not any(seat.idle for seat in party.table.seats)
    assert at_a_turn(timers="normal").frame("Ana").prompt.seconds == 40


@pytest.mark.parametrize("order", ["verifier first", "maker first"])
def test_a_call_entered_by_its_maker_and_by_the_verifier_counts_once(order):
    party = at_a_turn()
    own = party.frame("Chidi").prompt
    entries = [
        lambda: party.command("Bo", "call", seat="Chidi", value="challenge"),
        lambda: party.apply(events.Sent(party.id("Chidi"), Answer(own.token, "challenge"))),
    ]
    first, second = entries if order == "verifier first" else reversed(entries)
    first()
    try:
        second()
    except Refusal as refusal:
        assert order == "verifier first" and refusal.code in ("stale", "too_late", "moved_on")
    party.command("Bo", "all_pass")
    party.answer("Bo", "changed")
    assert party.scores() == {"Ana": -1, "Bo": 0, "Chidi": 1, "Dee": 0}


def test_the_verifier_enters_a_steal_out_of_turn_and_judges_it():
    party = at_a_turn()
    party.command("Bo", "call", value="steal Dee")
    party.answer("Bo", "changed")
    party.answer("Bo", "exact")
    assert party.scores() == {"Ana": -1, "Bo": 0, "Chidi": 0, "Dee": 2}


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("Chidi", {"seat": "Dee", "value": "steal"}, "Only the verifier"),
        ("Bo", {"seat": "Bo", "value": "steal"}, "Bo can't make that call"),
        ("Bo", {"seat": "Ana", "value": "challenge"}, "Ana can't make that call"),
        ("Bo", {"seat": "Dee", "value": "dance"}, "Dee can't make that call"),
        ("Bo", {"seat": "Zed", "value": "steal"}, "Nobody here is called 'Zed'"),
        ("Bo", {"value": "steal"}, 'needs "seat"'),
    ],
)
def test_a_bad_call_is_refused(name, arguments, cause):
    with pytest.raises(Refusal, match=cause):
        at_a_turn().command(name, "call", **arguments)


def test_typed_play_has_no_such_commands():
    party = AmnesiaParty(4).hear_the_phrases()
    assert not {"all_pass", "call"} & set(party.offered("Bo"))


@pytest.mark.parametrize("after_the_verdict", [False, True])
def test_the_verifier_undoes_a_wrong_tap_without_being_the_host(after_the_verdict):
    party = at_a_turn()
    party.command("Bo", "call", seat="Chidi", value="challenge")
    party.command("Bo", "all_pass")
    if after_the_verdict:
        party.answer("Bo", "exact")
        assert party.scores()["Chidi"] == -2
    party.command("Bo", "take_back")
    party.command("Bo", "call", seat="Dee", value="challenge")
    party.command("Bo", "all_pass") if "all_pass" in party.offered("Bo") else None
    party.answer("Bo", "changed")
    assert party.scores() == {"Ana": -1, "Bo": 0, "Chidi": 0, "Dee": 1}


def test_nobody_is_handed_a_card_on_which_they_have_called():
    party = at_a_turn()
    party.answer("Chidi", "challenge")
    party.command("Bo", "leave")
    assert party.verifier == "Dee"

    party = at_a_turn(3)
    party.answer("Chidi", "challenge")
    party.command("Bo", "leave")
    assert party.verifier is None and party.frame("Chidi").panel(OpenCard)


def test_somebody_who_cannot_read_speaks_and_never_verifies():
    party = AmnesiaParty(3, mode="spoken")
    party.command("Ana", "cannot_read", seat="Bo")
    party.hear_the_phrases()
    turns = []
    for _ in range(3):
        turns.append((party.speaker, party.verifier))
        party.turn(exact=True)
        party.go_on()
    assert turns == [("Ana", "Chidi"), ("Bo", "Chidi"), ("Chidi", "Ana")]
    assert party.frame("Bo").read_aloud and not party.frame("Ana").read_aloud


def test_a_verifier_who_undoes_a_verdict_is_asked_until_there_is_another_and_can_be_skipped():
    party = at_a_turn()
    party.turn(exact=True)
    party.command("Bo", "take_back")
    assert party.asked() == {"Bo": "judge"}
    party.answer("Bo", "changed")
    assert party.asked() == {"Bo": "ready"}
    party.command("Ana", "skip")
    assert party.scores()["Ana"] == 2
