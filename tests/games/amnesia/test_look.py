"""What each seat's stage says."""

import pytest

from games.engine.staging import stage_of
from games.protocol.blocks import Calls, Note, Speech
from tests.support.amnesia import AmnesiaParty
from words.language import ENGLISH


def notices(party, name):
    blocks = stage_of(party.frame(name)).blocks
    return " ".join(ENGLISH.say(block.text) for block in blocks if isinstance(block, Note) and block.kind == "notice")


def test_a_screen_calls_its_own_player_you():
    party = AmnesiaParty(3)
    party.hear_the_phrases()
    stages = [stage_of(party.frame(name)) for name in ("Ana", "Bo")]
    assert [ENGLISH.say(stage.find(Speech).title) for stage in stages] == ["Your turn", "Ana's turn"]
    assert [ENGLISH.say(stage.find(Calls).calls[0].text) for stage in stages] == [
        "Bo has the card.",
        "You have the card.",
    ]


@pytest.mark.parametrize(("space", "speaker", "listener"), [(2, "MEMORY", ""), (5, "BLUFF", ""), (7, "", "STEAL")])
def test_a_bonus_is_told_to_whoever_stands_on_it_when_it_can_change_their_answer(space, speaker, listener):
    party = AmnesiaParty(3)
    party.hear_the_phrases()
    for pawn in party.table.match.pawns:
        pawn.space = space
    assert notices(party, "Ana")[11:].partition(":")[0] == speaker and notices(party, "Chidi") == ""
    party.repeat(exact=True)
    assert notices(party, "Chidi")[11:].partition(":")[0] == listener and notices(party, "Ana") == ""


def test_the_first_typed_reading_waits_longer_than_later_ones_for_a_listener_who_has_not_rolled():
    party = AmnesiaParty(2)
    party.answer("Ana", "roll")
    party.wait(80)
    assert party.asked() == {"Bo": "roll"} and "when you are ready" in ENGLISH.say(party.frame("Bo").prompt.text)
    party.hear_the_phrases().finish_the_round()
    assert party.frame("Bo").prompt.seconds == 25
