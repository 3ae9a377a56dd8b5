"""The host's evening: idlers, crowds, lost seats, removals, names and settings."""

import pytest

from games.engine import snapshot
from games.protocol.panels import Ending
from games.protocol.requests import Refusal
from tests.support.amnesia import AmnesiaParty
from tests.support.party import Party


def with_dee_walked_off():
    party = AmnesiaParty(4)
    for name in ("Ana", "Bo", "Chidi"):
        party.answer(name, "roll")
    party.wait(90)
    party.hear_the_phrases().repeat(exact=True)
    party.answer("Bo", "exact")
    party.answer("Chidi", "pass")
    assert not party.frame("Ana").seats[3].idle
    party.wait(20)
    return party


def test_after_two_lapses_in_a_row_the_game_goes_on_without_a_player_at_no_cost_in_time():
    party = with_dee_walked_off()
    assert party.frame("Ana").seats[3].idle and "goes on without Dee" in party.news()[-1]
    played = party.table.clock.played
    party.finish_the_round()
    party.hear_the_phrases()
    assert party.table.clock.played == played and party.table.match.round == 2 and "Dee" not in party.asked()


@pytest.mark.parametrize("how", ["here", "chat", "prompt"])
def test_anything_brings_them_back(how):
    party = with_dee_walked_off()
    {
        "here": lambda: party.command("Dee", "here"),
        "chat": lambda: party.say("Dee", "Sorry"),
        "prompt": lambda: party.answer("Dee", "here"),
    }[how]()
    assert not party.frame("Ana").seats[3].idle and party.asked()["Dee"] == "ready"


def test_an_answer_between_two_lapses_is_not_walking_off():
    party = AmnesiaParty(2)
    party.wait(25)
    party.hear_the_phrases().repeat(exact=False)
    party.answer("Bo", "steal")
    party.wait(60)
    assert not party.frame("Ana").seats[1].idle


def test_a_finished_game_is_a_record():
    party = AmnesiaParty(on={"Ana": 11}).hear_the_phrases()
    party.turn(exact=False)
    before = party.frame("Bo")
    party.command("Ana", "leave")
    party.arrive("Zed")
    after = party.frame("Bo")
    assert after.winners == before.winners == ("Ana",) and after.panel(Ending) == before.panel(Ending)
    assert after.panel(Ending).awards[0].seats == ("Ana",)


def test_the_ninth_guest_watches_and_the_host_is_offered_teams_that_seat_them():
    party = Party("amnesia", 8)
    assert "teams" not in party.offered("Ana")
    party.arrive("Nine", may_wait=True)
    assert party.frame("Nine").you is None and "teams" in party.offered("Ana")
    party.command("Ana", "teams")
    assert party.frame("Nine").you == "Nine" and party.asked() == {"Ana": "start"}


def test_whoever_is_one_too_many_gets_the_next_free_seat():
    party = Party("amnesia", 8)
    party.arrive("Wyn", watching=True)
    party.arrive("Nine", may_wait=True)
    party.command("Bo", "leave")
    assert (party.frame("Nine").you, party.frame("Wyn").you) == ("Nine", None)


def test_the_host_is_asked_about_a_guest_who_comes_back_under_their_name_and_may_say_no():
    party = AmnesiaParty()
    party.drop("Bo")
    party.arrive("bo")
    assert "Somebody has joined as Bo" in party.frame("Ana").notice and party.frame("Chidi").notice is None
    party.command("Ana", "keep_seat")
    assert party.frame("Ana").notice is None and party.table.seat(party.id("Bo")).away


def test_a_reseated_name_gets_the_seat_once_even_at_a_locked_table_and_the_old_token_is_void():
    party = AmnesiaParty()
    old = party.frame("Bo").rejoin
    party.drop("Bo")
    party.command("Ana", "lock")
    party.command("Ana", "reseat", seat="Bo")
    assert "whoever next joins" in party.news()[-1]
    party.arrive("BO")
    assert party.asked()["Bo"] == "roll" and party.frame("Bo").rejoin != old and len(party.table.seats) == 3
    party.drop("Bo")
    with pytest.raises(Refusal, match="locked"):
        party.arrive("Bo")
    with pytest.raises(Refusal, match="not away"):
        party.command("Ana", "reseat", seat="Chidi")


@pytest.mark.parametrize(
    "comes_as", [{"name": "zed"}, {"name": "Other", "key": "zed's"}, {"name": "Zed", "watching": True}]
)
def test_somebody_who_was_removed_stays_out_until_the_host_relents(comes_as):
    party = Party("memoria")
    party.arrive("Zed", key="zed's")
    party.command("Ana", "kick", seat="Zed")
    with pytest.raises(Refusal, match="has not let you back in"):
        party.arrive(**comes_as)
    party.command("Ana", "readmit", seat="Zed")
    party.arrive(**comes_as)


def test_removing_can_lock_the_table_and_never_bars_a_key_that_others_there_share():
    party = Party("memoria")
    for name in ("Zed", "Yan"):
        party.arrive(name, key="the family laptop")
    party.command("Ana", "kick", seat="Zed", value="lock")
    assert party.table.roster.locked
    party.command("Ana", "unlock")
    party.arrive("Xia", key="the family laptop")


def test_settings_are_kept_for_each_game_and_the_mode_and_timers_carry_over():
    party = Party("amnesia", level="2", length="short", deck="kids", mode="spoken")
    for key, value in {"game": "memoria", "timers": "relaxed", "cards": "3"}.items():
        party.command("Ana", "set", key=key, value=value)
    assert {"mode": "spoken", "length": "full"}.items() <= party.table.settings.items()
    party.command("Ana", "set", key="game", value="amnesia")
    assert {
        "level": "2",
        "length": "short",
        "deck": "kids",
        "timers": "relaxed",
    }.items() <= party.table.settings.items()
    party.command("Ana", "set", key="game", value="memoria")
    assert party.table.settings["cards"] == "3"


def test_anyone_can_rename_and_bots_still_know_whose_phrase_it_was():
    party = AmnesiaParty(2, bots=1)
    party.wait(2)
    party.hear_the_phrases().command("Ana", "rename", text=" Anna\x07 ")
    assert party.news()[-1] == "Ana is now called Anna." and "Anna" in party.table.seats[1].bot.heard
    for name, cause in (("bo", "already called"), ("", "visible character"), ("x" * 25, "at most 24")):
        with pytest.raises(Refusal, match=cause):
            party.command("Anna", "rename", text=name)


def test_thirty_games_add_nothing_to_what_a_move_saves():
    party, sizes = AmnesiaParty(2), []
    for _ in range(30):
        party.command("Ana", "end")
        party.command("Ana", "rematch")
        sizes.append(len(snapshot.dump(party.table)))
    assert len(party.table.album.games) == 30 and sizes[-1] - sizes[9] < 20


def test_somebody_who_was_removed_cannot_take_a_seat_that_is_open_to_its_name():
    party = Party("memoria")
    party.arrive("Zed", key="zed's")
    party.command("Ana", "kick", seat="Zed")
    party.drop("Bo")
    party.command("Ana", "reseat", seat="Bo")
    with pytest.raises(Refusal, match="has not let you back in"):
        party.arrive("Bo", key="zed's")
