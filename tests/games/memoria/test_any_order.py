"""Typed play: a story is settled in any order, and the table waits for no extra."""

import pytest

from games.memoria.panels import Afterword, Story
from tests.support.memoria import MemoriaParty


def test_the_words_can_come_first_and_the_card_last():
    party = MemoriaParty(2)
    party.answer("Ana", "later")
    party.answer("Ana", "later")
    party.answer("Ana", "The words came first")
    party.answer("Ana", "bluff")
    party.answer("Ana", party.pictures("Ana")[:2])
    party.tell("Bo")
    assert party.frame("Bo").panel(Story).text == "The words came first"
    assert party.vote() == {"Ana": 2}


@pytest.mark.parametrize("pictures", [0, 1])
def test_an_extra_in_a_list_is_never_taken_for_a_picture(pictures):
    party = MemoriaParty(2)
    party.answer("Ana", "bluff")
    party.answer("Ana", [*party.pictures("Ana")[:pictures], "later"])
    assert party.asked()["Ana"] == "tell" and party.table.match.telling.used == party.pictures("Ana")[:pictures]


def test_a_story_with_no_pictures_when_time_runs_out_is_told_for_the_lowest_stake():
    party = MemoriaParty(2)
    party.answer("Ana", "bluff")
    party.answer("Ana", "later")
    party.answer("Ana", "Nearly lost")
    party.wait(271)
    assert party.frame("Bo").panel(Story).text == "Nearly lost"


def test_a_vote_is_one_press_and_a_reason_holds_nobody_up():
    party = MemoriaParty(4).prepare()
    party.say_nothing("question")
    party.answer("Bo", "bluff")
    party.answer("Bo", "Too neat")
    party.answer("Chidi", "bluff")
    assert party.frame("Chidi").prompt.optional and not party.frame("Chidi").my_move
    party.answer("Dee", "memory")
    assert [vote.reason for vote in party.verdict.votes] == ["Too neat", "", ""]


def test_a_reason_that_was_begun_can_be_finished_during_the_reveal():
    party = MemoriaParty(3).prepare()
    party.say_nothing("question")
    party.answer("Bo", "bluff")
    token = party.frame("Bo").prompt.token
    party.command("Bo", "draft", token=token, text="Too n")
    party.answer("Chidi", "bluff")
    assert (party.frame("Bo").prompt.token, party.frame("Bo").prompt.draft) == (token, "Too n")
    party.answer("Bo", "Too neat")
    assert party.verdict.votes[0].reason == "Too neat"


def test_the_table_goes_on_and_the_story_behind_it_is_shown_and_kept_when_it_comes():
    party = MemoriaParty(3).prepare("bluff")
    party.vote()
    for name in ("Bo", "Chidi"):
        party.answer(name, "ready")
    assert party.frame("Chidi").panel(Story).speaker == "Bo" and party.asked()["Ana"] == "reason"
    party.answer("Ana", "It was a sheep")
    assert party.frame("Chidi").panel(Afterword) == Afterword("Ana", "It was a sheep")
    assert party.asked()["Ana"] == "question" and party.table.album.told[0].behind == "It was a sheep"


def test_the_only_voter_can_give_a_reason_first_and_it_is_secret_until_the_reveal():
    party = MemoriaParty(2).prepare()
    party.say_nothing("question")
    party.command("Bo", "reason", text="Too neat")
    assert "Too neat" not in party.wire("Ana") and "reason" not in party.offered("Bo")
    party.answer("Bo", "bluff")
    assert party.verdict.votes[0].reason == "Too neat"


def still_typing_the_story_behind(party):
    party.prepare().vote()
    speaker = party.verdict.speaker
    party.command(speaker, "draft", token=party.frame(speaker).prompt.token, text="It was a goat")
    for name in party.asked().keys() - {speaker}:
        party.answer(name, "ready")
    return speaker


def test_typing_the_story_behind_a_story_does_not_cost_the_next_vote():
    party = MemoriaParty(3)
    party.play_stories(3)
    speaker = still_typing_the_story_behind(party)
    party.wait(party.frame(speaker).prompt.seconds)
    prompt = party.frame(speaker).prompt
    assert prompt.id == "vote" and prompt.seconds >= 10


@pytest.mark.parametrize("skipped", [False, True])
def test_its_draft_is_not_lost_when_the_next_round_is_being_written(skipped):
    party = MemoriaParty(3)
    party.play_stories(2)
    speaker = still_typing_the_story_behind(party)
    party.command("Ana", "skip") if skipped else party.wait(party.frame(speaker).prompt.seconds)
    assert party.table.album.told[-1].behind == "It was a goat"
