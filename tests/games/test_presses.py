"""Only decisions need a press."""

from random import Random

import pytest

from games.engine import events
from games.engine.asking import LONGEST_HOLD
from games.protocol.panels import Verdict
from games.protocol.requests import Answer, Refusal
from tests.support.amnesia import AmnesiaParty
from tests.support.chance import any_answer
from tests.support.memoria import MemoriaParty
from tests.support.party import NAMES, Party


def decides_nothing(prompt):
    """A lone button, or a "done" whose only other choice is to opt out."""
    return {option.id for option in prompt.options} <= {"roll", "ready", "done", "give_up"} and prompt.kind == "choice"


def empty_presses(game, mode, client, seed):
    """A table of four that presses nothing that it need not, with timers on. Gives the presses for each verdict."""
    party, luck = Party(game, 4, seed=seed, mode=mode).use(client, *NAMES[:4]).start(), Random(seed)
    presses, verdicts = 0, set()
    while party.table.status == "playing":
        frames = {name: party.frame(name) for name in NAMES[:4]}
        revealed = frames["Ana"].panel(Verdict) is not None
        verdicts |= {party.table.clock.step} if revealed else set()
        name, prompt = next((name, f.prompt) for name, f in frames.items() if f.prompt and not f.prompt.optional)
        presses += prompt.auto is None and (decides_nothing(prompt) or revealed)
        answer = "all" if "all" in party.options(name) else any_answer(prompt, luck, 0.9)
        party.answer(name, "" if revealed and prompt.kind == "text" else answer)
    assert party.table.clock.played == 0, "The table waited for a clock."
    return presses / len(verdicts)


@pytest.mark.parametrize("client", ["app", "json"])
@pytest.mark.parametrize(
    ("game", "mode", "most"),
    [("amnesia", "typed", 1.2), ("amnesia", "spoken", 2.3), ("memoria", "typed", 1), ("memoria", "spoken", 3)],
)
def test_the_count_of_empty_presses(game, mode, most, client):
    counts = [empty_presses(game, mode, client, seed) for seed in range(4)]
    assert sum(counts) / len(counts) <= most


def at_a_verdict(**settings):
    party = AmnesiaParty(4, **settings).hear_the_phrases()
    party.turn(exact=True)
    return party


def send(party, name, prompt, answer):
    party.apply(events.Sent(party.id(name), Answer(prompt.token, answer)))


def test_with_timers_on_a_verdict_moves_on_by_itself_and_a_press_is_for_your_own_seat():
    party = at_a_verdict()
    assert 0 < party.frame("Bo").prompt.auto < party.frame("Bo").prompt.seconds
    party.answer("Bo", "ready")
    assert set(party.asked()) == {"Ana", "Chidi", "Dee"}


def test_with_timers_off_one_press_moves_the_table_on_and_two_at_once_move_it_one_step():
    party = at_a_verdict(timers="off")
    prompts = {name: party.frame(name).prompt for name in ("Bo", "Dee")}
    assert prompts["Bo"].auto is None
    for name, prompt in prompts.items():
        send(party, name, prompt, "ready")
        assert party.asked() == {"Bo": "recall"}


def test_a_programs_ready_counts_for_its_own_seat_alone():
    party = at_a_verdict(timers="off").use("json", "Bo")
    party.answer("Bo", "ready")
    assert set(party.asked()) == {"Ana", "Chidi", "Dee"}


@pytest.mark.parametrize("timers", ["off", "normal"])
def test_plain_lines_are_not_hurried(timers):
    party = at_a_verdict(timers=timers).use("plain", "Dee")
    party.answer("Ana", "ready")
    party.wait(100)
    assert party.asked() == {"Dee": "ready"} and party.frame("Dee").prompt.auto is None
    assert party.frame("Ana").headline == "Waiting for Dee."


@pytest.mark.parametrize("timers", ["off", "normal"])
@pytest.mark.parametrize("already_ready", [False, True])
def test_anyone_can_hold_a_step_until_they_answer_it(timers, already_ready):
    party = at_a_verdict(timers=timers).use("json", "Chidi")
    if already_ready:
        party.answer("Chidi", "ready")
    party.command("Chidi", "hold")
    assert party.frame("Bo").prompt.auto is None and party.frame("Bo").headline == "Chidi asked us to wait."
    for name in [name for name in party.asked() if name != "Chidi"][:1]:
        party.answer(name, "ready")
    party.wait(250)
    assert party.verdict and party.asked()["Chidi"] == "ready"
    party.use("app", "Chidi").answer("Chidi", "ready")
    assert party.asked() == {"Bo": "recall"}


@pytest.mark.parametrize("how", ["leave", "skip", "walk off"])
def test_a_hold_ends_with_its_holder_or_in_time_or_at_the_hosts_word(how):
    party = at_a_verdict()
    party.command("Dee", "hold")
    party.wait(LONGEST_HOLD) if how == "walk off" else party.command("Dee" if how == "leave" else "Ana", how)
    party.wait(15)
    assert party.asked() == {"Bo": "recall"}


def test_a_reading_cannot_be_held():
    party = AmnesiaParty()
    party.answer_all("roll")
    with pytest.raises(Refusal, match="Nothing is about to move on"):
        party.command("Bo", "hold")


def test_the_first_call_says_that_the_speaker_has_finished_and_their_late_done_is_no_error():
    party = AmnesiaParty(4, mode="spoken").hear_the_phrases()
    done = party.frame("Ana").prompt
    assert done.optional and party.frame("Chidi").prompt.early
    party.answer("Chidi", "steal")
    send(party, "Ana", done, "done")
    assert party.frame("Chidi").prompt.optional
    party.answer("Bo", "changed")
    party.answer("Bo", "exact")
    assert party.scores() == {"Ana": -1, "Bo": 0, "Chidi": 2, "Dee": 0}


def test_nobody_can_tell_that_the_verifier_has_judged_while_the_speaker_is_still_asked():
    party = AmnesiaParty(4, mode="spoken").hear_the_phrases()
    before = [party.wire(name) for name in ("Ana", "Chidi", "Dee")]
    party.answer("Bo", "changed")
    assert [party.wire(name) for name in ("Ana", "Chidi", "Dee")] == before


def test_a_forgotten_done_never_costs_a_space():
    party = AmnesiaParty(mode="spoken").hear_the_phrases()
    party.wait(41)
    party.answer("Chidi", "pass")
    party.answer("Bo", "exact")
    assert party.scores()["Ana"] == 1


def test_votes_cast_together_as_a_story_ends_both_count():
    party = MemoriaParty(3, mode="spoken")
    party.play_stories(3)
    party.answer("Ana", "bluff")
    votes = {name: party.frame(name).prompt for name in ("Bo", "Chidi")}
    for name, prompt in votes.items():
        send(party, name, prompt, "bluff")
    party.say_nothing("ready")
    assert len(party.verdict.votes) == 2


def test_a_bot_never_cuts_a_story_short():
    party = MemoriaParty(1, bots=2, mode="spoken")
    party.answer_all("ready")
    party.answer("Ana", "bluff")
    party.answer("Ana", party.options("Ana"))
    party.wait(100)
    assert party.asked() == {"Ana": "tell"} and not party.frame("Ana").prompt.optional
