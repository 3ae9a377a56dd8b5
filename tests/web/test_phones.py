"""What goes wrong with phones, in a real browser."""

import re

import pytest

from tests.support.browsers import GUARD, LAPTOP, TV, room_of
from tests.support.page_tour import photo
from web import files

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="1">'


async def until_asked(room, tab, prompt):
    while await tab.asked() != prompt:
        await room.wait(2)


async def rolled(room, **settings):
    party = await room.party("amnesia", ("Ana", "Bo"), **settings)
    for tab in party:
        await tab.choose("roll")
    return party


async def test_from_the_link_to_a_seat_is_a_name_and_one_tap_even_in_mid_game(room):
    await room.party("amnesia", ("Ana", "Bo"))
    late = await room.phone(room.table.code.lower() + "/")
    assert await late.page.evaluate("document.activeElement.name") == "answer"
    await late.page.keyboard.type("Chidi")
    await late.tap("Join the table")
    assert (room.table.seats[2].name, room.table.seats[2].client) == ("Chidi", "web")
    assert late.page.url == room.url + room.table.code and await late.page.evaluate("document.cookie") == ""


async def test_a_wrong_code_offers_to_try_again_on_a_phone_and_on_the_tv(room):
    await room.host("amnesia")
    phone, tv = await room.phone("ZZZZ"), await room.phone("ZZZZ/tv", size=TV)
    for tab in (phone, tv):
        assert "There is no table ZZZZ" in await tab.text()
        await tab.type(room.table.code.lower())
    assert await phone.asked() == "name" and tv.page.url == f"{room.url}{room.table.code}/tv"


async def test_a_socket_that_dies_and_looks_open_is_replaced_and_nothing_typed_is_lost(room):
    ana, bo = await rolled(room)
    await until_asked(room, ana, "recall")
    await ana.field.press_sequentially("Half typed")
    await bo.say("Take your time")
    open_sockets = "sockets.filter((socket) => socket.readyState < 2).length"
    for come_back in (ana.wake, lambda: room.wait(22)):  # It is unlocked; or, like a TV, it was never locked.
        await ana.page.evaluate("sockets.at(-1).dead = true")
        await come_back()
        assert await ana.page.evaluate(f"[{open_sockets}, sockets.at(-1).dead]") == [1, None]
        assert await ana.page.evaluate("[document.activeElement.value, document.activeElement.selectionStart]") == [
            "Half typed",
            10,
        ]
    await ana.reload()
    assert await ana.field.input_value() == "Half typed" and "is away" not in await bo.heard()


async def test_a_reading_comes_a_chunk_at_a_time_and_is_never_replayed(room):
    ana, _ = await rolled(room)
    seen = []
    for seconds, interrupt in ((2, ana.wake), (1.4, ana.reload), (1.6, ana.wake)):
        await room.wait(seconds)
        before = await ana.text("[data-panel=phrase] .card")
        await interrupt()
        seen += [await ana.text("[data-panel=phrase] .card")]
        assert seen[-1] == before
    assert len(set(seen)) == 3 and " ".join(seen) == room.table.match.hands[0].text
    await until_asked(room, ana, "recall")
    assert seen[0] not in await ana.page.content()


async def test_reload_back_and_a_new_tab_get_the_seat_and_two_tabs_do_not_fight(room):
    ana = await room.host("amnesia")
    await ana.reload()
    await ana.page.goto("about:blank")
    await ana.page.go_back()
    await ana.sees("Ana")
    newer = await (await room.beside(ana)).open()
    await room.wait(30)
    assert "another tab" in await ana.text() and "host" in await newer.text(".you")
    await ana.tap("Play here instead")
    assert "another tab" in await newer.text() and "host" in await ana.text(".you")
    await newer.tap("Join as a new player")
    await newer.sees("What is your name?")
    await newer.reload()
    await newer.type("Bo")
    for tab in (ana, newer):
        await tab.reload()
    assert [await tab.text(".you bdi") for tab in (ana, newer)] == ["Ana", "Bo"] and len(
        room.table.roster.everyone
    ) == 2


async def test_the_host_gives_the_seat_back_to_a_browser_that_forgot_its_cookies(room):
    ana, bo = await room.party("amnesia", ("Ana", "Bo"))
    await bo.page.close()
    await room.wait(8)
    again = await room.phone(room.table.code, "Bo")
    await ana.tap("Yes, give the seat back")
    assert await again.asked() == "roll" and [seat.name for seat in room.table.roster.everyone] == ["Ana", "Bo"]


