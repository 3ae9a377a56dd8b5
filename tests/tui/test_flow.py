"""At a terminal, nobody presses "continue"."""

from games.engine import events
from games.protocol.requests import Command
from tests.support.players import ENTER, ESC, PAGE_UP


async def at_a_verdict(night, **how):
    players = ana, bo, chidi = await night.seat("amnesia", timers="normal", **how)
    await ana.press(ENTER)
    await night.read_phrases(players)
    await ana.press("Not that", ENTER)
    await chidi.press(ENTER)
    await bo.press(ENTER)
    return players


async def test_a_verdict_is_shown_in_full_and_then_goes_by_itself(night):
    _, bo, _ = await at_a_verdict(night)
    await night.wait(7)
    assert "+2 for the bluff" in bo.words and "Going on in a moment" in bo.words
    await night.wait(2.5)
    assert "Type your phrase" in bo.words


async def test_one_key_holds_it_even_during_the_show_and_enter_lets_it_go(night):
    ana, bo, chidi = await at_a_verdict(night)
    await chidi.press("w")
    await night.wait(60)
    assert "+2 for the bluff" in ana.words and "Chidi asked us to wait" in ana.words
    await chidi.press(ENTER)
    assert "Type your phrase" in bo.words


async def test_any_key_brings_an_idle_player_back(night):
    ana, bo, chidi = await night.seat("amnesia", timers="normal")
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    await night.read_phrases([ana])
    await ana.press("Not that", ENTER)
    await night.wait(40)
    assert "going on without you" in chidi.words
    await chidi.press("x")
    assert not night.table.seats[2].idle


async def test_stepping_back_from_the_menu_keeps_what_was_just_typed(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"))
    await ana.press(ENTER, "1", ENTER, "1", ENTER, "Half a tale", ESC)
    await ana.sees("Go back a step")
    await ana.choose("Go back a step")
    await ana.press("2", ENTER)
    assert "Half a tale" in ana.words


async def test_the_host_gives_a_seat_back_with_one_key(night):
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"), size=(40, 16))
    await bo.hang_up()
    back = await night.connect()
    await back.press(ENTER, night.table.code, ENTER, "Bo", ENTER, ENTER)
    assert "Somebody has joined as Bo" in ana.words and "y give it back" in ana.words
    await ana.press("y")
    assert [(seat.name, seat.away) for seat in night.table.seats] == [("Ana", False), ("Bo", False)]
    assert "Bo you" in back.words


async def test_the_smallest_screen_has_the_final_scores_and_the_album(night):
    ana, *_ = await at_a_verdict(night, size=(40, 16))
    await night.wait(10)
    await ana.press(ESC)
    await ana.sees("Menu")
    await ana.choose("End the game")
    await ana.press(ENTER)
    await night.wait(10)
    assert "Ana wins! ▲ Ana 2 ● Bo 0 ■ Chidi 0" in ana.words
    await ana.press("a")
    assert f"album {night.table.seats[0].rejoin} > night.html" in ana.words


async def test_the_smallest_screen_says_whose_repeat_follows_a_steal(night):
    players = ana, bo, chidi = await night.seat("amnesia", size=(40, 16))
    await ana.press(ENTER)
    await night.read_phrases(players)
    await ana.press("Nothing like it at all, and a good deal longer than the card ever was", ENTER)
    await chidi.choose("Steal")
    await chidi.press("Nor is this anything like it, though it goes on for just as long", ENTER)
    await bo.press(ENTER, ENTER)
    await night.wait(6)
    assert "Ana said [Nothing like it" in bo.words and "+2 for the bluff" in bo.words and "[…]" not in bo.words
    await bo.press(PAGE_UP)
    assert "Chidi said [Nor is this" in bo.words


async def test_keeping_a_deck_under_a_name_in_use_asks_and_its_owner_removes_it_from_the_home_screen(night):
    hub = night.services.hub
    ana = await night.connect("new amnesia --name Ana --bots 1 --set timers=off", key="SHA256:ana")
    await ana.press("w", "Bo irons his socks", ENTER, ENTER, "m")
    await ana.choose("End the game")
    await ana.press(ENTER)
    await night.wait(10)
    for outcome in ("as the deck 'ours'", "You already have a deck called 'ours'"):
        await ana.press("m")
        await ana.choose("Keep our phrases as a deck")
        await ana.press("ours", ENTER)
        await ana.sees(outcome)
    await ana.choose("Choose another name")
    await ana.press(" too", ENTER)
    await ana.sees("as the deck 'ours too'")
    home = await night.connect(user="", key="SHA256:ana")
    await home.choose("Your decks")
    await home.sees("ours too: 1 card")
    await home.choose("ours too: 1 card")
    await home.sees("Bo irons his socks")
    await home.press("m")
    await home.choose("Remove this deck")
    await home.choose("Yes, delete it")
    await home.sees("What shall we play?")
    assert [deck.name for deck in hub.catalog.uploads] == ["ours"]


async def test_newcomers_who_play_on_do_not_see_the_earlier_players_in_a_terminals_album(night):
    ana, _ = await night.seat("amnesia", ("Ana", "Bo"))
    await ana.press(ENTER)
    live = night.services.hub.find(night.table.code)

    async def send(name, command):
        seat = next(seat for seat in night.table.seats if seat.name == name)
        await live.apply(events.Sent(seat.id, Command(command)))

    await send("Ana", "end")
    await send("Ana", "lobby")
    cy, _ = [await night.connect(f"join {night.table.code} --name {name}", (140, 42)) for name in ("Cy", "Di")]
    await send("Ana", "leave")
    await send("Bo", "leave")
    await night.wait(1)
    await cy.press(ENTER)
    await send("Cy", "end")
    await night.wait(30)
    await cy.press("a")
    assert "A night to misremember" in cy.words and "Di" in cy.words and "Ana" not in cy.words
