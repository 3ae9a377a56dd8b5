"""The room's photos, and decks from the page."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from games.memoria import room
from server.hub import guest_decks
from server.hub.deck_watcher import SCAN_EVERY
from server.session.photos import NEXT_PHOTO_WITHIN
from tests.support.page_tour import photo
from tests.support.pages import visitors_of
from tests.support.party import CATALOG, Party
from tests.support.secrecy import leaks, on_the_page
from tests.support.serving import serving
from tests.support.ssh_json import eventually

# 60 by 40, red on the left and blue on the right, to be turned a quarter clockwise, with a place in its metadata.
SIDEWAYS_HEIC = (Path(__file__).parent / "sideways.heic").read_bytes()


def sideways(kind):
    image, exif = Image.new("RGB", (60, 40), "blue"), Image.Exif()
    image.paste("red", (0, 0, 30, 40))
    exif[0x0112], exif[0x010E] = 6, "12 Secret Street"
    image.save(file := io.BytesIO(), kind, exif=exif)
    return file.getvalue()


async def add(browser, data):
    return await browser.ask("POST", "photos?tab=1", data=photo(data)["buffer"] if isinstance(data, int) else data)


def assets(page):
    return re.findall(r'src="pictures/(\w+)', page.html)


def stored(server):
    return {path.name for path in server.options.data.glob("pictures/*") if not path.suffix}


async def swept(server, left):
    await server.hub.settled()
    await eventually(lambda: server.hub.clock.advance(SCAN_EVERY) or stored(server) == set(left))


@pytest.mark.parametrize("data", [SIDEWAYS_HEIC, sideways("JPEG"), sideways("AVIF")], ids=["HEIC", "JPEG", "AVIF"])
async def test_a_photo_is_turned_upright_and_loses_its_metadata(visitor, data):
    page = await (ana := await visitor()).host("memoria")
    assert b"Secret Street" in data and await add(ana, data) == (204, "")
    await page.send()
    async with ana.http.get(f"pictures/{assets(page)[0]}") as response:
        served = await response.read()
    image = Image.open(io.BytesIO(served))
    assert image.size == (40, 60) and image.getpixel((20, 10))[0] > 200 and image.getpixel((20, 50))[2] > 200
    assert b"Secret" not in served and not image.getexif()


@pytest.mark.parametrize(
    "data", [b"", b"<svg/>", SIDEWAYS_HEIC[:-80], sideways("JPEG")[:300], sideways("AVIF")[:-20]], ids=len
)
async def test_what_is_no_image_is_named_and_nothing_is_kept(server, visitor, data):
    await (ana := await visitor()).host("memoria")
    status, text = await add(ana, data)
    assert status == 400 and "is not really PNG, JPEG, WebP, GIF, HEIC or AVIF" in text and not stored(server)


async def test_only_its_owner_and_the_host_see_or_remove_a_photo_until_it_is_dealt(server, visitor):
    browsers = [await visitor() for _ in range(4)]
    ana = await browsers[0].host("memoria")
    bo, chidi = [
        await browser.join(ana.state["table"], name)
        for browser, name in zip(browsers[1:3], ("Bo", "Chidi"), strict=True)
    ]
    await browsers[3].connect(table=ana.state["table"], tv="true")
    for number in (1, 2):
        await add(browsers[1], number)
    assert "added already" in (await add(browsers[1], 1))[1]
    await bo.send()
    kept, removed = assets(bo)

    async def statuses(asset):
        return [(await browser.ask("GET", f"pictures/{asset}?small"))[0] for browser in browsers]

    assert await statuses(kept) == [200, 200, 404, 404]
    assert leaks(server.hub.find(ana.state["table"]).table, CATALOG, on_the_page)[0] == []
    assert await chidi.send(command="remove_photo", value=removed) == "no_photos"
    assert await ana.send(use="remove_photo", value=removed) is None and "Ana removed the photo 'Bo #2'" in ana.words
    await swept(server, [kept])
    await ana.answer("start")
    assert assets(ana) == [kept] and await statuses(kept) == [200] * 4
    assert "only in the lobby" in (await add(browsers[1], 3))[1]


async def test_photos_outlast_a_restart_and_go_with_the_table_unless_they_are_kept_as_a_deck(tmp_path):
    async with serving(tmp_path) as server, visitors_of(server.url) as visitor:
        ana = await (browser := await visitor()).host("memoria", "Ana/B")
        for number in (1, 2):
            await add(browser, number)
        cookies, photos = {cookie.key: cookie.value for cookie in browser.http.cookie_jar}, stored(server)
    async with serving(tmp_path) as server, visitors_of(server.url) as visitor:
        ana = await (await visitor(cookies=cookies)).connect()
        assert set(assets(ana)) == photos and len(photos) == 2
        assert await ana.send(use="keep", value="our night") is None
        deck = server.hub.catalog.uploads[0].outcome
        assert [card.white.label for card in deck.pictures] == ["Ana/B #1", "Ana/B #2"]
        await ana.send(use="leave")
        await ana.send(use="answer", value="yes")
        await swept(server, deck.assets)
    async with serving(tmp_path) as server:
        await server.decks.refresh()
        assert server.hub.catalog.uploads[0].outcome.assets == stored(server)


@pytest.mark.parametrize(
    ("photos", "setting", "dealt", "size"), [(2, "yes", 2, 12), (20, "yes", 6, 20), (20, "no", 0, 80)]
)
def test_the_photos_are_dealt_first_and_the_deck_only_makes_up_the_number(photos, setting, dealt, size):
    party = Party("memoria", photos=setting)
    for number in range(photos):
        party.command("Bo", "add_photo", value=f"photo{number}")
    cards = party.start().frame("Ana").panels[0].cards
    assert (sum(bool(card.asset) for card in cards), party.table.deck.size) == (dealt, size)


async def test_there_is_a_limit_for_each_guest_and_for_the_table(visitor, monkeypatch):
    monkeypatch.setattr(room, "MOST_EACH", 1)
    monkeypatch.setattr(room, "MOST_PHOTOS", 2)
    ana, bo = await visitor(), await visitor()
    await bo.join((await ana.host("memoria")).state["table"], "Bo")
    told = [(await add(browser, number))[1] for number, browser in enumerate((ana, ana, bo, bo))]
    assert told == ["", "The limit is 1 photos each.\n", "", "The limit is 2 photos at a table.\n"]


async def test_no_uploads_turns_off_photos_and_decks(tmp_path):
    async with serving(tmp_path, no_uploads=True) as server, visitors_of(server.url) as visitor:
        page = await (ana := await visitor()).host("memoria")
        await page.send(use="menu")
        assert "Add your photos" not in page.words and "Upload" not in (await ana.ask("GET", "decks"))[1]
        for status, text in (
            await add(ana, 1),
            await ana.ask("POST", "decks/file", data=b"A card"),
            await ana.ask("POST", "decks/photo", data=photo(1)["buffer"]),
            await ana.ask("POST", "decks/new", data={"name": "x", "game": "amnesia"}),
        ):
            assert status == 403 and "--no-uploads" in text


async def test_a_deck_is_stored_once_it_is_confirmed_and_only_its_browser_can_replace_it(server, visitor):
    def sizes():
        return sorted(deck.size for deck in server.hub.catalog.uploads)

    ana, bo = await visitor(), await visitor()
    preview = await ana.preview(b"One\nTwo")
    assert "2 cards for Amnesia" in (await ana.ask("GET", f"decks?preview={preview}"))[1] and sizes() == []
    await ana.ask("POST", "decks/confirm", data={"preview": preview, "name": "office"})
    assert await ana.add_deck("Office", b"Three") == (409, "You already have a deck called 'office', with 2 cards.\n")
    await bo.add_deck("office", b"Mine", if_taken="replace")
    assert sizes() == [1, 2]
    await ana.add_deck("office", b"Three", if_taken="add")
    assert sizes() == [1, 3]
    await ana.add_deck("office", b"Four\nFive", if_taken="replace")
    assert sizes() == [1, 2]
    assert "This is a PDF" in (await bo.ask("POST", "decks/file", data=b"%PDF-1"))[1]
    assert "amnesia or memoria" in (await bo.ask("POST", "decks/new", data={"name": "x", "game": "chess"}))[1]


async def test_a_decks_name_cannot_lead_out_of_the_decks_folder(server, visitor):
    status, text = await (await visitor()).add_deck("../x", b"Mine")
    assert status == 400 and "name" in text and not server.hub.catalog.uploads


@pytest.mark.parametrize("if_taken", ["add", "replace"])
@pytest.mark.parametrize("shared", [True, False])
async def test_a_changed_deck_is_shared_if_it_was_before(server, visitor, if_taken, shared):
    ana = await visitor()
    await ana.add_deck("office", b"One\nTwo")
    if shared:
        await ana.ask("POST", "decks/share", data={"deck": server.hub.catalog.uploads[0].id, "shared": "on"})
    assert (await ana.add_deck("office", b"Three", if_taken=if_taken))[0] == 200
    assert [deck.shared for deck in server.hub.catalog.uploads] == [shared]


async def test_a_zip_of_photos_is_a_deck_and_one_that_is_refused_leaves_nothing(server, visitor, monkeypatch):
    def zipped(other):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("trip/Aunt_Jo.jpg", photo(1)["buffer"])
            archive.writestr(other, b"no photo")
        return packed.getvalue()

    ana = await visitor()
    monkeypatch.setattr(guest_decks, "MAX_UPLOADS", 0)
    form = {"preview": await ana.preview(zipped("trip/z.jpg")), "name": "trip"}
    assert "its limit" in (await ana.ask("POST", "decks/confirm", data=form))[1] and stored(server)
    monkeypatch.undo()
    await ana.ask("POST", "decks/discard", data=form)
    await swept(server, [])
    await ana.add_deck("trip", zipped("__MACOSX/trip/._Aunt_Jo.jpg"))
    assert [card.white.label for card in server.hub.catalog.uploads[0].outcome.pictures] == ["Aunt Jo"]


async def test_keeping_photos_asks_before_it_touches_an_old_deck_and_leaves_out_those_that_are_private(server, visitor):
    first, second = await visitor(), await visitor()
    ana = await first.host("memoria")
    await second.join(ana.state["table"], "Bo")
    await add(first, 1)
    await ana.send(use="keep", value="Family")
    await ana.send(use="remove_photo", value=assets(ana)[0])
    await add(second, 2)
    await second.ask("POST", "photos?tab=1&keep=no", data=photo(3)["buffer"])
    await ana.send(use="keep", value="family")
    assert "You already have a deck called 'Family', with 1 card." in ana.words
    await ana.send(use="answer", value="rename")
    assert "Name the deck." in ana.words and server.hub.catalog.uploads[0].size == 1
    await ana.send(use="keep", value="family")
    await ana.send(use="answer", value="add")
    (deck,) = server.hub.catalog.uploads
    assert [card.white.label for card in deck.outcome.pictures] == ["Ana #1", "Bo #2"]
    assert "1 photo was left out" in ana.words


async def test_the_host_sees_photos_coming_and_those_that_miss_the_start_join_the_game(server, visitor, clock):
    first, second = await visitor(), await visitor()
    ana = await first.host("memoria")
    await second.join(ana.state["table"], "Bo")

    async def send(number, left):
        return await second.ask("POST", f"photos?tab=1&left={left}", data=photo(number)["buffer"])

    await send(1, left=9)
    await server.hub.settled()
    await ana.send()
    assert "Photos from Bo are still arriving" in ana.words
    clock.advance(NEXT_PHOTO_WITHIN)
    await server.hub.settled()
    await ana.send()
    assert "still arriving" not in ana.words
    await send(2, left=2)
    await ana.answer("start")
    assert await send(3, left=1) == (204, "")
    assert len(server.hub.find(ana.state["table"]).table.deck.assets) == 3


async def test_photos_leave_the_disk_with_their_owner_who_is_told_so_first(server, visitor):
    first, second = await visitor(), await visitor()
    bo = await second.join((await first.host("memoria")).state["table"], "Bo")
    await add(second, 1)
    await bo.send(use="leave")
    assert "The photos that you added will be removed." in bo.words and stored(server)
    await bo.send(use="answer", value="yes")
    await swept(server, [])
