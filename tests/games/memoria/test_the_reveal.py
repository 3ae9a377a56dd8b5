"""The story behind it, stepping back, objections, undo, lengths and keeping a story."""

import pytest

from games.engine import events
from games.memoria.panels import Objection, Story
from games.protocol.panels import Lobby
from games.protocol.requests import Refusal
from tests.support.memoria import MemoriaParty
from tests.support.party import Party


def test_typed_the_speaker_gives_the_false_detail_after_the_reveal_and_the_table_gets_time_to_read_it():
    party = MemoriaParty(3).prepare("bluff")
    party.vote()
    assert party.frame("Ana").prompt.text == "Which detail was false?"
    party.answer("Bo", "ready")
    assert party.frame("Bo").headline == "Ana may tell the story behind it."
    party.answer("Ana", "It was a sheep")
    assert party.verdict.reason == "It was a sheep" and party.asked() == dict.fromkeys(("Ana", "Bo", "Chidi"), "ready")
    assert party.frame("Bo").prompt.auto


def test_aloud_the_table_waits_for_the_speaker_however_quickly_the_rest_go_on():
    party = MemoriaParty(3, mode="spoken", timers="off").prepare("bluff")
    party.vote()
    party.answer("Bo", "ready")
    assert party.asked() == {"Ana": "ready"} and "which detail was false" in party.frame("Ana").prompt.text


def test_a_program_plays_the_same_game_as_a_person():
    def prompts_until_the_next_story(party):
        party.prepare().vote()
        at_the_reveal = party.asked()
        party.answer("Ana", "It was in May")
        return at_the_reveal, party.verdict.reason, party.asked()

    expected = {"Ana": "reason", "Bo": "ready"}, "It was in May", {"Ana": "ready", "Bo": "ready"}
    assert prompts_until_the_next_story(MemoriaParty(2).use("json", "Ana", "Bo")) == expected
    assert prompts_until_the_next_story(MemoriaParty(2)) == expected


def test_typed_answers_appear_as_they_are_given():
    party = MemoriaParty(3).prepare()
    party.answer("Bo", "Where?")
    party.answer("Chidi", "When?")
    party.answer("Ana", "At home")
    assert [(each.question, each.answer) for each in party.frame("Chidi").panel(Story).questions] == [
        ("Where?", "At home")
    ]


def test_a_speaker_steps_back_to_the_pictures_and_the_card_and_keeps_what_they_wrote():
    party = MemoriaParty()
    party.tell("Bo", "bluff", pictures=3)
    for asked in ("tell", "cards", "commit"):
        party.command("Bo", "back")
        assert party.asked()["Bo"] == asked
    party.answer("Bo", "memory")
    party.answer("Bo", party.options("Bo")[:1])
    assert party.frame("Bo").prompt.draft == "The secret tale of Bo"


@pytest.mark.parametrize("mode", ["typed", "spoken"])
def test_nobody_steps_back_once_the_story_has_been_heard(mode):
    with pytest.raises(Refusal, match="step back only"):
        MemoriaParty(mode=mode).prepare().command("Ana", "back")


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize(("ruling", "stake"), [("uphold", 3), ("reject", 4)])
def test_a_claimed_picture_can_be_objected_to(revealed, ruling, stake):
    party = MemoriaParty()
    party.command("Ana", "host", seat="Dee")
    party.prepare("bluff", pictures=4)
    picture = party.pictures("Bo")[0]
    if revealed:
        party.vote(Chidi="bluff")
    party.command("Bo", "object", value=picture)
    assert party.frame("Ana").panel(Objection).seat == "Bo"
    assert ["uphold" in party.offered(name) for name in ("Ana", "Bo", "Chidi", "Dee")] == [True, False, False, True]
    party.wait(250 if revealed else 0)
    party.command("Ana", ruling)
    if not revealed:
        party.vote(Chidi="bluff")
    assert party.scores() == {"Ana": 2 * stake, "Bo": 0, "Chidi": stake, "Dee": 0}


def test_a_picture_that_was_not_claimed_cannot_be_objected_to():
    party = MemoriaParty().prepare(pictures=1)
    with pytest.raises(Refusal, match="did not choose"):
        party.command("Bo", "object", value=party.pictures("Bo")[-1])


@pytest.mark.parametrize("mode", ["typed", "spoken"])
def test_the_host_undoes_a_verdict_and_the_card_and_the_votes_go_down_again(mode):
    party = MemoriaParty(3, mode=mode).prepare("bluff", pictures=2)
    party.vote()
    party.command("Ana", "undo")
    assert set(party.scores().values()) == {0} and party.asked() == {"Ana": "commit", "Bo": "vote", "Chidi": "vote"}
    party.answer("Ana", "memory")
    assert party.vote() == {"Ana": 0, "Bo": 2, "Chidi": 2}


