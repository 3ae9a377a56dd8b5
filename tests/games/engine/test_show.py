"""What a TV is shown, what the host can hide from it, the audience, and the vote for the best of the night."""

import pytest

from games.engine import album, events, staging
from games.protocol.blocks import Poll, Slide, Votes
from games.protocol.panels import Audience, Ending, NewRound
from games.protocol.requests import Answer, Refusal
from tests.support.amnesia import SLIP, AmnesiaParty
from tests.support.english import on_the_wire
from tests.support.memoria import MemoriaParty
from tests.support.party import Party
from words.language import ENGLISH


def blocks(frame, kind):
    return [block for block in staging.stage_of(frame).blocks if isinstance(block, kind)]


def guess(party, name, value):
    party.apply(events.Sent(party.id(name), Answer(party.frame(name).guess.token, value)))


def awards(party):
    return {award.title: (award.seats, award.why) for award in party.frame("Ana").panel(Ending).awards}


def favourites(party, name):
    return [(option.hint, option.id) for option in party.frame(name).control("favourite").prompt.options]


def test_a_game_opens_with_its_title_and_lesson_and_each_later_round_with_the_race():
    party = AmnesiaParty()
    assert [ENGLISH.say(slide.title) for slide in blocks(party.tv(), Slide)] == ["Amnesia", "How to play"]
    assert blocks(party._frame("Ana"), Slide) == []
    party.hear_the_phrases()
    assert blocks(party.tv(), Slide) == []
    party.turn(exact=False)
    party.finish_the_round()
    (slide,) = blocks(party.tv(), Slide)
    assert ENGLISH.say(slide.title) == "round 2"
    assert [(each.names, each.before, each.after) for each in slide.race] == [
        (("Ana",), 0, 2),
        (("Bo",), 0, 1),
        (("Chidi",), 0, 1),
    ]


def test_a_team_runs_as_one():
    party = AmnesiaParty(4, teams="2").hear_the_phrases()
    party.turn(exact=True)
    party.finish_the_round()
    assert [len(runner.names) for runner in blocks(party.tv(), Slide)[0].race] == [2, 2]


def test_the_tv_shows_who_has_finished_writing_and_a_writer_is_not_shown():
    party = MemoriaParty(3)
    party.tell("Bo")
    (cards,) = blocks(party.tv(), Votes)
    assert [(ballot.name, ballot.cast) for ballot in cards.ballots] == [("Ana", False), ("Bo", True), ("Chidi", False)]
    assert blocks(party._frame("Ana"), Votes) == []


def test_the_host_hides_a_story_with_its_questions_and_reasons_from_the_tv_until_the_next_one():
    party = MemoriaParty(3).prepare()
    party.apply(events.ShowOnScreen(None))
    party.answer("Bo", "Rude question")
    party.answer("Chidi", "")
    party.answer("Ana", "Rude answer")
    assert b"secret tale of Ana" in on_the_wire(party.tv())
    with pytest.raises(Refusal, match="Only the host"):
        party.command("Bo", "hide_story")
    party.command("Ana", "hide_story")
    party.answer("Bo", "bluff")
    party.answer("Bo", "Rude reason")
    party.answer("Chidi", "bluff")
    party.answer("Ana", "Rude ending")
    shown = on_the_wire(party.tv())
    assert party.verdict and b"Rude" not in shown and b"secret tale" not in shown
    assert "Rude ending" in party.wire("Bo")
    party.answer_all("ready")
    assert b"secret tale of Bo" in on_the_wire(party.tv())


def test_the_host_hides_a_typed_repeat_and_shows_it_again():
    party = AmnesiaParty().hear_the_phrases()
    party.apply(events.ShowOnScreen("tv"))
    party.repeat(exact=False)
    party.command("Ana", "hide_story")
    assert SLIP.encode() not in on_the_wire(party.tv())
    party.command("Ana", "show_story")
    assert SLIP.encode() in on_the_wire(party.tv())


def test_the_host_hides_a_chat_line_from_the_tv_alone():
    party = AmnesiaParty()
    party.apply(events.ShowOnScreen("tv"))
    party.say("Bo", "Something rude")
    party.say("Chidi", "Something kind")
    options = {option.hint: option.id for option in party.frame("Ana").control("hide_line").prompt.options}
    party.command("Ana", "hide_line", value=options["Something rude"])
    shown = on_the_wire(party.tv())
    assert b"rude" not in shown and b"kind" in shown and "rude" in party.wire("Chidi")


