"""Whole games in each kind of room, in a browser and at a terminal. The video call is in `test_share.py`."""

import pytest

from tests.support.browsers import LAPTOP, TV
from tests.support.players import ENTER

pytestmark = pytest.mark.slow

TABLET = (820, 1100)
_NOTES_WHAT_IS_SAID = "window.said = []; speechSynthesis.speak = (speech) => said.push(speech.text);"


async def add_players(tab, *names):
    for name in names:
        await tab.tap("Add a player on this device")
        await tab.type(name)


async def press_on(room, tab):
    """One press, or a wait for a result to go on."""
    if await tab.asked() != "handover" and await tab.page.locator("#dock [data-use=all_pass]").is_visible():
        await tab.tap("Everyone else passes")
    elif await tab.page.locator("#dock form[data-auto]").count() or not await tab.move():
        await room.wait(2)


async def test_on_a_sofa_only_the_verifier_touches_a_phone_during_a_turn(room):
    phones = await room.party("amnesia", ("Ana", "Bo", "Chidi", "Dee"), mode="spoken", length="short")
    tv = await room.phone(f"{room.table.code}/tv", size=TV)
    called = False
    while room.table.status != "over":
        awaited = [tab for tab in phones if await tab.page.locator("#app.my-move").count()]
        verifiers = [tab for tab in awaited if await tab.page.locator("#dock [data-use=all_pass]").count()]
        if verifiers and not called:
            await verifiers[0].tap("Enter a call")
            await verifiers[0].tap("Dee challenges")
            await tv.sees("Dee")
            called = True
        await (press_on(room, (verifiers or awaited)[0]) if awaited else room.wait(2))
    assert called and room.table.seats[3].id not in room.table.winners


@pytest.mark.parametrize(("game", "length"), [("amnesia", "short"), ("memoria", "quick")])
async def test_three_people_share_one_tablet_through_reloads(room, game, length):
    tablet = await room.host(game, size=TABLET)
    await tablet.tap("We talk")
    await tablet.set("length", length)
    await add_players(tablet, "Bo", "Chidi")
    await tablet.choose("start")
    passed_to = []
    while room.table.status != "over":
        if await tablet.asked() == "handover":
            assert await tablet.page.locator("[data-panel=verifier], [data-panel=hand]").count() == 0
            passed_to.append((await tablet.text("#dock .question")).split()[3])
            if len(passed_to) == 2:
                await tablet.reload()
                assert await tablet.asked() == "handover"
        await press_on(room, tablet)
    assert set(passed_to) == {"Ana.", "Bo.", "Chidi."} and len(room.server.hub.find(room.table.code).connections) == 1


async def test_a_seat_moves_from_the_tablet_to_a_phone_of_its_own(room):
    tablet = await room.host("memoria", size=TABLET)
    await tablet.tap("We talk")
    await add_players(tablet, "Bo", "Chidi")
    await tablet.tap("Pass this device on")
    await tablet.tap("Bo")
    await tablet.menu("Move to another device")
    phone = await room.phone(await tablet.page.get_attribute(".sheet .address a", "href"))
    (device,) = room.table.roster.devices
    assert [room.table.name(seat) for seat in device.seats] == ["Ana", "Chidi"]
    assert '"you":"Bo"' in await phone.heard() and not any(seat.away for seat in room.table.seats)


async def test_a_child_who_cannot_read_plays_by_colour_pictures_and_voice(room):
    ana = await room.host("memoria")
    await ana.tap("Made for")
    await ana.tap("young children")
    await ana.set("length", "quick")
    child = await room.device()
    await child.page.add_init_script(_NOTES_WHAT_IS_SAID)
    await (await child.open(room.table.code)).type("Mo")
    await ana.choose("start")
    while room.table.status != "over":
        if await child.asked() == "vote":
            cards = [await child.page.locator(f"#dock .{colour}").bounding_box() for colour in ("green", "red")]
            assert all(card["height"] >= 150 and card["width"] >= 150 for card in cards)
        for tab in (child, ana):
            await tab.move()
    said = " ".join(await child.page.evaluate("said"))
    assert "a memory, or a bluff? Green:" in said and "Which pictures" in said
    assert await child.page.locator("h1 .who").count() == 1


