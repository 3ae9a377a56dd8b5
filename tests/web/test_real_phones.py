"""What only a real device, a bad link or a long wait would show."""

import pytest

from games.engine.timing import DESERTED_TABLE_LASTS
from server.hub.albums import KEPT_FOR
from tests.support.browsers import SMALL_PHONE, TV
from tests.support.ssh_json import eventually
from tests.web.test_phones import rolled, until_asked

pytestmark = pytest.mark.slow

WAKE_LOCK = """
window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: PRESENT ? { request: async () => {
  const lock = { held: true, release() { this.held = false; } };
  return locks.push(lock), lock;
} } : undefined });
"""
ON_TOP = """(selector) => {
  const element = document.querySelector(selector), box = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


async def writing(room):
    ana, bo = await room.party("memoria", ("Ana", "Bo"), cards="3", length="quick", timers="off")
    await ana.choose("bluff")
    await ana.pick(0, 2)
    return ana, bo


async def ticked(tab):
    return await tab.page.evaluate("[...document.querySelectorAll('#dock [type=checkbox]')].map((box) => box.checked)")


async def test_a_phone_sleeps_for_five_minutes_in_mid_turn_and_loses_nothing(room):
    ana, bo = await writing(room)
    await ana.tap("That's my choice")
    await ana.field.fill("It began in Wales")
    await room.wait(1)
    await ana.page.evaluate("const socket = sockets.at(-1); socket.onclose = socket.onmessage = null; socket.close()")
    devtools = await ana.page.context.new_cdp_session(ana.page)
    await devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    room.tabs.remove(ana)
    await room.night.wait(300)
    assert room.table.seats[0].away
    await devtools.send("Page.setWebLifecycleState", {"state": "active"})
    room.tabs.append(ana)
    await ana.wake()
    assert await ana.field.input_value() == "It began in Wales" and not room.table.seats[0].away
    await ana.tap("Send")
    await bo.choose("skip")
    assert "It began in Wales" in await bo.text("[data-panel=story]")


async def test_a_tap_on_a_dead_link_shows_within_two_seconds_and_is_sent_again(room):
    ana, _ = await room.party("amnesia", ("Ana", "Bo"))
    await ana.page.evaluate("sockets.at(-1).dead = true")
    await ana.choose("roll")
    await room.wait(1.9)
    assert await ana.text("#offline") == "Reconnecting…" and await ana.page.is_visible("#offline")
    await room.wait(2)
    assert await ana.asked() is None and not await ana.page.is_visible("#offline")


async def test_a_press_whose_reply_was_lost_is_not_done_twice(room):
    ana = await room.host("amnesia")
    await ana.page.evaluate("sockets.at(-1).onmessage = null")
    await ana.tap("Add a bot")
    await room.wait(4)
    assert await ana.page.evaluate("sockets.flatMap((each) => each.sent).filter((m) => m.includes('bot')).length") == 2
    assert len(room.table.seats) == 2 and "Marge bot" in await ana.text()


@pytest.mark.parametrize("cover", [("Chat",), ("Menu",), ("Menu", "Rules")], ids=" ".join)
async def test_the_move_and_its_clock_show_through_and_back_closes_what_is_open(room, cover):
    ana = await room.host("amnesia", size=SMALL_PHONE)
    await ana.tap("Add a bot")
    await ana.choose("start")
    for go_back in (lambda: ana.page.evaluate("history.back()"), lambda: ana.page.tap(".your-move")):
        for label in cover:
            await ana.tap(label)
        assert [await ana.page.evaluate(ON_TOP, each) for each in (".your-move", "#clock")] == [True, True]
        await go_back()
        await ana.page.locator(".your-move").wait_for(state="hidden")
        assert await ana.page.evaluate(ON_TOP, "[name=answer]") and ana.page.url == room.url + room.table.code


async def test_a_question_that_a_reading_has_covered_comes_back_with_its_words(room):
    ana, bo = await room.party("amnesia", ("Ana", "Bo"))
    await ana.choose("roll")
    await ana.menu("Change your name")
    await ana.field.fill("Anab")
    await bo.choose("roll")
    assert not await ana.page.locator(".sheet").count()
    await until_asked(room, ana, "recall")
    assert await ana.page.input_value(".sheet [name=answer]") == "Anab"


async def test_the_name_screen_names_the_table_says_that_a_name_is_taken_and_offers_to_watch(room):
    await room.party("amnesia", ("Ana", "Hugo"))
    late = await room.phone(room.table.code)
    assert f"Amnesia at table {room.table.code}" in await late.text()
    await late.type("hugo")
    assert "already called 'hugo'" in await late.text()
    await late.tap("Just watch")
    await late.type("Hugo B")
    assert [(seat.name, seat.role) for seat in room.table.roster.everyone][2:] == [("Hugo B", "watcher")]


async def test_ticks_outlast_a_reload_and_a_step_back_and_a_story_is_counted_near_its_limit(room):
    ana, bo = await writing(room)
    await room.wait(1)
    await ana.reload()
    assert await ticked(ana) == [True, False, True]
    await ana.tap("That's my choice")
    await ana.tap("Go back a step")
    assert await ticked(ana) == [True, False, True]
    await ana.tap("That's my choice")
    await ana.type("a" * 4001)
    await bo.choose("skip")
    await room.wait(6)
    assert await ana.text(".count") == "4001 / 4000" and "at most 4,000" in await ana.text("#dock")


async def test_safaris_enter_after_an_input_method_sends_nothing_and_a_phrase_is_not_translated(room):
    ana, bo = await rolled(room)
    assert await ana.page.locator("[data-panel=phrase] .words:not([translate=no])").count() == 0
    await until_asked(room, ana, "recall")
    await ana.field.fill("日本")
    enter = "(field, keyCode) => field.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode, bubbles: 1}))"
    await ana.field.evaluate(enter, 229)
    await room.wait(1)
    assert await ana.asked() == "recall"
    await ana.field.evaluate(enter, 13)
    await room.catch_up()
    assert await bo.text(".words[translate=no]") == "日本"


@pytest.mark.parametrize("present", [True, False])
async def test_a_phone_and_a_tv_stay_awake_at_a_table_if_the_browser_lets_them(room, present):
    ana, tv = await room.device(), await room.device(TV)
    for tab in (ana, tv):
        await tab.page.add_init_script(WAKE_LOCK.replace("PRESENT", str(present).lower()))
    await tv.open("tv")
    await ana.open(room.table.code)
    held = "locks.filter((lock) => lock.held).length"
    assert await ana.page.evaluate(held) == 0
    await ana.type("Ana")
    assert [await tab.page.evaluate(held) for tab in (ana, tv)] == [present, present]
    await ana.menu("Leave the table", "Yes, give up my seat")
    assert await ana.page.evaluate(held) == 0


async def test_a_browser_that_is_too_old_is_told_so_and_so_is_the_log(room, caplog):
    ana = await room.device()
    await ana.page.route("**/page.*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    async with ana.page.expect_response("**/too-old"):
        await ana.open()
    assert "too old" in await ana.text() and "browser may be too old" in caplog.text


async def test_a_link_with_a_full_stop_leads_to_its_table_and_any_other_mistake_is_explained(room):
    await room.host("amnesia")
    assert await (await room.phone(f"{room.table.code}.")).asked() == "name"
    assert "no such page" in await (await room.phone(f"{room.table.code}/what")).text()


async def test_a_saved_album_opens_with_no_server_and_the_table_and_then_the_album_expire(room, tmp_path):
    ana, bo = await room.party("amnesia", ("Ana", "Bo"))
    code = room.table.code
    await ana.menu("End the game", "Yes, end it")
    await ana.open(f"{code}/album")
    async with ana.page.expect_download() as saving:
        await ana.tap("Save")
    await (await saving.value).save_as(tmp_path / "night.html")
    reader = await room.device(offline=True)
    await reader.open((tmp_path / "night.html").as_uri())
    assert "A night to misremember" in await reader.text() and "Bo" in await reader.text()
    assert await reader.page.evaluate("performance.getEntriesByType('resource').length") == 0
    await bo.page.close()
    await eventually(lambda: all(each.asleep for each in room.server.hub.find(code).connections.values()))
    await room.night.wait(700)
    room.night.clock.run_late(DESERTED_TABLE_LASTS)
    await room.night.wait(1)
    assert "There is no table" in await (await ana.open(code)).text()
    assert "A night to misremember" in await (await ana.open(f"{code}/album")).text()
    room.night.clock.run_late(KEPT_FOR)
    assert "A night to misremember" not in await (await ana.open(f"{code}/album")).text()
