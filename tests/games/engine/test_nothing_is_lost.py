"""What a table keeps for its people through drops, removals, restarts and clocks."""

import pytest

from games.amnesia import room as phrases
from games.engine import events, snapshot
from games.engine.narrow_table import NarrowTable
from games.protocol.panels import Ending, Photos
from games.protocol.requests import Answer, Refusal
from tests.support.amnesia import AmnesiaParty
from tests.support.memoria import MemoriaParty
from tests.support.party import GRACE, Party


def test_a_stand_in_hosts_until_the_owner_is_back_and_gets_nothing_of_theirs():
    party = Party("memoria")
    party.command("Ana", "add_photo", value="gran")
    party.drop("Ana")
    party.wait(GRACE)
    assert party.frame("Bo").host == "Bo" and party.frame("Bo").panel(Photos) is None
    for command, arguments in (("kick", {"seat": "Ana"}), ("keep", {"text": "x"}), ("remove_photo", {"value": "gran"})):
        with pytest.raises(Refusal):
            party.command("Bo", command, **arguments)
    party.command("Bo", "host", seat="Chidi")
    party.come_back("Ana")
    assert party.frame("Bo").host == "Ana"


def test_a_table_that_is_handed_over_stays_handed_over():
    party = Party("amnesia")
    party.command("Ana", "host", seat="Bo")
    party.drop("Ana")
    party.come_back("Ana")
    assert party.frame("Ana").host == "Bo"


def test_whoever_is_let_back_in_has_their_score():
    party = AmnesiaParty(4, on={"Dee": 5})
    party.command("Ana", "kick", seat="Dee")
    party.command("Ana", "readmit", seat="Dee")
    party.arrive("Dee")
    assert party.scores()["Dee"] == 5


def test_a_spectators_tally_and_a_link_for_moving_survive_a_restart():
    party = MemoriaParty(2)
    party.arrive("Wyn", watching=True, key="wyn")
    party.apply(events.OfferLink(party.id("Bo"), "link"))
    party.prepare().say_nothing("question")
    party.apply(events.Sent(party.id("Wyn"), Answer(party.frame("Wyn").guess.token, "memory")))
    party.vote()
    party.table = snapshot.load(snapshot.dump(party.table), party.table.deck)
    party.apply(events.Restart(GRACE))
    party.arrive("Wyn", watching=True, key="wyn")
    assert party.table.seat(party.id("Wyn")).guessing.right == 1
    assert party.table.seat(party.id("Bo")).moving_link.token == "link"


def test_a_winner_who_changes_their_name_has_one_name():
    party = AmnesiaParty(on={"Ana": 11}).hear_the_phrases()
    party.turn(exact=False)
    party.command("Ana", "rename", text="Annie")
    frame = party.frame("Bo")
    ending = frame.panel(Ending)
    assert frame.winners == ending.awards[0].seats == ("Annie",) and ending.headline == "Annie wins!"
    assert "Ana" not in str(ending)


def test_a_preset_comes_off_as_it_went_on_in_both_games():
    party = Party("memoria", cards="7", timers="relaxed")
    before = dict(party.table.settings)
    for value in ("children", "none"):
        party.command("Ana", "set", key="preset", value=value)
    assert party.table.settings == before
    party.command("Ana", "set", key="game", value="amnesia")
    assert party.table.settings["timers"] == "relaxed"


def run_out_of_time(party, name, typed=None):
    token = party.frame(name).prompt.token
    if typed:
        party.command(name, "draft", token=token, text=typed)
    while party.frame(name).prompt and party.frame(name).prompt.token == token:
        party.wait(1)


def test_a_repeat_and_a_steal_that_are_typed_count_when_time_runs_out():
    party = AmnesiaParty().hear_the_phrases()
    card = party.hand.text
    run_out_of_time(party, party.speaker, "Nothing like the card")
    thief = next(name for name, asked in party.asked().items() if asked == "declare")
    party.answer(thief, "steal")
    run_out_of_time(party, thief, card)
    assert (party.table.match.phase.said, party.table.match.phase.stolen) == ("Nothing like the card", card)


def test_with_nothing_typed_the_verdict_says_that_time_ran_out():
    party = AmnesiaParty().hear_the_phrases()
    run_out_of_time(party, party.speaker)
    party.answer_all("declare")
    assert "ime ran out" in " ".join([party.verdict.headline, *(move.why for move in party.verdict.moves)])


def test_a_question_that_is_typed_is_asked_when_time_runs_out():
    party = MemoriaParty(2).prepare()
    run_out_of_time(party, "Bo", "Where was thi")
    assert "Where was thi" in party.wire("Ana")


def test_a_phrase_that_has_not_been_played_leaves_with_its_author():
    party = Party("amnesia")
    party.command("Bo", "write", text="Ana irons her socks")
    party.start().command("Bo", "leave")
    assert phrases.written(NarrowTable(party.table)) == []


def test_whoever_is_given_their_old_seat_back_keeps_the_stories_that_they_told_meanwhile():
    party = MemoriaParty(3, start=False)
    party.drop("Bo")
    party.wait(GRACE)
    party.arrive("Bo")
    party.start().play_stories(3)
    party.command("Ana", "reseat", seat="Bo")
    party.command("Ana", "end")
    assert "The secret tale of Bo 2" in party.wire("Bo")


@pytest.mark.parametrize(("key", "in_the_album"), [(None, "gran"), ("private", None)])
def test_a_photo_that_may_not_be_kept_stays_out_of_the_album_too(key, in_the_album):
    party = MemoriaParty(3, start=False, cards="1")
    party.command("Bo", "add_photo", key=key, value="gran")
    party.start().prepare().vote()
    party.command("Ana", "keep_story")
    assert [picture.asset for picture in party.table.album.stories[0].pictures] == [in_the_album]


def test_a_photo_that_may_not_be_kept_stays_out_of_the_album_after_its_owner_has_left():
    party = MemoriaParty(3, start=False, cards="1")
    party.command("Bo", "add_photo", key="private", value="gran")
    party.start().prepare().command("Bo", "leave")
    party.vote()
    party.command("Ana", "keep_story")
    assert [(picture.label, picture.asset) for picture in party.table.album.stories[0].pictures] == [("Bo #1", None)]


def test_a_new_owner_cannot_keep_the_photos_of_the_old_one_who_was_never_asked():
    party = Party("memoria")
    party.command("Ana", "add_photo", value="gran")
    party.command("Ana", "host", seat="Bo")
    assert "keep" not in party.offered("Bo")