async def test_a_double_tap_answers_once_and_does_not_zoom(room):
    ana, _ = await room.party("memoria", ("Ana", "Bo"), cards="2")
    await ana.choose("bluff")
    await ana.pick(0)
    sent = "sockets[0].sent.filter((each) => each !== '{}').length"
    before = await ana.page.evaluate(sent)
    await ana.page.evaluate("const b = document.querySelector('#dock .go'); b.click(); b.click()")
    await room.catch_up()
    await ana.page.evaluate("document.querySelector('#dock [data-blank]').click()")  # Now under the same finger.
    assert await ana.page.evaluate(sent) == before + 1 and await ana.asked() == "tell"
    styles = "[...document.querySelectorAll('input, textarea, select, button')].map((e) => getComputedStyle(e))"
    assert await ana.page.evaluate(f"{styles}.every((style) => style.touchAction === 'manipulation')")
    assert await ana.field.evaluate("(field) => parseFloat(getComputedStyle(field).fontSize)") >= 16


async def test_the_keyboard_covers_neither_the_field_nor_its_button_and_stories_get_autocorrect(room):
    ana, _ = await room.party("memoria", ("Ana", "Bo"), cards="2")
    await ana.choose("memory")
    await ana.pick(0)
    await ana.tap("That's my choice")
    await ana.field.focus()
    # As on iOS, where the keyboard slides over the page and only the visual viewport shrinks.
    await ana.page.evaluate(
        "Object.defineProperty(visualViewport, 'height', {value: 300});"
        " visualViewport.dispatchEvent(new Event('resize'))"
    )
    for control in (ana.field, ana.page.get_by_role("button", name="Send")):
        box = await control.bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= 300
    assert [await ana.field.get_attribute(name) for name in ("autocorrect", "spellcheck")] == ["on", "true"]
    await ana.field.fill("It began well")
    await room.wait(5)
    assert room.table.seats[0].open_prompt.draft == "It began well"


async def test_what_was_typed_into_a_dead_socket_is_sent_again(room):
    ana, _ = await room.party("memoria", ("Ana", "Bo"), cards="2")
    await ana.choose("memory")
    await ana.pick(0)
    await ana.tap("That's my choice")
    await room.wait(1)
    await ana.page.evaluate("sockets.at(-1).send = () => {}; 0")
    await ana.field.fill("It began well")
    await ana.wake()
    await room.wait(5)
    assert room.table.seats[0].open_prompt.draft == "It began well"


async def test_a_phrase_from_memory_gets_no_help_and_a_refusal_loses_nothing(room):
    ana, bo = await rolled(room)
    await until_asked(room, ana, "recall")
    assert [await ana.field.get_attribute(name) for name in ("autocomplete", "autocorrect", "spellcheck")] == [
        "off",
        "off",
        "false",
    ]
    assert await ana.field.evaluate(
        "(field) => !field.dispatchEvent(new Event('paste', {bubbles: true, cancelable: true}))"
    )
    await ana.type("long " * 200)
    assert "at most 600" in await ana.text("[role=alert]") and len(await ana.field.input_value()) == 1000
    await ana.field.fill("Short")
    await ana.field.press("Enter")
    await bo.sees("Short")


async def test_the_clock_counts_from_the_frame_whatever_the_phones_date(room):
    ana, _ = await room.party("amnesia", ("Ana", "Bo"))
    await room.wait(5.5)
    await ana.page.clock.set_system_time("2040-01-01")
    await room.wait(2)
    assert await ana.text("#clock") == "1:23" and await ana.page.title() == "Your move · Misremember"


async def test_a_page_from_before_an_upgrade_reloads_and_nothing_comes_from_elsewhere(room):
    ana, fetched = await room.device(), []
    ana.page.on("request", lambda request: fetched.append(request.url))
    await ana.open()
    await ana.page.evaluate("document.documentElement.dataset.version = 'yesterday'")
    async with ana.page.expect_navigation():
        await ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ana.sees("What shall we play?")
    assert all(url.startswith(room.url) for url in fetched)
    assert {url.rpartition("/")[2] for url in fetched if re.search(r"\.(js|css)$", url)} == {
        files.files()[name].name for name in ("page.js", "page.css", "too_old.js")
    }


async def test_with_no_script_the_page_says_so(room):
    page = await (await room._browser.new_context(java_script_enabled=False)).new_page()
    await page.goto(room.url)
    assert "needs JavaScript" in await page.inner_text("noscript p")


async def test_the_password_is_asked_once_and_the_link_still_leads_to_its_table(tmp_path):
    async with room_of(tmp_path, password="sesame") as room:
        ana = await room.phone("ZZZZ")
        assert await ana.asked() == "password" and await ana.violations() == []
        await ana.type("wrong")
        await ana.sees("That is not the password.")
        await ana.type("sesame")
        await ana.sees("There is no table ZZZZ")


async def test_a_secret_shows_while_it_is_held_or_by_its_toggle(room):
    ana, _ = await room.party("memoria", ("Ana", "Bo"))
    await ana.choose("bluff")
    shown = [await ana.text("[data-panel=hand]")]
    for step in (
        lambda: ana.page.hover(".cover"),
        ana.page.mouse.down,
        ana.page.mouse.up,
        lambda: ana.tap("Show"),
        ana.reload,
    ):
        await step()
        shown.append(await ana.text("[data-panel=hand]"))
    assert ["Bluff" in text for text in shown] == [False, False, True, False, True, True]


