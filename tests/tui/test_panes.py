"""Panes that stay put, and keys that keep their meaning."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from games.protocol.requests import Command
from tests.support.players import ENTER, LEFT, PAGE_DOWN, PAGE_UP, TAB, UP, pasted
from tests.support.tour import CROWD, SIZES, amnesia, sixteen, teams
from tui.names import shortened


def frames_of_panes(player):
    return [
        (y, found.start(), found[1])
        for y, row in enumerate(player.rows)
        for found in re.finditer("╭─ (Board|Players|▶)", row)
    ]


async def writing_a_story(night, **how):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), **how)
    await ana.press(ENTER, "2", ENTER, "1", ENTER)
    return ana, bo


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
async def test_the_board_the_players_and_the_answer_are_in_one_place_all_through_a_round(night, size):
    asked = ("roll", "recall", "verifier", "declare", "verdict")
    places = [frames_of_panes(player) async for name, player in amnesia(night, size) if name in asked]
    assert len(places[0]) == 3 and places == [places[0]] * len(asked)


@pytest.mark.parametrize(("size", "least_rows"), [((40, 16), 5), ((80, 24), 12), ((140, 42), 28)])
async def test_pictures_grow_with_the_room_and_are_in_sight_while_a_story_is_written(night, size, least_rows):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), size)

    def rows_of_pictures():
        return sum(any(cell.bg == "afd7ff" for cell in ana.screen.buffer[y].values()) for y, _ in enumerate(ana.rows))

    await ana.press(ENTER)
    await night.wait(13)
    assert rows_of_pictures() >= least_rows
    await ana.press("1", ENTER, "1", ENTER)
    assert rows_of_pictures() >= 4 and "Write your story" in ana.words


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_pawn_behind_the_start_is_turned_over_and_is_not_on_it(night, size):
    async for _, player in teams(night, size):
        y, row = next((y, row) for y, row in enumerate(player.rows) if re.search("START|GO", row))
        on_the_start = player.rows[y + 1][re.search("START|GO", row).start() :][:5]
        assert "♡" in player.text and not set(on_the_start) & set("▲●■◆▼★✚♥")


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.text("ab小", min_size=8, max_size=12), st.text("cd", min_size=1, max_size=9), st.integers(5, 12))
def test_two_names_that_start_alike_are_shortened_differently(start, end, width):
    names = (f"{start}x{end}", f"{start}y{end}")
    one, other = (shortened(name, names, width) for name in names)
    assert one != other and max(cell_len(one), cell_len(other)) <= width


def test_sixteen_names_are_all_different_at_any_width():
    for width in range(4, 14):
        assert len({shortened(name, CROWD, width) for name in CROWD}) == len(CROWD)


async def test_enter_twice_sends_a_story_from_the_middle_of_a_word_and_splits_nothing(night):
    ana, _ = await writing_a_story(night)
    await ana.press("We lost a dog", ENTER, "It came back.", UP, LEFT * 4, ENTER, ENTER)
    assert night.table.match.tellings[0].story == "We lost a dog\nIt came back."


async def test_a_story_that_is_longer_than_its_box_has_a_scroll_bar(night):
    ana, _ = await writing_a_story(night)

    def has_a_bar():
        return ana.rows and any(
            ana.screen.buffer[20][x].reverse or ana.screen.buffer[20][x].bg == "cdb0ff" for x in range(80)
        )

    await ana.press("One line")
    assert not has_a_bar()
    await ana.press("\rand another" * 8)
    assert has_a_bar()


@pytest.mark.parametrize("keys", ["we never met", pasted("we never\rmet")], ids=["typed", "pasted"])
async def test_what_is_typed_during_a_reveal_is_all_in_the_answer_that_follows(night, keys):
    ana, bo = await writing_a_story(night)
    await ana.press("Once.", ENTER, ENTER)
    await bo.press("1", ENTER, "1", ENTER, "Twice.", ENTER, ENTER, ENTER, "1", ENTER, ENTER)
    assert "or start typing" in ana.words
    await ana.press(keys, ENTER)
    await night.wait(6)
    assert "Ana: we never met" in bo.words


async def test_the_chat_opens_during_a_reveal(night):
    async for name, player in amnesia(night, (80, 24)):
        if name == "suspense":
            await player.hit("cmy word\r")
            assert night.table.chat.lines[-1].text == "my word"
            break


async def test_a_new_move_takes_the_keyboard_from_the_chat_but_not_in_the_middle_of_a_line(night):
    ana, bo, chidi = await night.seat("memoria")
    await bo.press(TAB)
    await chidi.press(TAB, "here we")
    await ana.press(ENTER)
    await bo.press("1", ENTER)
    assert "or a bluff?" in chidi.words
    await chidi.press(" go", ENTER, "2", ENTER)
    assert [line.text for line in night.table.chat.lines] == ["here we go"]
    assert "Which pictures" in bo.words and "Which pictures" in chidi.words


async def test_a_menus_keys_are_the_same_for_everybody_at_every_moment(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"), size=(140, 42))
    keys = {}
    for starts in (False, True):
        if starts:
            await ana.press(ENTER)
        for player in (ana, bo):
            await player.press("m")
            for key, label in re.findall(r"│  (\S) (\S.*?) *│", "\n".join(row[38:102] for row in player.rows)):
                assert keys.setdefault(label, key) == key
            await player.click("esc back")
    assert (keys["Leave"], keys["End the game"]) == ("q", "e")


async def test_a_hidden_hand_is_still_hidden_after_a_reconnect(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), hands="own")
    await ana.press(ENTER, "h")
    await ana.hang_up()
    back = await night.connect(f"rejoin {night.table.seats[0].rejoin}")
    assert "Hidden" in back.words and b"175;215;255" not in back.raw


async def test_in_spoken_play_your_own_card_is_face_down_until_you_peek(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), mode="spoken")
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    await ana.press("2", ENTER)
    seen = ["BLUFF]" in ana.words]
    for _ in range(2):
        await ana.press("h")
        seen.append("BLUFF]" in ana.words)
    assert seen == [False, True, False] and "only you see this" in ana.words


@pytest.mark.parametrize("motion", [True, False])
async def test_a_die_tumbles_unless_they_have_asked_for_less_motion(night, motion):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    if not motion:
        await ana.press("m", "v", ENTER)
        await ana.choose("Less motion")
    await ana.press(ENTER, ENTER)
    pips = set()
    for _ in range(8):
        pips.add("".join(row[24:] for row in ana.rows[6:17]).count("●"))
        await night.wait(0.1)
    assert len(pips) == (6 if motion else 1) and "rolling" not in ana.words


async def test_a_timeout_and_an_undo_are_said_in_the_answers_pane(night):
    players = ana, bo, chidi = await night.seat("amnesia", timers="normal")
    await ana.press(ENTER)
    await night.read_phrases(players)
    await ana.press("Not that", ENTER)
    await night.wait(20.5)
    assert "Your time ran out." in "".join(chidi.rows[-6:]) and "ran out" not in bo.words
    await night.services.hub.find(night.table.code).connections[night.table.roster.host].send(Command("undo"))
    await night.settle()
    assert "Ana " in chidi.rows[-2]


async def test_a_whole_turn_can_be_played_with_the_mouse_alone(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), mode="spoken")
    await ana.click("Start the game")
    await ana.click("sandwich")
    assert "z back" in ana.words
    await ana.click("sandwich")
    for player in (ana, bo):
        await player.click("I have one")
    for label in ("Bluff", "Bluff", "mushroom", "enter confirm"):
        await ana.click(label)
    telling = night.table.match.telling
    assert (telling.committed, len(telling.used)) == ("bluff", 1)


@pytest.mark.parametrize("size", [(40, 16), (140, 42), (30, 10)])
async def test_a_resize_keeps_what_is_ticked_and_what_is_pointed_at(night, size):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"))
    await ana.press(ENTER, "1", ENTER, "2", "4")
    before = ana.text
    await ana.resize(*size)
    await ana.resize(80, 24)
    assert ana.text == before and "[4 ✓" in before


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_undo_and_redo_take_a_story_in_and_out_of_its_scroll_bar(night, size):
    ana, _ = await writing_a_story(night, size=size)
    await ana.press("Once", pasted("\rand again" * 9), "\x1a", "\x19", "\x1a", " more", ENTER, ENTER)
    assert night.table.match.tellings[0].story == "Once more"


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_verifier_sees_the_card_and_the_repeat_however_much_they_differ(night, size):
    players = ana, bo, _ = await night.seat("amnesia", size=size)
    await ana.press(ENTER)
    await night.read_phrases(players)
    await ana.press("Zebras object that every single word here differs", ENTER)
    assert "Zebras object that every single word here differs" in bo.words
    assert night.table.match.hands[0].text in re.sub(r"[][]", "", bo.words)


async def test_the_rest_of_a_secret_phrase_goes_nowhere_when_the_game_starts_under_it(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await bo.press("w", "My half")
    await ana.press(ENTER)
    await bo.press(*" comes", ENTER)
    assert night.table.chat.lines == [] and "Roll the die" in bo.words


async def test_on_the_smallest_screen_the_chat_makes_way_for_a_reading_and_keeps_its_line(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"), size=(40, 16))
    await ana.press(ENTER, ENTER, "c", "hurry")
    await bo.press(ENTER)
    await night.wait(2.1)
    assert night.table.match.hands[0].text.split()[0] in ana.words
    await ana.press("c")
    await night.wait(30)
    await ana.press(TAB)
    assert "hurry" in ana.words


async def test_neither_the_rules_nor_the_menu_give_a_reveal_away(night):
    players = ana, bo, chidi = await night.seat("amnesia", size=(140, 42))
    await ana.press(ENTER)
    await night.read_phrases(players)
    night.table.match.pawns[0].space = 11
    await ana.press("Not that", ENTER)
    await chidi.press(ENTER)
    await bo.press(ENTER)
    await ana.hit("m")
    await chidi.hit("?")
    assert night.table.status == "over" and "Leave" in ana.words and "album" not in ana.words
    assert "Score card" in chidi.words and "Right now" not in chidi.words


async def test_a_double_click_counts_once(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press("\x1b[<0;40;21M\x1b[<0;40;21m")
    await ana.hit("\x1b[<0;40;21M\x1b[<0;40;21m")
    assert "Roll the die" in ana.words


async def test_a_long_chat_line_can_be_read_to_its_end_and_answered_beside_sixteen_players(night):
    host, last, _ = await sixteen(night, (80, 24), "amnesia", teams=8)
    await host.press(TAB, "First " + "and on " * 30 + "last", ENTER)
    assert "Alexandra: First" in last.words and "last" not in last.words.split()
    await last.press(TAB, "my reply")
    assert "last my reply" in last.words
    await last.press(PAGE_UP * 2)
    assert "Alexandra: First" in last.words


async def test_a_story_stays_where_its_reader_has_paged_to(night):
    players = ana, bo, chidi = await night.seat("memoria")
    await ana.press(ENTER)
    for player in players:
        await player.press("1", ENTER, "1", ENTER, pasted(" ".join(f"word{at}" for at in range(300))), ENTER, ENTER)
    await bo.press(PAGE_DOWN)
    place = bo.rows[5]
    await bo.press(ENTER)
    await chidi.press("When?", ENTER)
    await ana.press("Last May.", ENTER)
    assert bo.rows[5][24:70] == place[24:70] and "word0 " not in bo.words and "Last May." in chidi.words


async def test_on_the_smallest_screen_a_picture_on_another_page_is_chosen_by_mouse(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), size=(40, 16))
    await ana.press(ENTER, "1", ENTER)
    for label in ("owl", "enter confirm"):
        await ana.click(label)
    assert "Write your story" in ana.words and "owl" in ana.words
