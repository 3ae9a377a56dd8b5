"""Rounds, votes and scores."""

import pytest

from games.engine import events
from games.memoria.panels import OwnCards, Story, VotesCast
from games.protocol.panels import Ending
from games.protocol.requests import Answer, Refusal
from tests.support.memoria import MemoriaParty
from tests.support.party import GRACE

MODES = pytest.mark.parametrize("mode", ["typed", "spoken"])


@MODES
@pytest.mark.parametrize(("truth", "other"), [("memory", "bluff"), ("bluff", "memory")])
def test_the_printed_example(mode, truth, other):
    party = MemoriaParty(mode=mode).prepare(truth, pictures=4)
    assert party.vote(Bo=other, Chidi=truth, Dee=other) == {"Ana": 8, "Chidi": 4}
    assert party.scores() == {"Ana": 8, "Bo": 0, "Chidi": 4, "Dee": 0}
    assert party.verdict.moves[0].why == "+8 for 2 wrong voters x 4 pictures"


@MODES
def test_the_way_back_is_one_picture_no_questions_and_three_a_head(mode):
    party = MemoriaParty(mode=mode)
    party.play_stories(4)
    assert len(party.pictures("Ana")) == 1
    party.prepare("bluff")
    assert "question" not in party.asked().values()
    assert party.vote(Dee="bluff") == {"Ana": 6, "Dee": 3}


@MODES
def test_three_laps_from_the_oldest_and_the_highest_total_wins(mode):
    party = MemoriaParty(3, mode=mode)
    party.command("Ana", "end")
    party.command("Ana", "lobby")
    party.command("Ana", "set", key="first", value="Bo")
    party.start().prepare().vote(Ana="bluff")
    assert party.play_stories(8) == ["Chidi", "Ana", *["Bo", "Chidi", "Ana"] * 2]
    assert party.scores() == {"Bo": 15, "Chidi": 14, "Ana": 13}
    assert party.frame("Ana").winners == ("Bo",)


def tied(mode):
    """Ana and Bo are level ahead of Chidi when round 2 ends."""
    party = MemoriaParty(3, mode=mode)
    party.table.match.scores[party.id("Chidi")] = -1
    party.play_stories(9)
    return party


@MODES
def test_in_a_tie_break_everyone_votes_and_only_the_tied_tell_and_score(mode):
    party = tied(mode)
    assert party.prepare().vote(Bo="bluff") == {"Ana": 3}
    assert party.play_stories(1) == ["Bo"]
    assert party.frame("Bo").winners == ("Ana",)


def test_players_who_are_still_level_share_the_win():
    party = tied("typed")
    assert party.play_stories(2) == ["Ana", "Bo"]
    assert party.frame("Chidi").panel(Ending).headline == "Ana and Bo share the win!"


def test_aloud_a_listener_only_votes_and_the_speaker_turns_the_votes_one_by_one():
    party = MemoriaParty(3, mode="spoken").prepare()
    assert party.asked() == {"Bo": "vote", "Chidi": "vote"} and party.frame("Bo").prompt.seconds is None
    party.answer("Chidi", "bluff")
    assert [(vote.voted, vote.vote) for vote in party.frame("Ana").panel(VotesCast).votes] == [
        (False, None),
        (True, None),
    ]
    party.answer("Bo", "memory")
    assert [vote.vote for vote in party.frame("Ana").panel(VotesCast).votes] == ["memory", None]
    assert party.asked() == {"Ana": "ready"}
    party.answer("Ana", "ready")
    assert [vote.vote for vote in party.frame("Ana").panel(VotesCast).votes] == ["memory", "bluff"]
    assert party.verdict is None


def test_typed_stories_are_written_at_once_and_unseen():
    party = MemoriaParty()
    assert set(party.asked().values()) == {"commit"} and len(party.asked()) == 4
    before = party.wire("Ana")
    party.tell("Bo", "bluff", pictures=3)
    assert party.wire("Ana") == before and party.frame("Bo").panel(OwnCards).committed == "bluff"


def test_typed_questions_are_written_at_once_and_shown_in_seat_order():
    party = MemoriaParty(3).prepare()
    party.answer("Chidi", "When?")
    party.answer("Ana", "In May")
    assert "When?" not in party.wire("Bo")
    party.answer("Bo", "Where?")
    party.answer("Ana", "At home")
    exchanges = [(each.seat, each.question, each.answer) for each in party.frame("Bo").panel(Story).questions]
    assert exchanges == [("Bo", "Where?", "At home"), ("Chidi", "When?", "In May")]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda ids: [], "Nothing is chosen"),
        (lambda ids: [ids[0], ids[0]], "twice"),
        (lambda ids: [ids[0], "giraffe"], "'giraffe' is not one of the choices"),
        (lambda ids: ids[0], "must be a list"),
    ],
)
def test_a_bad_choice_of_pictures_is_refused(answer, cause):
    party = MemoriaParty()
    party.answer("Ana", "bluff")
    with pytest.raises(Refusal, match=cause):
        party.answer("Ana", answer(party.options("Ana")))


