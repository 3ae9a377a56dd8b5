"""What every game's table does: seats, names, the host and the clocks."""

import pytest

from games.engine import events, timing
from games.protocol.panels import Chat, Ending
from games.protocol.requests import Answer, Refusal
from tests.support.party import GRACE, Party

pytestmark = pytest.mark.parametrize("game", ["amnesia", "memoria"])


def names(party):
    return [seat.name for seat in party.table.seats]


def test_names_that_differ_only_in_case_or_spacing_are_told_apart(game):
    party = Party(game, ["Mary Ann", "mary  ann", "MaryAnn", "x" * 24, "X" * 24])
    assert names(party) == ["Mary Ann", "mary ann 2", "MaryAnn 3", "x" * 24, "X" * 22 + " 2"]


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ana", "Ana\ufe0f"),
        ("Ana", "A\u3164n\u2800a"),
        ("Ana", "\u0410n\u0430"),
        ("Ana", "𝐀𝐧𝐚"),
        ("Bill", "BiII"),
        ("Bill", "Bi\u04cf\u04cf"),
        ("O'Neil", "O\u2019Neil"),
        ("Вера", "Bepa"),
        ("Вера", "ВЕРА"),
        ("Zoë", "Zo\u0451"),
    ],
)
def test_a_name_that_shows_as_somebody_elses_is_told_apart(game, name, twin):
    assert names(Party(game, [name, twin])) == [name, f"{twin} 2"]


def test_names_that_look_different_are_kept(game):
    kept = ["Ana", "Aña", "Ana!", "Ана", "Ali", "All", "🐱", "🐶"]
    assert names(Party(game, kept)) == kept


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((unseen, "visible character") for unseen in (" \u202e\x07", "\u3164", "\u2800\u200d", "\ufe0f\u0301")),
        ("x" * 25, "at most 24"),
    ],
)
def test_a_bad_name_is_refused(game, name, cause):
    with pytest.raises(Refusal, match=cause):
        Party(game).arrive(name)


def test_a_program_or_a_bot_too_many_is_refused_with_the_limit(game):
    seats = {"amnesia": 8, "memoria": 16}[game]
    with pytest.raises(Refusal, match=f"full: it seats {seats}"):
        Party(game, [f"P{number}" for number in range(seats)]).arrive("One more")
    with pytest.raises(Refusal, match=f"Too many bots: this table seats {seats}"):
        Party(game, 1, bots=seats)


def test_a_bot_is_offered_only_while_there_is_a_seat_for_it(game):
    party = Party(game, 1, bots={"amnesia": 6, "memoria": 14}[game])
    assert "bot" in party.offered("Ana")
    party.command("Ana", "bot")
    assert "bot" not in party.offered("Ana")
    with pytest.raises(Refusal, match="Too many bots"):
        party.command("Ana", "bot")


def test_bots_are_marked(game):
    assert [(seat.bot, "bot" in seat.name) for seat in Party(game, 1, bots=1).frame("Ana").seats] == [
        (False, False),
        (True, True),
    ]


def test_a_prompt_keeps_its_token_whatever_others_do(game):
    party = Party(game).start()
    token = party.frame("Ana").prompt.token
    party.answer("Bo", party.options("Bo")[0])
    party.say("Chidi", "Hello")
    party.arrive("Zed")
    party.command("Ana", "pause")
    party.command("Ana", "resume")
    assert party.frame("Ana").prompt.token == token


def test_an_answer_counts_once(game):
    party = Party(game).start()
    sent = events.Sent(party.id("Bo"), Answer(party.frame("Bo").prompt.token, party.options("Bo")[0]))
    party.apply(sent)
    with pytest.raises(Refusal, match="already answered"):
        party.apply(sent)


@pytest.mark.parametrize("command", ["pause", "skip", "undo", "rematch", "kick", "order", "lock", "host", "end", "set"])
def test_only_the_host_has_the_controls(game, command):
    with pytest.raises(Refusal, match="Only the host"):
        Party(game).start().command("Bo", command, seat="Chidi")


