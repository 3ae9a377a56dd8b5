"""The lobby, the practice, and a host who looks away."""

import pytest

from games.engine.registry import GAMES, fixed_settings
from games.protocol.panels import Lobby
from tests.support.amnesia import AmnesiaParty
from tests.support.party import CATALOG, Party


@pytest.mark.parametrize("game", GAMES)
def test_talking_or_typing_comes_first_and_every_setting_and_value_explains_itself(game):
    settings = Party(game).frame("Ana").panel(Lobby).settings
    assert [each.key for each in settings if each.main] == ["mode", "game", "deck", "preset"]
    assert [each.key for each in settings[:4]] == ["mode", "game", "deck", "preset"]
    assert all(each.about and each.meaning for each in settings)
    assert all(option.hint for each in fixed_settings(GAMES[game]).values() for option in each.options)


def test_only_the_host_sees_three_cards_and_none_is_a_whole_phrase():
    party = Party("amnesia")
    samples = [sample.label for sample in party.frame("Ana").panel(Lobby).samples]
    assert len(samples) == 3 and party.frame("Bo").panel(Lobby).samples == ()
    assert not any(card.easy in sample for card in CATALOG.decks["classic"].phrases for sample in samples)


def test_the_timers_follow_the_mode_until_the_host_sets_them():
    party = Party("amnesia")
    for mode, timers in (("spoken", "thinking"), ("typed", "normal")):
        party.command("Ana", "set", key="mode", value=mode)
        assert party.table.settings["timers"] == timers
    party.command("Ana", "set", key="timers", value="normal")
    party.command("Ana", "set", key="mode", value="spoken")
    assert party.table.settings["timers"] == "normal"


@pytest.mark.parametrize("game", GAMES)
def test_young_children_talk_and_their_screens_speak(game):
    party = Party(game)
    party.command("Ana", "set", key="preset", value="children")
    assert not party.typed and party.start().frame("Bo").read_aloud


def test_the_amnesia_practice_opens_with_its_hook_and_waits_for_the_first_phrase():
    party = Party("amnesia", 1, practice=True)
    assert "must repeat it later" in party.frame("Ana").tip
    party.wait(3000)
    assert party.asked() == {"Ana": "roll"}


def test_a_host_who_looks_away_for_a_turn_is_still_the_host():
    party = AmnesiaParty(4)
    for name in ("Bo", "Chidi", "Dee"):
        party.answer(name, "roll")
    while not party.table.seats[0].idle:
        party.wait(10)
        for name in ("Bo", "Chidi", "Dee"):
            party.command(name, "here")
    assert party.frame("Bo").host == "Ana" and "pause" in party.offered("Ana")
