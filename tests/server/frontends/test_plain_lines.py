"""Plain lines, through the system's own ssh client."""

import re

import pytest

from tests.support.english import in_english
from tests.support.players import Night, game_night
from tests.support.ssh_json import eventually, new_key
from tests.support.ssh_lines import listener

LONGEST_REVEAL = 12  # Seconds. The question that follows one waits for it.
# The line that ends each kind of question, and what to answer.
HABITS = {
    "Type a number, or just Enter": "",
    "Type a number.": "1",
    "Type their numbers": "1 3",
    "a dash to give up": "Something else entirely",
    "a dash to skip your turn": "It all began with a goat",
    "Type it on one line": "-",
}


async def answer_what_was_asked(guest, live, seat):
    asking = live.table.seat(seat).open_prompt
    question = in_english(live.connections[seat].frame().prompt.text)
    await guest.hears(question)
    how = await guest.hears("Type ")
    guest.type(next(answer for cue, answer in HABITS.items() if cue in how))
    await eventually(lambda: live.table.seat(seat).open_prompt != asking)


@pytest.mark.parametrize(
    ("game", "pty", "told"),
    [("amnesia --set length=short", False, "+2 for the bluff"), ("memoria", True, "says: It all began with a goat")],
)
async def test_a_whole_game_in_sentences_and_numbers(server, clock, game, pty, told):
    async with listener(server.port, f"new {game} --set timers=off --name Ana --plain", pty=pty) as ana:
        await ana.hears("You are Ana.")
        (live,) = server.hub.tables.values()
        async with listener(server.port, f"join {live.table.code} --name Bo") as bo:
            await bo.hears("You are Bo.")
            while live.table.status != "over":
                await live.caught_up()
                seat = next(seat for seat in live.table.seats if seat.open_prompt)
                if ":read:" in seat.open_prompt.key:
                    await bo.hears(live.table.match.phase.hand(live.table.match).text)
                    moment = live.table.clock.step
                    clock.advance(20)
                    await eventually(lambda moment=moment: live.table.clock.step != moment)
                else:
                    clock.advance(LONGEST_REVEAL)
                    await answer_what_was_asked((ana, bo)[seat.id - 1], live, seat.id)
            await live.caught_up()
            clock.advance(3 * LONGEST_REVEAL)
            for guest in (ana, bo):
                await guest.hears("Wins in 1 game")
                assert told in guest.transcript and re.search(r"Final scores: \w+ -?\d+ and", guest.transcript)
                assert "moved on" not in guest.transcript
                assert not re.search(r"[\x00-\x09\x0b-\x1f─-▟]", guest.transcript)


async def test_a_wrong_word_repeats_the_choices_and_only_news_is_told(server, guests):
    ana, _ = await guests.table("memoria", 2, start=False)
    async with listener(server.port, f"join {ana.code} --name Chidi") as chidi:
        await chidi.hears("Waiting for Ana")
        await ana.answer("start")
        await chidi.hears("Type a number")
        again = await chidi.says("perhaps", "Type a number")
        assert again.startswith("That is not one of the choices.") and "2. Bluff" in again
        await ana.do(say="Hello")
        assert await chidi.hears("Hello") == "Ana chats: Hello\n"
        await chidi.says("BLUFF", "Only you see this. Your story: Bluff.")


async def test_a_reading_is_answered_for_you_once_it_has_had_its_time(server, guests, clock):
    ana = await guests.enter("new amnesia", "Ana")
    async with listener(server.port, f"join {ana.code} --name Bo") as bo:
        await bo.hears("You are Bo.")
        await ana.answer("start")
        await ana.answer("roll")
        await bo.hears("Roll the die")
        await bo.says("", "Ana's phrase:")
        await ana.do()
        seconds = next(each["seconds"] for each in ana.frame["panels"] if each["type"] == "phrase")
        await ana.answer("done")
        clock.advance(seconds)
        await bo.hears("YOUR phrase:")


async def test_the_host_has_every_control_by_menu_or_by_name(server):
    async with listener(server.port, "new amnesia --name Ana") as ana:
        await ana.says("/bot", "Ana and Marge bot")
        await ana.says("/set level 2", "Phrases: hard.")
        await ana.says("/menu", "Type a number")
        await ana.says("Remove someone", "1. Marge bot")
        await ana.says("1", "Ana removed Marge bot.")
        await ana.says("/help", "Score card.")
        await ana.says("/quit", " rejoin ")
        assert await ana.exit_status() == 0


async def test_a_terminal_gets_its_echo_and_backspace_and_survives_bad_bytes(server):
    async with listener(server.port, "plain", pty=True) as ana:
        await ana.says("2", "What is your name?")
        ana.press(b"Zx\x7fo\x1b[A\xff\x7f" + "ë".encode()[:1])
        ana.press("ë".encode()[1:] + b"\r")
        await ana.hears("You are Zoë.")


async def test_whoever_may_be_typing_is_told_when_their_question_goes(server, guests):
    async with listener(server.port, "new memoria --set timers=relaxed --name Ana") as ana:
        await ana.hears("You are Ana.")
        (live,) = server.hub.tables.values()
        await guests.enter(f"join {live.table.code}", "Bo")
        while live.connections[1].frame().prompt.kind != "text":
            await answer_what_was_asked(ana, live, 1)
            await live.caught_up()
        await ana.says("/back", "Type their numbers")
        await ana.says("1", "Type it on one line")
        assert "moved on" not in ana.transcript
        await Night(server).wait(2 * live.connections[1].frame().seconds)  # A story is given overtime.
        await ana.hears("Your time ran out.")


async def test_a_line_that_is_half_typed_when_time_runs_out_is_sent(tmp_path):
    async with game_night(tmp_path) as night:
        (ana,) = await night.seat("amnesia", ("Ana",), timers="normal")
        bo = await night.connect_by_lines(f"join {night.table.code} --name Bo --plain", has_pty=True)
        await ana.press("m")
        await ana.choose("Choose a new host")
        await ana.choose("Bo")
        await bo.press("/set first Bo\r", "1\r")
        await night.read_phrases([ana, bo])
        await bo.press("Half of a phr")
        await night.wait(
            night.table.clock.timers[night.table.seats[0].open_prompt.timer] - night.table.clock.played + 0.1
        )
        assert night.table.match.phase.said == "Half of a phr" and b"what you had typed was sent" in bo.raw


async def test_keeping_a_deck_under_a_name_in_use_asks_what_to_do(server, guests):
    key = new_key()
    await guests.run("deck add ours", b"Sit\nStay", key=key)
    typed = b"/write Bo irons his socks\n1\n/end\n1\n/keep ours\n3\nours\n1\n"
    out = (await guests.run("new amnesia --bots 1 --name Ana", typed, key=key))[1]
    assert out.count("You already have a deck called 'ours', with 2 cards.") == 2
    assert [deck.size for deck in server.hub.catalog.uploads] == [3]


@pytest.mark.parametrize(("typed", "ended"), [(b"/end\n2\n", False), (b"/end\n1\n", True), (b"/end yes\n", True)])
async def test_ending_the_game_is_confirmed_as_on_every_other_screen(server, guests, typed, ended):
    out = (await guests.run("new amnesia --bots 1 --name Ana", b"1\n" + typed))[1]
    assert ("Ana ended the game." in out) == ended