async def test_players_text_stays_text_everywhere(room):
    ana = await room.host("memoria", HOSTILE, LAPTOP)
    bo, tv = await room.phone(room.table.code, "{{7*7}}'>"), await room.phone(f"{room.table.code}/tv", size=TV)
    await ana.say(HOSTILE)
    await ana.page.set_input_files("[type=file]", [photo(1), {**photo(2), "name": HOSTILE, "buffer": b"no"}])
    await ana.sees("can't be used")
    await ana.choose("start")
    await bo.choose("skip")
    await ana.choose("bluff")
    await ana.pick(0)
    await ana.tap("That's my choice")
    await ana.type(f"</textarea>{HOSTILE}")
    await bo.menu("Change your name")
    for tab in (ana, bo, tv):
        assert f"</textarea>{HOSTILE}" in await tab.text("[data-panel=story]") and "{{7*7}}'>" in await tab.text()
        assert await tab.page.locator("[onerror]").count() == 0


async def test_a_host_with_only_a_keyboard_runs_the_table(room):
    ana = await room.host("amnesia", size=LAPTOP)
    bo, _ = [await room.phone(room.table.code, name) for name in ("Bo", "Chidi")]

    async def press(*labels):
        for label in labels:
            await room.wait(GUARD)
            name = "(e = document.activeElement) => e.ariaLabel || (e.labels?.[0] ?? e).innerText"
            for _ in range(40):
                if (
                    await ana.page.evaluate(f"({name})()") == label
                    and await ana.page.evaluate("document.activeElement.tabIndex") == 0
                ):
                    break
                await ana.page.keyboard.press("Tab")
            await ana.page.keyboard.press("Space")
            await room.catch_up()

    await press("Menu", "Reorder the seats", "Chidi", "Ana", "Bo", "That's my choice")
    assert [seat.name for seat in room.table.seats] == ["Chidi", "Ana", "Bo"]
    await press("Menu", "Remove someone", "Bo", "Yes, and lock the table")
    assert room.table.roster.locked and "The host removed you" in await bo.text()
    await press("Start the game", "Menu", "Pause")
    assert room.table.clock.paused
    await press("Resume", "Menu")
    await ana.page.keyboard.press("Escape")
    await room.catch_up()
    assert not room.table.clock.paused and await ana.page.evaluate("document.activeElement.ariaLabel") == "Menu"


async def test_the_tv_asks_for_a_click_and_then_sounds_and_speaks(room):
    ana = await room.host("amnesia")
    tv = await room.phone(f"{room.table.code}/tv", size=TV)
    await tv.page.evaluate("""() => {
      window.heard = [];
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (when) { heard.push("note"); start.call(this, when); };
      speechSynthesis.speak = (utterance) => heard.push(utterance.text);
    }""")
    bo = await room.phone(room.table.code, "Bo")
    assert await tv.page.evaluate("heard") == []
    await tv.tap("Click for sound")
    await tv.tap("Read phrases aloud")
    await tv.page.evaluate("heard.length = 0")
    await ana.choose("start")
    for tab in (ana, bo):
        await tab.choose("roll")
    await room.wait(2)
    assert set(await tv.page.evaluate("heard")) == {"note", room.table.match.hands[0].text}


async def test_a_reading_comes_in_front_of_the_chat_and_the_menu(room):
    ana, bo, chidi = await room.party("amnesia")
    for tab, cover in ((ana, "Chat"), (bo, "Menu")):
        await tab.choose("roll")
        await tab.tap(cover)
    await chidi.choose("roll")
    for tab in (ana, bo):
        await tab.page.locator("[data-panel=phrase] .card").click(trial=True)  # It fails if anything is over it.
        assert not await tab.page.locator("#talk, .sheet").filter(visible=True).count()


async def test_a_double_tap_on_a_command_sends_it_once(room):
    ana, _ = await room.party("amnesia", ("Ana", "Bo"))
    await ana.menu()
    await ana.page.evaluate("const b = document.querySelector('[data-use=skip]'); b.click(); b.click()")
    await room.catch_up()
    assert [news.kind for news in room.table.chat.news].count("skipped") == 1


async def test_the_chat_shows_a_refusal_and_keeps_what_is_typed_while_a_line_is_on_its_way(room):
    ana = await room.host("amnesia")
    await ana.tap("Chat")
    await ana.page.fill("[name=say]", "a" * 501)
    await ana.tap("Send")
    assert "at most 500" in await ana.text("#talk")
    await ana.page.locator("[name=say]").evaluate(
        "(e) => { e.value = 'one'; e.form.requestSubmit(); e.value += 'two' }"
    )
    await room.catch_up()
    assert await ana.page.input_value("[name=say]") == "two" and "at most" not in await ana.text("#talk")