def test_how_the_audience_split_is_shown_only_at_the_reveal_and_its_best_is_named():
    party = MemoriaParty(2)
    for name in ("Fan", "Gran", "Hal"):
        party.arrive(name, watching=True)
    party.prepare("bluff")
    for name, value in (("Fan", "bluff"), ("Gran", "memory"), ("Hal", "memory")):
        guess(party, name, value)
    assert party.tv().panel(Audience) == Audience(3)
    party.vote()
    (poll,) = blocks(party.tv(), Poll)
    assert [(ENGLISH.say(share.label), share.count) for share in poll.shares] == [("Memoria", 2), ("Bluff", 1)]
    party.answer_all("ready")
    assert party.tv().panel(Audience) is None
    party.command("Ana", "end")
    assert awards(party)["Best spectator"] == (("Fan",), "1 right guess")


def test_the_best_of_the_night_is_voted_for_across_games_and_is_in_the_album_without_a_storys_words():
    party = AmnesiaParty().hear_the_phrases()
    party.arrive("Fan", watching=True)
    party.turn(exact=False)
    party.command("Ana", "end")
    assert party.frame("Ana").control("favourite") is None  # The only bluff is her own.
    party.command("Ana", "lobby", value="memoria")
    table = party.start().table
    party = MemoriaParty(start=False)
    party.table = table
    party.play_stories(2)
    party.command("Ana", "end")
    assert "Vote for the best story or bluff" in ENGLISH.say(party.tv().headline)
    bluff, _, bos_story = favourites(party, "Fan")
    assert bluff[0] == f"the bluff “{SLIP}”"
    party.command("Fan", "favourite", value=bluff[1])
    assert awards(party)["Voted best of the night"] == (("Ana",), bluff[0])
    with pytest.raises(Refusal, match="other players'"):
        party.command("Bo", "favourite", value=bos_story[1])
    for name in ("Ana", "Chidi"):
        party.command(name, "favourite", value=bos_story[1])
    with pytest.raises(Refusal, match="You have voted"):
        party.command("Fan", "favourite", value=bos_story[1])
    shown = on_the_wire(album.view(party.table.album, "TSTB", "", "", {})).decode()
    assert awards(party)["Voted best of the night"] == (("Bo",), bos_story[0])
    assert bos_story[0] in shown and "secret tale" not in shown


def test_a_bluff_that_was_undone_cannot_be_voted_for():
    party = AmnesiaParty().hear_the_phrases()
    party.turn(exact=False)
    party.command("Ana", "undo")
    party.answer("Bo", "exact")
    party.command("Ana", "end")
    assert party.frame("Bo").control("favourite") is None


def test_the_bots_of_a_practice_follow_a_change_of_language():
    memoria = MemoriaParty(1, start=False, practice=True)
    memoria.answer("Ana", "skip")
    telling = memoria.table.match.telling
    memoria.apply(events.ChangeLanguage(memoria.id("Ana"), "fr"))
    in_french = memoria.table.match.telling
    assert in_french.committed == telling.committed and in_french.story != telling.story
    assert in_french.questions != telling.questions and in_french.answers != telling.answers
    amnesia = Party("amnesia", 1, practice=True)
    for language, deck in (("fr", "classique"), ("de", "classic")):
        amnesia.apply(events.ChangeLanguage(amnesia.id("Ana"), language))
        assert amnesia.table.deck.name == deck and amnesia.asked() == {"Ana": "roll"}


def test_words_that_were_hidden_from_the_tv_do_not_come_back_on_the_podium():
    party = AmnesiaParty(3, on={"Ana": 11})
    party.apply(events.ShowOnScreen("tv"))
    party.hear_the_phrases().answer("Ana", "rude words")
    party.command("Ana", "hide_story")
    party.answer_all("declare")
    party.answer(party.verifier, "changed")
    party.command("Bo", "favourite", value=favourites(party, "Bo")[0][1])
    assert party.wire("Bo").count("rude") > 2 and "rude" not in party.wire(None)


def test_nor_does_the_story_behind_a_hidden_story():
    party = MemoriaParty(3).prepare()
    party.apply(events.ShowOnScreen("tv"))
    party.command("Ana", "hide_story")
    party.vote()
    party.answer("Bo", "ready")
    party.answer("Chidi", "ready")
    party.answer("Ana", "rude words")
    assert "rude" in party.wire("Bo") and "rude" not in party.wire(None)


def test_the_race_is_shown_again_after_an_undo_across_the_end_of_a_round():
    party = AmnesiaParty(3).hear_the_phrases()
    party.finish_the_round()
    party.command("Ana", "undo")
    party.answer(party.verifier, "changed")
    party.go_on()
    party.answer_all("long_shot")
    assert {runner.names[0]: runner.after for runner in party.tv().panel(NewRound).race} == party.scores()
