"""What players see and do at a table."""

import re

from games.memoria import cards
from tests.support.players import CTRL_C, DOWN, ENTER, RIGHT, TAB, pasted
from tui.adapter.display import LEAVE


def chunk_on(player):
    """The words in the reading's frame."""
    found = re.search(r"▄▖ (.*?) ?[●○]( [●○])+ ▝", player.words)
    return found and found[1]


async def test_a_code_and_a_name_seat_a_guest(night):
    await night.seat("memoria", ("Ana",))
    bo = await night.connect()
    assert "Join with a code" in bo.words and "on the host's screen" in bo.words
    await bo.press(ENTER, night.table.code, ENTER, "Bo", ENTER)
    assert [seat.name for seat in night.table.seats] == ["Ana", "Bo"]


async def test_a_table_that_is_listed_as_it_opens_takes_no_other_choices_place(night):
    bo = await night.connect()
    await bo.press("2")
    await night.seat("memoria", ("Ana",), listed="yes")
    assert f"Join table {night.table.code}" in bo.words
    await bo.press(ENTER, "Bo", ENTER)
    assert [live.table.game for live in night.services.hub.tables.values()] == ["memoria", "amnesia"]


async def test_the_host_changes_settings_by_arrows_by_digits_and_by_mouse(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(RIGHT, "s")
    await ana.choose("Length")
    await ana.choose("short")
    await ana.click("Deck")
    await ana.click("kids")
    await ana.press(ENTER)
    await ana.sees("classic,kids")  # The decks folder is looked at first, in a thread.
    assert {"mode": "spoken", "length": "short", "deck": "classic,kids"}.items() <= night.table.settings.items()


async def test_a_phrase_written_in_the_lobby_shows_only_to_its_author(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await bo.press("w", "Ana alphabetises her socks", ENTER)
    assert "alphabetises" in bo.words and "written 1 phrase" in ana.words
    assert b"alphabetises" not in ana.raw


async def test_a_reading_comes_in_chunks_and_then_is_gone(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    chunks = []
    await night.wait(1.3)
    while "Ana's phrase" in bo.words:
        chunks += [chunk] if (chunk := chunk_on(bo)) and chunk not in chunks[-1:] else []
        await night.wait(0.2)
    assert len(chunks) > 1 and " ".join(chunks) == night.table.match.hands[0].text
    assert not any(chunk in bo.words for chunk in chunks)


async def test_a_reading_waits_for_a_congested_link(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    await night.wait(1.3)
    first, sent = chunk_on(bo), len(bo.raw)
    bo.link_is_clear.clear()
    await night.wait(4)
    assert len(bo.raw) == sent
    bo.link_is_clear.set()
    await night.settle()
    while chunk_on(bo) == first:
        await night.wait(0.1)
    assert night.table.match.hands[0].text.startswith(f"{first} {chunk_on(bo)}")


async def test_a_reveal_holds_the_card_back_a_beat_and_any_key_skips_it(night):
    players = ana, bo, chidi = await night.seat("amnesia", mode="spoken")
    await ana.press(ENTER)
    for player in (*players, bo, chidi, ana, ana):
        await player.press(ENTER)
    card = night.table.match.hands[0].text
    assert card in bo.words and card.encode() not in ana.raw + chidi.raw
    await bo.press("h")
    assert card not in bo.words and "Hidden" in bo.words
    await bo.press(ENTER)
    assert "Choose first" in bo.words
    await chidi.choose("Challenge")
    await bo.press("2", ENTER)
    assert card not in chidi.words and "CAUGHT" not in chidi.words
    await chidi.press("x")
    assert card in chidi.words and "+1 for catching" in chidi.words
    assert "+1 for catching" not in ana.words
    await night.wait(5)
    assert "Ana you -1" in ana.words


async def test_votes_flip_one_at_a_time_before_the_speakers_card(night):
    players = ana, bo, chidi = await night.seat("memoria")
    await ana.press(ENTER)
    for player in players:
        await player.press("1", ENTER, "1", ENTER, "Once.", ENTER, ENTER)
    for player, keys in ((bo, ENTER), (chidi, ENTER), (bo, f"2{ENTER}"), (chidi, f"1{ENTER}")):
        await player.press(*keys)
    await bo.press(ENTER)
    await chidi.press(ENTER)
    steps = []
    for _ in range(30):
        step = ("✗ BLUFF" in ana.words, *(ana.words.count("● MEMORIA") > n for n in (0, 1)), "+1" in ana.words)
        steps += [sum(step)] if step == tuple(sorted(step, reverse=True)) else [None]
        await night.wait(0.2)
    assert list(dict.fromkeys(steps)) == [0, 1, 2, 3, 4]


async def test_a_table_switches_game_with_nobody_reconnecting(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(ENTER, "m")
    await ana.choose("End the game")
    await ana.press(ENTER)
    await night.wait(5)
    await ana.press("g", ENTER, ENTER)
    assert "1 Memoria" in bo.words


async def test_the_lobbys_arrows_stay_on_a_setting_when_the_list_changes(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(DOWN, RIGHT)
    assert "‹ Memoria Bluff ›" in ana.words


async def test_a_guest_with_no_key_who_gives_the_name_of_an_empty_seat_is_asked_for_its_token(night):
    _, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await bo.hang_up()
    for typed in ("", night.table.seats[1].rejoin):
        back = await night.connect()
        await back.press(ENTER, night.table.code, ENTER, "bo", ENTER)
        assert "A seat is being kept for Bo" in back.words
        await back.press(*filter(None, (typed, ENTER)))
        assert [seat.name for seat in night.table.seats] == ["Ana", "Bo", "bo 2"]
        assert night.table.seats[1].away == (not typed)


async def test_on_the_smallest_screen_news_makes_way_once_it_has_had_its_time(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"), size=(40, 16))
    await ana.press(ENTER)
    await bo.press(TAB, "Hurry up", ENTER)
    await ana.press("1", ENTER)
    assert "Hurry up" in ana.words
    await night.wait(30)
    await ana.press("1", ENTER)
    assert "Hurry up" not in ana.words


async def test_practice_teaches_the_move_in_hand(night):
    ana = await night.connect()
    await ana.choose("Practice: Amnesia")
    await ana.press("Ana", ENTER)
    await night.read_phrases([ana])
    assert "Exact: +1" in ana.words and "bot" in ana.words


async def test_a_spectator_guesses_along(night):
    players = ana, bo, chidi = await night.seat("amnesia")
    watcher = await night.connect(f"watch {night.table.code} --name Wyn")
    await ana.press(ENTER)
    await night.read_phrases(players)
    await ana.press("Not that", ENTER)
    assert "only you" not in watcher.words
    await watcher.choose("A bluff")
    await chidi.press(ENTER)
    await bo.press(ENTER)
    await night.wait(6)
    assert "1 right out of 1" in watcher.words


async def test_ctrl_c_asks_then_leaves_with_the_terminal_restored_and_the_token_printed(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(TAB, CTRL_C)
    assert "Leave Misremember?" in ana.words and not ana.session.done()
    await ana.press(CTRL_C)
    outcome = await ana.session
    assert ana.raw.endswith(LEAVE.encode())
    assert f"rejoin {night.table.seats[0].rejoin}" in outcome.out


async def test_giving_up_a_seat_leads_home(night):
    _, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await bo.press(CTRL_C)
    await bo.choose("Give up my seat")
    assert "What shall we play?" in bo.words
    assert [seat.name for seat in night.table.seats] == ["Ana"]


async def test_a_removed_player_is_told_and_gets_their_terminal_back(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press("m")
    await ana.choose("Remove someone")
    await ana.press(ENTER)
    assert "Remove them?" in ana.words and "Yes, and lock the table" in ana.words and not bo.session.done()
    await ana.press(ENTER)
    assert "removed you" in (await bo.session).out
    assert bo.raw.endswith(LEAVE.encode())


async def test_an_idle_screen_gets_only_its_clock(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), timers="normal")
    await ana.press(ENTER)
    await ana.repaint()
    before = len(ana.raw)
    await night.wait(20.1)
    assert "3:40" in ana.rows[0]
    assert len(ana.raw) - before < 20 * 60


async def test_the_tv_has_no_name_guess_or_stale_notice(night):
    players = ana, *_ = await night.seat("amnesia")
    tv = await night.connect(f"watch {night.table.code} --tv", (160, 48))
    assert len(night.table.roster.everyone) == 3 and "joined" not in tv.words
    await ana.press(ENTER, TAB, "Here we go", ENTER, TAB)
    assert "Here we go" in tv.words
    await night.read_phrases(players)
    await ana.press("Not that", ENTER)
    await night.wait(30)
    await tv.press("m", "c")
    assert "Not that" in tv.words and not re.search("Guess|only you|Here we go|Menu|send", tv.words)
    await tv.press(CTRL_C)
    assert (await tv.session).status == 0


async def test_on_the_smallest_screen_a_vote_shows_the_answers_and_the_story_is_a_key_away(night):
    players = ana, bo, chidi = await night.seat("memoria", size=(40, 16))
    await ana.press(ENTER)
    for player in players:
        await player.press("1", ENTER, "1", ENTER, pasted("It began so. " + "And so on. " * 40), ENTER, ENTER)
    await bo.press("Who was there?", ENTER)
    await chidi.press("When?", ENTER)
    await ana.press("Only the goat.", ENTER, "Last May.", ENTER)
    assert all(words in bo.words for words in ("Only the goat.", "Last May.", "1 Memoria", "2 Bluff", "space more"))
    await bo.press(" ")
    assert "It began so." in bo.words


async def test_the_repeat_and_the_card_are_both_whole_with_their_differences_marked(night):
    players = ana, bo, chidi = await night.seat("amnesia", size=(40, 16))
    await ana.press(ENTER)
    await night.read_phrases(players)
    *start, last_but_one, last = night.table.match.hands[0].text.split()
    await ana.press(" ".join([*start, "blue", "zebra"]), ENTER)
    await chidi.press(ENTER)
    await bo.press(ENTER)
    await night.wait(6)
    assert f"Ana said {' '.join(start)} [blue zebra] {' '.join(start)} [{last_but_one} {last}]" in chidi.words


async def test_a_long_label_is_given_whole(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), deck="moments")
    await ana.press(ENTER)
    labels = [cards.picture(night.table, snatch).label for snatch in night.table.match.shared]
    assert max(map(len, labels)) > 12 and [word for word in " ".join(labels).split() if word not in ana.text] == []
