"""A TV in a real browser: starting the night, its remote, its pages, and what it says of the table."""

import pytest

from games.engine.timing import DESERTED_TABLE_LASTS
from tests.support.browsers import TV
from tests.support.ssh_json import guests_of, play
from tests.support.whole_night import loud_answer, seat_everyone
from tests.web.test_tv_walk import FAULTS

pytestmark = pytest.mark.slow

# The words of the stage that are on the page in sight.
IN_SIGHT = """() => {
  const stage = document.getElementById("stage"), limits = stage.getBoundingClientRect(), words = [];
  const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\S+/g)) {
    const range = new Range();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    const box = range.getBoundingClientRect();
    if (box.width && box.left >= limits.left && box.right <= limits.right) words.push(word[0]);
  }
  return words;
}"""


async def press_ok_on(room, tv, label):
    """With only a remote's arrows and OK."""
    for _ in range(20):
        if await tv.page.evaluate("document.activeElement.innerText") == label:
            await tv.page.keyboard.press("Enter")
            return await room.catch_up()
        await tv.page.keyboard.press("ArrowDown")
    raise AssertionError(f"The arrows never came to {label}.")


async def test_a_tv_starts_the_night_by_remote_and_offers_the_next_table(room):
    tv = await room.phone(size=TV)
    await press_ok_on(room, tv, "Be the TV")
    await tv.sees("Scan to play")
    code = room.table.code
    assert room.table.roster.everyone == [] and tv.page.url == f"{room.url}{code}/tv"
    await press_ok_on(room, tv, "Click for sound")
    await tv.reload()
    assert list(room.server.hub.tables) == [code] and "Click for sound" not in await tv.text()
    fan = await room.phone(code)
    await fan.tap("Just watch")
    await fan.type("Fan")
    ana = await room.phone(code, "Ana", locale="fr")
    await tv.page.locator("html[lang=fr] .code").wait_for()
    assert room.table.name(room.table.roster.owner) == "Ana" and room.table.settings["deck"] == "classique"
    assert await tv.page.evaluate("document.documentElement.classList.contains('sound')")
    await ana.page.evaluate("""sockets.at(-1).send('{"command": "leave"}')""")
    await tv.page.locator("a.go").wait_for()
    await tv.page.keyboard.press("Enter")
    await tv.page.locator(".code").wait_for()
    assert room.table.code != code and room.table.roster.everyone == []


async def test_a_tv_goes_to_a_running_table_by_its_code(room):
    await room.host("memoria")
    tv = await room.phone("tv", size=TV)
    await press_ok_on(room, tv, "Show another table")
    await tv.sees("four-letter code")
    await tv.page.keyboard.type(room.table.code)
    await tv.page.keyboard.press("Enter")
    await tv.sees("Ana")


async def test_a_table_that_nobody_comes_to_expires_and_the_tv_offers_another(room):
    tv = await room.phone("tv", size=TV)
    await room.night.wait(DESERTED_TABLE_LASTS + 1)
    await tv.sees("Start a new table")
    assert room.server.hub.tables == {}


async def test_it_says_what_is_true_of_joining_and_hides_the_code_for_a_stream(room):
    ana, _ = await room.party("amnesia", ("Ana", "Bo"))
    code = room.table.code
    tv = await room.phone(f"{code}/tv", size=TV)
    assert "Join" in await tv.text()
    await ana.menu("Lock the table")
    assert "Join" not in await tv.text()
    await ana.menu("Unlock the table")
    await ana.menu()
    await ana.set("tv_code", "hidden")
    await tv.reload()
    assert "Bo" in await tv.text() and code not in await tv.page.content() + tv.page.url
    assert not await tv.page.locator(".qr").count()
    lobby = await room.phone("tv", size=TV)
    assert "Only this computer" in await lobby.text() and "Wi-Fi" not in await lobby.text()


async def test_every_word_of_a_long_story_and_every_question_gets_its_turn_at_a_readers_speed(room):
    story = " ".join(f"word{number}" for number in range(150))
    async with guests_of(room.server.port) as guests:
        party = await seat_everyone(guests, "memoria", 8, timers="off")
        tv = await room.phone(f"{party[0].code}/tv", size=(640, 360))

        def answer(guest):
            return {"tell": story, "question": f"ask{party.index(guest)}"}.get(guest.prompt["id"]) or loud_answer(guest)

        await play(party, "vote", answer)
        await room.catch_up()
        await tv.page.set_viewport_size({"width": 1280, "height": 720})
        await tv.page.wait_for_function("parseFloat(getComputedStyle(document.documentElement).fontSize) > 22")
        assert await tv.page.evaluate(FAULTS) == []
        first_page = await tv.page.evaluate(IN_SIGHT)
        await tv.page.clock.run_for(len(" ".join(first_page)) * 1000 // 25)
        assert await tv.page.evaluate(IN_SIGHT) == first_page and "word0" in first_page
        seen = set()
        for _ in range(30):
            seen |= set(await tv.page.evaluate(IN_SIGHT))
            await room.wait(4)
        assert seen >= {*story.split(), *(f"ask{number}" for number in range(1, 8))}


async def test_a_reaction_is_one_tap_and_floats_up_on_every_screen(room):
    ana, bo = await room.party("amnesia", ("Ana", "Bo"))
    tv = await room.phone(f"{room.table.code}/tv", size=TV)
    await bo.tap("Clap")
    for tab in (ana, bo, tv):
        assert await tab.text("[data-reaction=clap]") == "Bo claps."
    await ana.menu()
    await ana.set("reactions", "off")
    assert not await bo.page.locator("[data-react]").count()