@MODES
def test_a_second_vote_and_a_vote_on_your_own_story_are_refused(mode):
    party = MemoriaParty(mode=mode).prepare()
    party.say_nothing("question", "answer")
    token = party.frame("Bo").prompt.token
    party.answer("Bo", "bluff")
    with pytest.raises(Refusal, match="already answered"):
        party.apply(events.Sent(party.id("Bo"), Answer(token, "memory")))
    with pytest.raises(Refusal, match=r"not yours|not your move"):
        party.apply(events.Sent(party.id("Ana"), Answer(party.frame("Dee").prompt.token, "memory")))


def test_a_story_may_have_4000_characters():
    party = MemoriaParty()
    party.answer("Ana", "bluff")
    party.answer("Ana", party.options("Ana"))
    with pytest.raises(Refusal, match="at most 4,000 characters; this one has 4,001"):
        party.answer("Ana", "x" * 4001)
    party.answer("Ana", "x" * 4000)


def test_the_spoken_clocks_are_90_and_45_seconds_and_thinking_ends_when_all_are_ready():
    party = MemoriaParty(2, mode="spoken")
    assert party.frame("Bo").prompt.seconds == 90
    party.answer_all("ready")
    assert party.asked() == {"Ana": "commit"}
    party.play_stories(2)
    assert party.frame("Ana").prompt.seconds == 45


def test_the_clock_never_picks_for_a_speaker_and_a_missing_vote_scores_for_nobody():
    party = MemoriaParty(3)
    party.tell("Bo", "bluff", pictures=2)
    party.wait(240 + 30)
    assert party.frame("Ana").panel(Story).speaker == "Bo"
    party.say_nothing("question")
    party.answer("Ana", "memory")
    party.wait(51)
    assert party.scores() == {"Ana": 0, "Bo": 2, "Chidi": 0}


def test_a_half_written_story_gets_a_grace_and_is_then_told():
    party = MemoriaParty(2)
    party.answer("Ana", "bluff")
    party.answer("Ana", party.options("Ana"))
    party.command("Ana", "draft", token=party.frame("Ana").prompt.token, text="It began")
    party.wait(241)
    assert (party.frame("Ana").prompt.draft, party.frame("Ana").prompt.seconds) == ("It began", 29)
    party.wait(30)
    assert party.frame("Bo").panel(Story).text == "It began"


@MODES
def test_a_speaker_may_always_skip_and_may_redraw_once_in_round_2(mode):
    party = MemoriaParty(2, mode=mode)
    party.answer_all("ready")
    assert party.options("Ana")[:3] == ["memory", "bluff", "skip"]
    party.answer("Ana", "skip")
    assert party.play_stories(1) == ["Bo"]
    first = party.pictures("Ana")
    party.answer("Ana", "redraw")
    assert party.pictures("Ana") != first
    party.play_stories(2)
    assert party.options("Ana")[:3] == ["memory", "bluff", "skip"]


@MODES
@pytest.mark.parametrize("how", ["drop", "leave"])
def test_the_game_moves_on_without_the_last_voter(mode, how):
    party = MemoriaParty(3, mode=mode, timers="off").prepare()
    party.say_nothing("question", "answer")
    party.answer("Bo", "bluff")
    party.drop("Chidi") if how == "drop" else party.command("Chidi", "leave")
    party.wait(GRACE)
    party.say_nothing("ready")
    assert [(move.seat, move.by) for move in party.verdict.moves] == [("Ana", 1)]


@MODES
def test_a_story_whose_speaker_leaves_scores_nothing(mode):
    party = MemoriaParty(3, mode=mode).prepare()
    party.command("Ana", "leave")
    assert party.scores() == {"Bo": 0, "Chidi": 0}
    assert party.play_stories(1) == ["Bo"]


def test_bots_vote_and_never_tell():
    party, speakers = MemoriaParty(1, bots=2, timers="off"), set()
    while party.table.status == "playing":
        party.prepare().wait(2)
        speakers.add(party.verdict.speaker)
        assert len(party.verdict.votes) == 2
        party.answer_all("ready")
    assert speakers == {"Ana"}
