"""A class plays in teams, on the teacher's screen."""

import pytest

from games.protocol.panels import Lobby
from games.protocol.requests import Refusal
from tests.support.memoria import MemoriaParty

TEAMS = ["Foxes", "Owls", "Bears", "Whales", "Tigers", "Frogs"]


def a_class(teams=6):
    party = MemoriaParty(["Ms Okafor"], start=False, preselect=True, preset="class")
    party.command("Ms Okafor", "class_teams", value=str(teams))
    return party


def enter(party, answer):
    """What the teacher presses. Gives the team that it was for."""
    team = party.frame("Foxes").you
    party.answer("Foxes", answer)
    return team


def at_the_first_vote(party):
    party.start()
    enter(party, "ready")
    enter(party, party.options("Foxes")[:2])
    return party


@pytest.mark.parametrize("teams", [2, 6, 8])
def test_it_fits_a_lesson_and_the_lobby_says_how_long(teams):
    party = a_class(teams)
    assert len(party.table.seats) == teams and 15 <= party.frame("Foxes").panel(Lobby).minutes <= 45


def test_the_teams_can_be_made_again_and_a_bad_count_is_refused():
    party = a_class(8)
    party.command("Foxes", "class_teams", value="3")
    assert list(party.scores()) == TEAMS[:3]
    with pytest.raises(Refusal, match="2 to 8"):
        party.command("Foxes", "class_teams", value="30")


def test_the_teacher_enters_each_raised_card_then_the_speakers_and_can_undo_a_wrong_one():
    party = at_the_first_vote(a_class())
    enter(party, "done")
    assert [enter(party, "bluff") for _ in range(2)] == ["Owls", "Bears"]
    party.command("Foxes", "take_back")
    assert [enter(party, "memory") for _ in range(4)] == TEAMS[2:]
    assert enter(party, "bluff") == "Foxes"
    assert party.scores() == dict.fromkeys(TEAMS, 0) | {"Foxes": 8, "Owls": 2}
    party.command("Foxes", "undo")
    assert set(party.scores().values()) == {0}


def test_a_whole_lesson_needs_no_handover_and_stores_no_story():
    party, asked = a_class().start(), set()
    while party.table.status == "playing":
        prompt = party.frame("Foxes").prompt
        asked.add(prompt.id)
        enter(party, [prompt.options[0].id] if prompt.kind == "choices" else prompt.options[0].id)
    assert asked == {"ready", "cards", "tell", "vote", "commit"}
    assert party.table.album.told == party.table.album.stories == () and party.frame("Foxes").prompt is None
    assert [finisher.name for finisher in party.table.album.games[0].finishers if finisher.name not in TEAMS] == []


def test_a_team_may_draw_another_picture_once():
    party = a_class(2).start()
    while "redraw" not in party.options("Foxes"):
        first = party.options("Foxes")[0]
        enter(party, [first] if party.frame("Foxes").prompt.kind == "choices" else first)
    before = party.table.match.telling.used
    enter(party, "redraw")
    assert party.table.match.telling.used != before and party.options("Foxes") == ["done", "skip"]
