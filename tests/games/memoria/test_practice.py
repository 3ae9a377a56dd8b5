"""Memoria Bluff alone: bots that retell real events."""

from random import Random

import pytest

from games.memoria.panels import Pictures, Story, StoryVerdict
from games.memoria.script import script
from games.protocol.requests import LONGEST_CHAT_LINE, Refusal
from tests.support.chance import any_answer
from tests.support.party import CATALOG, Party

EVENTS = script("en").events


def practice(**settings):
    return Party("memoria", 1, practice=True, **settings)


def at_a_bots_story(**settings):
    party = practice(**settings)
    party.answer("Ana", "skip")
    return party


def event_in(party):
    (label,) = [card.label for card in party.frame("Ana").panel(Pictures).cards if card.used]
    return script("en").about(label)


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_there_are_60_events_each_on_a_picture_of_its_own_and_length_gives_no_version_away(language):
    events = script(language).events
    labels = {face.label for card in CATALOG.decks["snatches"].pictures for face in (card.white, card.blue)}
    assert [event.picture for event in events] == [event.picture for event in EVENTS]
    assert len(events) == len({event.picture for event in events} & labels) == 60
    assert all(event.story.count("{}") == 1 and event.true != event.false for event in events)
    assert all(len(getattr(event, kind)) <= LONGEST_CHAT_LINE for event in events for kind in script(language).cues)
    longer = [len(event.true) > len(event.false) for event in events if len(event.true) != len(event.false)]
    assert 0.4 < sum(longer) / len(longer) < 0.6


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("When was it?", "when"),
        ("WHERE", "where"),
        ("what's his name", "who"),
        ("And then?", "next"),
        ("How come", "why"),
    ],
)
def test_a_bot_answers_a_likely_question(question, kind):
    party = at_a_bots_story()
    party.answer("Ana", question)
    assert party.frame("Ana").panel(Story).questions[-1].answer == getattr(event_in(party), kind)


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_no_question_is_wasted(language):
    said, whale = script(language), script(language).about("whale")
    assert said.reply("whale", "Is a whaler wholesome?").endswith(whale.next)
    assert {said.reply("whale", each) for each in said.questions} == {getattr(whale, kind) for kind in said.cues}


def test_the_story_matches_its_card_and_the_fact_waits_for_the_reveal():
    truths = set()
    for seed in range(6):
        party = at_a_bots_story(seed=seed)
        event, story = event_in(party), party.frame("Ana").panel(Story).text
        party.answer("Ana", "")
        assert event.look_up not in party.wire("Ana")
        party.answer("Ana", "bluff")
        party.wait(4)
        verdict = party.frame("Ana").panel(StoryVerdict)
        assert story == event.story.format(event.true if verdict.truth == "memory" else event.false)
        assert event.fact in verdict.reason and event.look_up in verdict.reason
        truths.add(verdict.truth)
    assert truths == {"memory", "bluff"}


@pytest.mark.parametrize(
    "settings",
    [{}, {"length": "full"}, {"hands": "own"}, {"cards": "1", "bots": 5}, {"length": "short", "same_picture": "yes"}],
)
def test_the_player_tells_first_and_then_the_bots_whatever_the_settings(settings):
    party, luck, speakers, undone = practice(**settings), Random(1), [], False
    while party.table.status == "playing":
        frame = party.frame("Ana")
        if (verdict := frame.panel(StoryVerdict)) and not undone:
            party.command("Ana", "undo")
            undone = True
        elif frame.prompt:
            speakers += [verdict.speaker] if verdict else []
            party.answer("Ana", "memory" if frame.prompt.id == "commit" else any_answer(frame.prompt, luck, 1))
        else:
            party.wait(1)
    assert speakers[0] == "Ana" and "Marge bot" in speakers


@pytest.mark.parametrize(("setting", "cause"), [({"mode": "spoken"}, "typed"), ({"deck": "moments"}, "no stories")])
def test_a_practice_that_the_bots_cannot_play_is_refused(setting, cause):
    with pytest.raises(Refusal, match=cause):
        practice(**setting)


def test_it_opens_on_six_pictures_with_no_clock_and_every_verdict_goes_on_by_itself():
    party, luck = practice(), Random(1)
    assert len(party.frame("Ana").panel(Pictures).cards) == 6 and party.frame("Ana").prompt.seconds is None
    verdicts = 0
    while party.table.status == "playing":
        prompt = party.frame("Ana").prompt
        if prompt and prompt.id == "ready":
            verdicts += 1
            assert prompt.auto
        party.answer(
            "Ana", "memory" if prompt.id == "commit" else any_answer(prompt, luck, 1)
        ) if prompt else party.wait(1)
    assert verdicts >= 3
