"""A spectator's guess belongs to its question."""

import pytest

from games.engine import events
from games.protocol.panels import GuessTally
from games.protocol.requests import Answer
from tests.support.amnesia import AmnesiaParty
from tests.support.memoria import MemoriaParty


def guess(party, answer):
    party.arrive("Wyn", watching=True)
    party.apply(events.Sent(party.id("Wyn"), Answer(party.frame("Wyn").guess.token, answer)))


def tally(party):
    return party.frame("Wyn").panel(GuessTally)


@pytest.mark.parametrize(("answer", "right"), [("memory", 1), ("bluff", 0)])
def test_a_guess_counts_once_at_its_own_reveal(answer, right):
    party = MemoriaParty().prepare()
    guess(party, answer)
    party.play_stories(2)
    assert tally(party) == GuessTally(right, 1, None)


def test_a_guess_on_a_story_that_is_dropped_does_not_count_on_the_next():
    party = MemoriaParty().prepare()
    guess(party, "memory")
    party.command("Ana", "leave")
    assert party.frame("Wyn").guess is not None
    assert party.play_stories(1) == ["Bo"] and tally(party) == GuessTally(0, 0, None)


def test_nobody_guesses_at_a_card_that_has_been_turned_over():
    party = AmnesiaParty().hear_the_phrases()
    party.arrive("Wyn", watching=True)
    party.turn(exact=True)
    party.command("Ana", "undo")
    assert party.frame("Wyn").guess is None


def test_a_speaker_who_comes_back_to_watch_does_not_guess_at_their_own_story():
    party = MemoriaParty().prepare()
    party.apply(events.Return(party.id("Ana"), "ana's key"))
    party.drop("Ana")
    party.arrive("Wyn", watching=True, key="ana's key")
    assert party.frame("Wyn").guess is None


def test_a_guess_is_counted_again_when_its_verdict_is_changed():
    party = AmnesiaParty(2).hear_the_phrases()
    party.repeat(False)
    guess(party, "exact")
    party.answer("Bo", "challenge")
    assert (tally(party).right, tally(party).made) == (0, 1)
    party.command("Bo", "forgive")
    assert (tally(party).right, tally(party).made) == (1, 1)


def test_an_undo_does_not_let_one_story_count_twice():
    party = MemoriaParty(3).prepare()
    guess(party, "memory")
    party.vote()
    party.command("Ana", "undo")
    assert tally(party).made == 0 and party.frame("Wyn").guess is None
