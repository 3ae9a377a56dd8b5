"""Keys, pastes and resizes, and other people's text."""

import re

import pytest

from tests.support.players import BACKSPACE, DOWN, ENTER, ESC, LEFT, PAGE_UP, TAB, UP, pasted
from tui.adapter.keyboard import LONGEST_PASTE

HOSTILE = "[bold]a[/] [/b] \x1b[31mb\x1b]0;title\x07 \x07c \u202ed \x9b2Je"


async def at_the_recall(night, **settings):
    players = await night.seat("amnesia", **settings)
    await players[0].press(ENTER)
    await night.read_phrases(players)
    return players


async def writing_a_story(night, **settings):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), **settings)
    await ana.press(ENTER, "1", ENTER, "1", ENTER)
    return ana, bo


async def test_markup_and_control_characters_reach_others_as_plain_text(night):
    ana, bo = await night.seat("amnesia", ("Ana", "'[/b]Bo\u202e'"))
    await bo.press(TAB, pasted(HOSTILE), ENTER)
    assert "[/b]Bo: [bold]a[/] [/b] b c d 2Je" in ana.words, ana.text
    for control in ("\x07", "\u202e", "\x9b", "\x1b]0", "\x1b[31m"):
        assert control.encode() not in ana.raw


async def test_input_goes_on_after_bad_bytes_and_a_split_character(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(TAB, b"a\xff\xfe", "é".encode()[:1], "é".encode()[1:], "z", ENTER)
    assert night.table.chat.lines[-1].text == "aéz"


async def test_a_lone_escape_arrives(night):
    (ana,) = await night.seat("amnesia", ("Ana",))
    await ana.press(ESC)
    await ana.sees("Show my rejoin token")


async def test_a_paste_that_never_ends_is_dropped_and_keys_work_again(night):
    (ana,) = await night.seat("amnesia", ("Ana",))
    await ana.press("\x1b[200~", "x" * (LONGEST_PASTE + 1), "m")
    assert "Show my rejoin token" in ana.words


@pytest.mark.parametrize("cut", [1, 3, 8, 12])
async def test_a_paste_split_across_packets_is_still_a_paste(night, cut):
    ana, *_ = await at_the_recall(night)
    await ana.hit(pasted("words")[:cut])
    await ana.hit(pasted("words")[cut:])
    assert "No pasting" in ana.words and "words" not in ana.words


async def test_wide_characters_keep_the_columns_in_line(night):
    ana, *_ = await night.seat("amnesia", ("Zoë", "小明", "🦒Gi"))
    rows = [y for y, row in enumerate(ana.rows) if re.match("│ [▲●■]", row)]
    edges = {tuple(x for x in range(80) if ana.screen.buffer[y][x].data == "│") for y in rows}
    assert len(rows) == 3 and len(edges) == 1
    assert all(name in ana.text for name in ("Zoë", "小明", "🦒Gi"))


async def test_a_long_pasted_story_is_taken_whole(night):
    ana, _ = await writing_a_story(night)
    story = "One more thing happened.\r\rAnd then another, " * 46 + "the end."
    await ana.press(pasted(story), ENTER, ENTER)
    assert len(story) > 2000
    assert night.table.match.tellings[0].story == story.replace("\r", "\n")


async def test_a_story_past_the_limit_is_refused_and_kept(night):
    ana, _ = await writing_a_story(night)
    await ana.press(pasted("word " * 800 + "last"), ENTER, ENTER)
    assert "at most 4,000 characters" in ana.words and "word last" in ana.words
    await ana.press(BACKSPACE * 5, ENTER, ENTER)
    assert len(night.table.match.tellings[0].story) == 3999


async def test_a_story_can_be_edited_across_lines(night):
    ana, _ = await writing_a_story(night)
    await ana.press("We lost a dog", ENTER, "It came back.", UP, LEFT * 4, BACKSPACE, "the", DOWN, "\x05", ENTER, ENTER)
    assert night.table.match.tellings[0].story == "We lost the dog\nIt came back."


async def test_a_half_written_story_survives_a_dropped_connection(night):
    ana, _ = await writing_a_story(night)
    token = night.table.seats[0].rejoin
    await ana.press("It began with a tent")
    await ana.hang_up()
    back = await night.connect(f"rejoin {token}")
    assert "It began with a tent" in back.words


async def test_a_half_written_story_is_told_when_time_runs_out(night):
    ana, bo = await writing_a_story(night, timers="normal")
    await ana.press("It began with a tent")
    await night.wait(241)
    await ana.press(" and a goat")
    await night.wait(31)
    assert "It began with a tent and a goat" in bo.words


async def test_pasting_a_repeat_is_refused(night):
    ana, *_ = await at_the_recall(night)
    await ana.press(pasted("copied words"))
    assert "No pasting" in ana.words and "copied" not in ana.words


async def test_an_empty_enter_does_not_give_up_without_asking(night):
    ana, *_ = await at_the_recall(night)
    await ana.press(ENTER)
    assert "Press Enter again to give up" in ana.words
    await ana.press(ENTER)
    await night.wait(9)
    assert "-1 for saying nothing" in ana.words


async def test_a_call_keeps_its_number_after_a_challenge_and_a_number_that_is_not_there_says_so(night):
    ana, _, cy, di = await at_the_recall(night, names=("Ana", "Bo", "Cy", "Di"))
    await ana.press("Something else", ENTER)
    assert "2 Steal" in cy.words
    await cy.press("3", ENTER)
    await di.press("3")
    assert "2 Steal" in di.words and "There is no 3" in di.words


async def test_a_chat_line_with_no_room_shows_who_said_it(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"), size=(40, 16))
    await bo.press(TAB, "I have a lot to say " * 20, ENTER)
    assert "Bo: I have a lot" in ana.words


async def test_a_double_enter_counts_once(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(ENTER + ENTER)
    assert "Roll the die" in ana.words


async def test_typing_that_runs_past_the_clock_does_nothing_else(night):
    ana, *_ = await at_the_recall(night, timers="normal")
    await ana.press("Slowly")
    await night.wait(night.table.clock.timers[night.table.seats[0].open_prompt.timer] - night.table.clock.played + 0.1)
    for key in " comes 1 mouse":
        await ana.hit(key)
        await night.wait(0.25)
    await ana.hit(ENTER)
    assert "ime ran out" in ana.words
    assert "Menu" not in ana.words and "tab game" not in ana.words
    assert night.table.match.phase.said == "Slowly"


async def test_the_team_mate_who_was_second_is_told_why(night):
    players = await night.seat("amnesia", ("Ana", "Bo", "Cy", "Di"), teams=2)
    ana, bo, _, di = players
    await ana.press(ENTER)
    await night.read_phrases([ana, bo])
    await ana.press("Something else", ENTER)
    await di.press("2")
    await bo.press("2", ENTER)
    await di.hit(ENTER)
    assert "Bo answered first" in di.words


async def test_typed_text_and_focus_survive_other_players_a_pause_and_a_resize(night):
    ana, bo, chidi = await at_the_recall(night)
    await ana.press("Half a phr", TAB, "half a cha")
    await chidi.press(TAB, "hurry up", ENTER)
    await ana.resize(20, 5)
    assert "bigger" in ana.words
    await ana.resize(130, 40)
    await ana.press("t")
    await ana.until(lambda: "half a chat" in ana.words and "Chidi: hurry up" in ana.words)
    await ana.press(TAB)
    await ana.click("menu")
    await ana.choose("Pause")
    assert "paused" in bo.words, ana.text
    await ana.press("p", "ase")
    assert "Half a phrase" in ana.text


@pytest.mark.parametrize("size", [(1, 1), (39, 16), (40, 15), (320, 100)])
async def test_any_size_can_be_come_back_from(night, size):
    (ana,) = await night.seat("memoria", ("Ana",))
    before = ana.text
    ana.size = size
    ana.on_resize()
    await night.wait(1)
    await ana.resize(80, 24)
    await ana.until(lambda: ana.text == before)


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("\x02\x02\x02\x0b", "one two th"),
        ("\x1b[1;3D\x1b[1;3D\x1bd", "one three"),
        ("\x01\x04\x06X", "nXe two three"),
        ("\x17\x17four", "one four"),
        ("\x15\x1a", "one two three"),
        ("\x17\x1a\x17\x1a", "one two three"),
        (f"{LEFT}a{LEFT}b{BACKSPACE}c\x05d", "one two threcaed"),  # In one packet, they keep their order.
        ("\u200cx\u00a0y\u3000z", "one two three\u200cx y z"),
        (f"ที่{BACKSPACE}", "one two threeที"),
        (f"👩\u200d🚀🇫🇷🇩🇪❤️{BACKSPACE * 2}!👍🏽{BACKSPACE}", "one two three👩\u200d🚀🇫🇷!"),
        (f"👩\u200d🚀{BACKSPACE}", "one two three"),
        (f"⭐\ufe0f1\ufe0f\u20e3🐱\u200d🐉{BACKSPACE * 3}", "one two three"),
    ],
)
async def test_the_usual_editing_keys(night, keys, left):
    (ana,) = await night.seat("amnesia", ("Ana",))
    await ana.press(TAB, "one two three", keys, "\r\n")
    assert [line.text for line in night.table.chat.lines] == [left] and "tab game" in ana.words


async def test_the_real_cursor_is_at_the_caret_and_a_key_costs_few_bytes(night):
    ana, _ = await writing_a_story(night)
    await ana.press("小明 said")
    before = len(ana.raw)
    await ana.press("x", LEFT)
    cursor = ana.rows and ana.screen.cursor
    assert not cursor.hidden and ana.screen.buffer[cursor.y][cursor.x].data == "x" and len(ana.raw) - before < 100
    await ana.press(ENTER, "\x05", ENTER, ENTER)
    assert ana.rows and ana.screen.cursor.hidden


async def test_shortcuts_work_with_caps_lock_and_on_a_russian_layout_and_typing_is_left_alone(night):
    (ana,) = await night.seat("amnesia", ("Ana",))
    await ana.press("B", "и", "с", "Мир", ENTER)
    assert len(night.table.seats) == 3 and night.table.chat.lines[0].text == "Мир"


@pytest.mark.parametrize("size", [(40, 16), (160, 48)])
async def test_the_chat_scrolls_back_past_what_a_frame_holds(night, size):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"), size)
    await bo.press(TAB, *(f"line {number}.\r" for number in range(60)))
    await ana.press(TAB)
    assert "line 59." in ana.words and "line 0." not in ana.words
    await ana.press(PAGE_UP * 25)
    await bo.press("more\r")
    assert "line 0." in ana.words


async def test_markup_stays_text_in_dialogs_and_editors(night):
    ana, _ = await night.seat("amnesia", ("Ana", "[/b][@click=app.x]"))
    await ana.press("m")
    await ana.choose("Remove someone")
    assert "1 [/b][@click=app.x]" in ana.words
    await ana.press("2", ENTER, "m")
    await ana.choose("Change your name")
    await ana.press("[/b][@click=app.x]", ENTER)
    assert "already called '[/b][@click=app.x]'" in ana.words


async def test_a_late_reply_is_not_typed(night):
    (ana,) = await night.seat("amnesia", ("Ana",))
    await ana.press(TAB, "a\x1b]11;rgb:ff", "ff/ffff/ffff\x07b\x1b[?62;4c", ENTER)
    assert night.table.chat.lines[0].text == "ab"


async def test_what_is_typed_when_time_runs_out_is_sent_and_its_writer_is_told(night):
    ana, bo, _ = await at_the_recall(night, timers="normal")
    await ana.press("Half of a phr")
    await night.wait(night.table.clock.timers[night.table.seats[0].open_prompt.timer] - night.table.clock.played)
    await night.wait(0.1)
    assert "what you had typed was sent" in ana.words and "was sent" not in bo.words
    assert night.table.match.phase.said == "Half of a phr"


@pytest.mark.parametrize(("code", "hint"), [("en", "twice"), ("fr", "2 fois"), ("es", "2 veces"), ("de", "2x")])
async def test_the_smallest_screen_says_how_to_send_a_story_and_where_the_menu_is(night, code, hint):
    ana = await night.connect(f"new memoria --name Ana --lang {code}", (40, 16))
    await night.connect(f"join {night.table.code} --name Bo")
    await ana.press(ENTER, "1", ENTER, "1", ENTER, "Once")
    assert hint in ana.rows[-1] and "men" in ana.rows[-1].lower()