def test_a_pause_stops_the_clocks_and_the_answers(game):
    party = Party(game).start()
    prompt = party.frame("Bo").prompt
    party.command("Ana", "pause")
    party.wait(5000)
    assert party.frame("Bo").status == "paused"
    with pytest.raises(Refusal, match="paused"):
        party.apply(events.Sent(party.id("Bo"), Answer(prompt.token, prompt.options[0].id)))
    party.command("Ana", "resume")
    assert party.frame("Bo").prompt == prompt


def test_skip_moves_past_whoever_holds_things_up(game):
    party = Party(game, timers="off").start()
    token = party.frame("Bo").prompt.token
    party.command("Ana", "skip")
    with pytest.raises(Refusal, match="skipped you"):
        party.apply(events.Sent(party.id("Bo"), Answer(token, "")))


def test_the_host_reorders_removes_locks_and_hands_over(game):
    party = Party(game, 4)
    party.command("Ana", "order", seats=["Dee", "ana"])
    party.command("Ana", "kick", seat="Bo")
    party.command("Ana", "lock")
    party.command("Ana", "host", seat="Chidi")
    assert names(party) == ["Dee", "Ana", "Chidi"] and party.asked() == {"Chidi": "start"}
    for watching in (False, True):
        with pytest.raises(Refusal, match="locked"):
            party.arrive("Bo", watching)


def test_when_the_host_leaves_or_stays_away_the_next_player_hosts(game):
    party = Party(game, 4).start()
    party.command("Ana", "leave")
    assert party.frame("Dee").host == "Bo"
    party.drop("Bo")
    party.wait(GRACE - 1)
    assert party.frame("Dee").host == "Bo"
    party.wait(1)
    assert party.frame("Dee").host == "Chidi"


def test_a_game_with_one_player_left_waits_and_says_for_whom(game):
    party = Party(game, 2, timers="off").start()
    party.drop("Bo")
    party.wait(GRACE)
    assert party.frame("Ana").notice == "Too few players: waiting for Bo to come back."
    party.come_back("Bo")
    assert set(party.asked()) == {"Ana", "Bo"}


def test_when_everyone_is_away_no_time_passes_and_after_a_day_the_table_goes(game):
    party = Party(game, 2).start()
    match = party.table.match
    party.drop("Ana")
    party.drop("Bo")
    party.wait(24 * 3600 - 1)
    assert party.table.match == match and party.table.clock.played == 0
    assert not timing.expired(party.table, party.now) and timing.expired(party.table, party.now + 1)


def test_a_spectator_has_no_seat_can_chat_and_can_sit_for_the_next_game(game):
    party = Party(game).start()
    party.arrive("Wyn", watching=True)
    frame = party.frame("Wyn")
    assert (frame.you, frame.rejoin, frame.prompt) == (None, None, None)
    party.say("Wyn", "Hello")
    assert party.frame("Ana").panel(Chat).lines[0].seat == "Wyn"
    party.command("Wyn", "sit")
    party.command("Ana", "end")
    party.command("Ana", "rematch")
    assert "Wyn" in party.asked()


def test_the_nights_tally_runs_across_games(game):
    party = Party(game, 2)
    for next_game in ("amnesia", "memoria"):
        party.start().command("Ana", "end")
        party.table.winners = [party.id("Bo")]
        ending = party.frame("Ana").panel(Ending)
        party.command("Ana", "lobby")
        party.command("Ana", "set", key="game", value=next_game)
    assert ending.games == 2 and [(entry.seat, entry.wins) for entry in ending.night] == [("Bo", 2), ("Ana", 0)]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"colour": "red"}, "no setting 'colour'. It has: mode"),
        ({"timers": "fast"}, "Choose from: normal, relaxed, thinking, off"),
        ({"deck": "nope"}, "no deck called 'nope'"),
    ],
)
def test_a_bad_setting_is_refused_with_the_choices(game, settings, cause):
    with pytest.raises(Refusal, match=cause):
        Party(game, **settings)


def test_a_chat_line_may_have_500_characters(game):
    party = Party(game)
    party.say("Bo", "x" * 500)
    with pytest.raises(Refusal, match="at most 500"):
        party.say("Bo", "x" * 501)