async def test_a_class_plays_at_the_teachers_laptop(room):
    teacher = await room.host("memoria", "Teacher", size=LAPTOP)
    await teacher.tap("Made for")
    await teacher.tap("a class")
    await teacher.tap("Make the teams")
    await teacher.tap("6 teams")
    assert "minutes" in await teacher.text(".blurb")
    await teacher.choose("start")
    while room.table.status != "over":
        assert await teacher.asked() != "handover"
        await press_on(room, teacher)
    await room.wait(14)
    assert "Foxes" in await teacher.text("[data-seats]") and room.table.album.told == ()


async def keys_until_the_end(night, terminal):
    passed_to = set()
    while night.table.status != "over":
        frame = next(iter(night.services.hub.find(night.table.code).connections.values())).frame()
        if frame.prompt and frame.prompt.id == "handover":
            await night.wait(0.1)
            assert f"Pass this to {frame.you}." in terminal.words and "Only you" not in terminal.words
            passed_to.add(frame.you)
            await terminal.press(ENTER)
        elif frame.control("all_pass"):
            await terminal.press("g")
        elif frame.prompt and not frame.prompt.auto:
            await terminal.press(*["1"] * (len(frame.prompt.options) > 1), ENTER)
        else:
            await night.wait(2)
    return passed_to


@pytest.mark.parametrize("command", ["amnesia --set length=short", "memoria --set preset=children --set length=quick"])
async def test_three_people_share_one_terminal(room, command):
    night = room.night
    terminal = await night.connect(f"new {command} --set mode=spoken --set timers=thinking --name Ana")
    for name in ("Bo", "Chidi"):
        await terminal.press("o", name, ENTER)
    await terminal.press(ENTER)
    assert await keys_until_the_end(night, terminal) == {"Ana", "Bo", "Chidi"}


async def test_a_class_plays_at_the_teachers_terminal(room):
    night = room.night
    terminal = await night.connect("new memoria --set preset=class --set length=quick --name Teacher", (140, 42))
    await terminal.press("t")
    await terminal.choose("4 teams")
    await terminal.press(ENTER)
    assert await keys_until_the_end(night, terminal) == set() and len(night.table.winners) > 0


async def test_the_next_player_on_a_tablet_finds_nothing_that_the_last_one_typed_or_uncovered(room):
    tablet = await room.host("amnesia", size=TABLET)
    await tablet.tap("We talk")
    await add_players(tablet, "Bo")
    await tablet.tap("Write a secret phrase")
    await tablet.page.fill(".sheet [name=answer]", "Quokka marmalade")
    await tablet.tap("Close")
    await tablet.page.evaluate("document.documentElement.classList.remove('cover-hand')")
    await tablet.tap("Pass this device on")
    await tablet.tap("Bo")
    await tablet.tap("Write a secret phrase")
    assert await tablet.page.input_value(".sheet [name=answer]") == ""
    assert "Quokka" not in await tablet.page.evaluate("JSON.stringify(sessionStorage)")
    assert await tablet.page.locator("html.cover-hand").count() == 1


async def test_a_question_closes_when_the_device_turns_to_another_player(room):
    tablet = await room.host("memoria", size=TABLET)
    await tablet.tap("We talk")
    await add_players(tablet, "Xu")
    bo = await room.device()
    await (await bo.open(room.table.code)).type("Bo")
    await tablet.choose("start")
    while await tablet.asked() != "tell":
        await bo.move()
        await tablet.move()
    await tablet.menu("Leave the table")
    await tablet.sees("Yes, give up my seat")
    await bo.choose("memory")
    await tablet.sees("Pass this to Xu")
    assert await tablet.page.get_by_text("Yes, give up my seat").count() == 0


async def test_a_parent_can_turn_the_voice_off(room):
    ana = await room.host("memoria")
    await ana.tap("Made for")
    await ana.tap("young children")
    assert await ana.page.locator("html.voice").count() == 1
    await ana.menu("Read my questions aloud")
    await ana.reload()
    assert await ana.page.locator("html.voice").count() == 0
