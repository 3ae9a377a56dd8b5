"""A guest's photos and albums, in a real browser."""

import pytest

from tests.support.browsers import GUARD, room_of
from tests.support.page_tour import photo
from tests.web.test_album import Page

pytestmark = pytest.mark.slow


async def test_a_double_tap_removes_one_photo(room):
    ana = await room.host("memoria")
    await ana.page.set_input_files("[type=file]", [photo(number) for number in range(3)])
    await ana.sees("has added 3 photos")
    await room.wait(GUARD)
    first = ana.page.locator(".photos button").first
    await first.scroll_into_view_if_needed()
    box = await first.bounding_box()
    for _ in range(2):
        await ana.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await room.catch_up()
    assert await ana.page.locator(".photos li").count() == 2


async def test_a_guest_says_no_to_the_host_keeping_their_photos_before_or_after_adding_them(room):
    ana = await room.host("memoria")
    bo = await room.phone(room.table.code, "Bo")
    await bo.page.set_input_files("[type=file]", [photo(1)])
    await ana.sees("Keep our photos as a deck")
    await bo.page.get_by_label("The host may keep my photos").uncheck()
    await bo.page.set_input_files("[type=file]", [photo(2)])
    await ana.sees("has added 2 photos")
    assert "Keep our photos" not in await ana.text() and await bo.violations() == []


async def test_a_repeat_that_is_typed_when_time_runs_out_is_sent(room):
    phones = await room.party("amnesia", ("Ana", "Bo"))
    for phone in phones:
        await phone.choose("roll")
    while await phones[0].asked() != "recall":
        await room.wait(2)
    await phones[0].field.fill("Half of a phr")
    while await phones[0].asked() == "recall":
        await room.wait(2)
    assert room.table.match.phase.said == "Half of a phr"


async def test_the_album_is_found_saved_and_shared_and_a_story_is_taken_out(room):
    ana, bo = await room.party("memoria", ("Ana", "Bo"), length="quick", cards="1")
    for phone in (ana, bo):
        await phone.choose("memory")
        await phone.pick(0) if await phone.asked() == "cards" else None
        await phone.tap("That's my choice") if await phone.asked() == "cards" else None
        await phone.type("A goat ate the map")
    await bo.press(bo.page.locator("[data-blank]"))
    await bo.tap("Add a reason")
    await bo.type("Goats do that")
    await bo.choose("memory")
    await room.wait(8)
    await ana.menu("End the game", "Yes, end it")
    await room.wait(14)
    await ana.pick(0)
    await ana.tap("That's my choice")
    await ana.menu("Leave the table", "Yes, give up my seat")
    await ana.tap("Your albums")
    await ana.tap("Open the album")
    assert "Goats do that" in await ana.text() and await ana.violations() == []
    for label in ("Save", "Share"):  # With no share sheet, Share saves it too.
        async with ana.page.expect_download() as saving:
            await ana.tap(label)
        saved = Page((await (await saving.value).path()).read_text())
        assert "A goat ate the map" in saved.text and saved.links == [] and "script" not in saved.tags
    await ana.page.evaluate("navigator.share = async ({files}) => { window.shared = await files[0].text() }; 0")
    await ana.tap("Share")
    shared = Page(await (await ana.page.wait_for_function("window.shared")).json_value())
    assert "A goat ate the map" in shared.text and shared.links == [] and "script" not in shared.tags
    await ana.tap("Your albums")
    await ana.page.get_by_text("Take out:").click()
    await ana.page.get_by_role("button", name="Yes, delete it").click()
    await ana.page.get_by_text("Take out:").wait_for(state="detached")
    assert room.table.album.stories == ()


async def test_choosing_a_language_on_the_password_page_keeps_the_links_seat(tmp_path):
    async def log_in(phone):
        await phone.field.fill("sesame")
        async with phone.page.expect_navigation():
            await phone.page.locator("form.prompt .go").click()
        await room.catch_up()

    async with room_of(tmp_path, password="sesame") as room:
        ana = await room.phone()
        await log_in(ana)
        await ana.choose("new:amnesia")
        await ana.type("Ana")
        await ana.menu("Move to another device")
        tablet = await room.phone(await ana.page.get_attribute(".sheet .address a", "href"))
        async with tablet.page.expect_navigation():
            await tablet.page.get_by_text("Deutsch").click()
        await log_in(tablet)
        await ana.sees("Play here instead")
        assert [(seat.name, seat.language) for seat in room.table.seats] == [("Ana", "de")]