@pytest.mark.parametrize("mode", ["typed", "spoken"])
def test_the_host_undoes_a_speakers_lapse(mode):
    party = MemoriaParty(3, mode=mode)
    party.answer_all("ready")
    for name in ("Bo", "Chidi") if mode == "typed" else ():
        party.tell(name)
    party.command("Ana", "skip")
    assert party.asked().get("Ana") != "commit"
    party.command("Ana", "undo")
    assert party.asked() == {"Ana": "commit"} and party.play_stories(3) == ["Ana", "Bo", "Chidi"]


@pytest.mark.parametrize(("length", "laps"), [("quick", 1), ("short", 2), ("full", 3)])
def test_sixteen_each_tell_equally_often_in_each_length(length, laps):
    names = [f"P{number}" for number in range(16)]
    party = MemoriaParty(names, length=length, mode="spoken")
    party.table.match.scores[1] = 1
    assert party.play_stories(16 * laps) == names * laps and party.frame("P1").winners == ("P0",)


@pytest.mark.parametrize("mode", ["typed", "spoken"])
def test_a_persons_lobby_preselects_the_longest_game_that_fits_forty_minutes(mode):
    lobbies = [Party("memoria", people, preselect=True, mode=mode) for people in (4, 6, 8)]
    assert [party.table.settings["length"] for party in lobbies] == ["full", "short", "quick"]
    assert all(20 <= party.frame("Bo").panel(Lobby).minutes <= 40 for party in lobbies)


def test_a_table_opened_by_command_keeps_the_full_length_and_the_hosts_choice_is_never_overridden():
    by_command, chosen = Party("memoria", 8, mode="spoken"), Party("memoria", 2, preselect=True)
    assert by_command.table.settings["length"] == "full" and by_command.frame("Bo").panel(Lobby).minutes > 60
    chosen.command("Ana", "set", key="length", value="full")
    for number in range(8):
        chosen.arrive(f"P{number}")
    assert chosen.table.settings["length"] == "full"


def test_whoever_has_finished_writing_is_told_who_has_not():
    party = MemoriaParty(5)
    party.tell("Ana")
    assert party.frame("Ana").headline == "Waiting for 4 players to write a story."
    party.tell("Eli")
    assert party.frame("Ana").headline == "Waiting for Bo, Chidi and Dee to write a story."


def test_an_objection_that_is_still_open_holds_the_reveal_and_one_that_was_upheld_outlasts_an_undo():
    party = MemoriaParty(3).prepare(pictures=2)
    party.command("Bo", "object", value=party.pictures("Bo")[0])
    party.vote()
    party.wait(200)
    party.command("Ana", "uphold")
    party.command("Ana", "undo")
    party.answer("Ana", "memory")
    assert party.vote() == {"Ana": 0, "Bo": 1, "Chidi": 1}


def test_undoing_one_speakers_lapse_does_not_let_another_change_a_story_that_has_been_read():
    party = MemoriaParty(2)
    party.tell("Ana")
    party.command("Ana", "skip")
    party.command("Ana", "undo")
    assert "back" not in party.offered("Ana")


def test_a_speaker_who_gave_their_seat_up_can_come_back_and_take_their_story_out():
    party = MemoriaParty(3)
    party.apply(events.Return(party.id("Ana"), "ana's key"))
    party.prepare().vote()
    party.command("Ana", "keep_story")
    party.command("Ana", "leave")
    party.arrive("Anna", key="ana's key")
    party.command("Anna", "withdraw_story")
    assert party.table.album.stories == ()


def test_a_picture_that_was_struck_out_is_not_in_the_album():
    party = Party("memoria", 3, mode="spoken", cards="2").start()
    party.answer_all("ready")
    party.answer("Ana", "memory")
    party.answer("Ana", (pictures := party.options("Ana")))
    party.answer_all("tell")
    party.command("Bo", "object", value=pictures[0])
    party.command("Ana", "uphold")
    party.answer_all("vote")
    party.answer("Ana", "all")
    party.command("Ana", "keep_story")
    assert len(party.table.album.stories[0].pictures) == 1


def test_a_speaker_who_becomes_idle_over_a_question_does_not_stop_the_table():
    party = Party("memoria", 3, cards="1").start()
    for name in ("Ana", "Bo", "Chidi"):
        party.answer(name, "memory")
        party.answer(name, party.options(name)) if party.asked()[name] == "cards" else None
        party.answer(name, "Once.")
    for name in ("Bo", "Chidi"):
        party.answer(name, "Why?")
    party.wait(101)
    assert party.table.seats[0].idle and party.asked() == {"Bo": "vote", "Chidi": "vote"}
