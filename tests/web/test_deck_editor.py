"""The list of a browser's decks, the editor and the preview, in a real browser."""

import io
import tomllib
import zipfile

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.browsers import LAPTOP, SMALL_PHONE, room_of
from tests.support.page_tour import photo
from web.decks import CARDS_AT_ONCE

pytestmark = pytest.mark.slow

IN_DOUBT = "Who,What we hear from them\nMum,Mind the step\nDad,Shut that door\nGran,Eat your greens"

# Gives whether the page kept the browser from opening the file.
DROP = """([name, type, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  const send = (kind) => document.body.dispatchEvent(new DragEvent(kind, options));
  return !send("dragover") && !send("drop");
}"""


def file_of(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def deck(room):
    (only,) = room.server.hub.catalog.uploads
    return only


def phrases(room):
    return [card.easy for card in deck(room).outcome.phrases]


def button(tab, name):
    return tab.page.get_by_role("button", name=name)


def field(tab, number, name="easy"):
    return tab.page.locator(f"#card{number} [data-field={name}]")


def answered(tab, action):
    return tab.page.expect_response(f"**/decks/{action}")


async def go(tab, name):
    """Presses a button that leads to another page."""
    async with tab.page.expect_navigation():
        await button(tab, name).click()


async def start(tab, game="Phrases"):
    await tab.page.get_by_label("Its name").fill("Dad's 60th")
    await go(tab, game)
    return tab


async def upload(tab, name, text):
    async with tab.page.expect_navigation():
        await tab.page.set_input_files("[type=file]", file_of(name, text))


async def editor_of(room, text, **options):
    tab = await room.phone("decks", **options)
    await upload(tab, "office.txt", text)
    await go(tab, "Save these cards")
    return tab


async def type_card(tab, text):
    await tab.page.fill("[name=text]", text)
    async with answered(tab, "add"):
        await tab.page.keyboard.press("Enter")


async def change(tab, number, name, text):
    await tab.page.locator(f"#card{number} [data-field]").first.click()
    await field(tab, number, name).fill(text)
    async with answered(tab, "field"):
        await tab.page.keyboard.press("Enter")


async def download(tab):
    async with tab.page.expect_download() as saving:
        await tab.page.get_by_role("link", name="Download it").click()
    file = await saving.value
    return file.suggested_filename, (await file.path()).read_bytes()


async def drop(tab, file):
    return await tab.page.evaluate(DROP, [file["name"], file["mimeType"], list(file["buffer"])])


async def test_a_deck_is_typed_pasted_renamed_shared_downloaded_and_removed(room):
    ana = await room.phone(size=SMALL_PHONE)
    async with ana.page.expect_navigation():
        await ana.page.get_by_role("link", name="Your decks").click()
    await start(ana)
    await type_card(ana, "1984. What a year")
    await type_card(ana, "1984. What a year")
    await ana.sees("The deck has that card already.")
    await expect(ana.page.locator("[name=text]")).to_have_value("1984. What a year")
    await ana.page.fill("[name=text]", "Shut that door\nAsk your mother")
    async with ana.page.expect_navigation():
        await ana.page.keyboard.press("Enter")
    assert phrases(room) == ["1984. What a year"]
    await go(ana, "Add these cards")
    assert (deck(room).name, phrases(room)) == (
        "Dad's 60th",
        ["1984. What a year", "Shut that door", "Ask your mother"],
    )
    await ana.page.get_by_text("Rename, share").click()
    await ana.page.get_by_label("Its name").fill("Dad's 61st")
    await ana.page.get_by_label("Share it with every table").check()
    await ana.sees("Every table can play it.")
    assert (deck(room).name, deck(room).shared, await ana.text("h1")) == ("Dad's 61st", True, "Dad's 61st")
    name, data = await download(ana)
    assert name == "Dad's 61st.toml" and [card["easy"] for card in tomllib.loads(data.decode())["cards"]] == phrases(
        room
    )
    await ana.page.get_by_text("Remove this deck").click()
    await go(ana, "Yes, delete it")
    assert "You have no decks" in await ana.text() and not room.server.hub.catalog.uploads


async def test_a_card_is_saved_as_it_is_typed_and_is_moved_deleted_and_put_back(room):
    ana = await editor_of(room, "One\nTwo\nThree", size=LAPTOP)
    await field(ana, 1).fill("First")
    async with answered(ana, "field"):
        await room.wait(1)
    assert phrases(room) == ["First", "Two", "Three"]
    await change(ana, 1, "category", "Sundays")
    await change(ana, 1, "hard", "Foremost")
    await button(ana, "Swap the levels").click()
    await expect(field(ana, 1)).to_have_value("Foremost")
    card = deck(room).outcome.phrases[0]
    assert (card.easy, card.hard, card.category) == ("Foremost", "First", "Sundays")
    await field(ana, 2).fill("Second")
    await ana.page.hover("#card2 .delete")
    await ana.page.mouse.down()  # The change is saved while the button is held.
    await button(ana, "Delete Second").wait_for()
    await ana.page.mouse.up()
    await ana.sees("Deleted: Second")
    assert phrases(room) == ["Foremost", "Three"]
    await button(ana, "Undo").click()
    await field(ana, 2).wait_for()
    assert phrases(room) == ["Foremost", "Second", "Three"]


async def test_a_card_becomes_level_2_of_the_card_that_is_shown_above_it(room):
    ana = await editor_of(room, "One\nTwo")
    await type_card(ana, "Three")
    await type_card(ana, "Four")
    await field(ana, 4).wait_for()
    await field(ana, 3).click()
    await button(ana, "Make it level 2").click()
    await expect(field(ana, 4, "hard")).to_have_value("Three")
    assert [card.hard for card in deck(room).outcome.phrases] == [None, None, "Three"]


async def test_a_file_in_doubt_is_saved_as_its_preview_showed_it_and_axe_finds_nothing(room):
    ana = await room.phone("decks", size=SMALL_PHONE, color_scheme="dark")
    assert await ana.violations() == []
    await upload(ana, "family.csv", IN_DOUBT)
    await ana.sees("Are the cards right?")
    await expect(ana.page.get_by_text("Mind the step").first).to_be_in_viewport()
    assert await ana.violations() == []
    cards = ana.page.locator("#cards .easy")
    await button(ana, "Nothing: there is one column").click()
    await expect(cards).to_have_text(IN_DOUBT.splitlines())
    await button(ana, "Yes: 'Who").click()
    await expect(cards).to_have_text(IN_DOUBT.splitlines()[1:])
    await go(ana, "Save these cards")
    assert (deck(room).name, phrases(room)) == ("family", IN_DOUBT.splitlines()[1:])
    await field(ana, 1).click()
    assert await ana.violations() == []


async def test_two_tabs_lose_nothing_on_different_cards_or_on_one_field(room):
    first = await editor_of(room, "One\nTwo")
    second = await (await room.beside(first)).open(first.page.url)
    await change(first, 1, "easy", "Uno")
    await change(second, 2, "easy", "Dos")
    await change(second, 1, "category", "Numbers")
    assert phrases(room) == ["Uno", "Dos"] and deck(room).outcome.phrases[0].category == "Numbers"
    await change(second, 1, "easy", "Eins")
    await second.sees("This was changed to 'Uno' in another window.")
    await field(second, 1).blur()
    await type_card(second, "Drei")
    assert phrases(room) == ["Uno", "Dos", "Drei"] and await field(second, 1).input_value() == "Eins"
    async with answered(second, "field"):
        await field(second, 1).press("Enter")
    assert phrases(room) == ["Eins", "Dos", "Drei"]


async def test_html_in_a_card_or_a_name_stays_text(room):
    html = '"></textarea><u>hi</u> &amp;'
    ana = await room.phone("decks")
    await upload(ana, "<u>office.txt", f"Say {html}\nPlain")
    await button(ana, "No, keep it as written").click()
    await expect(ana.page.locator("#cards .easy").first).to_have_text(f"Say {html}")
    assert not await ana.page.locator("u").count()
    await ana.page.get_by_label("Its name").fill("<u>office")
    await go(ana, "Save these cards")
    await type_card(ana, html)
    await change(ana, 3, "category", html)
    await ana.page.click("#card1 .delete")
    await ana.sees(f"Deleted: Say {html}")
    assert not await ana.page.locator("u").count()
    await ana.reload()
    assert [await field(ana, 3, name).input_value() for name in ("easy", "category")] == [html, html]
    assert await ana.text("h1") == "<u>office" and not await ana.page.locator("u").count()


async def test_an_unreadable_file_is_refused_by_its_name_and_line_and_the_deck_is_untouched(room):
    ana = await editor_of(room, "One\nTwo")
    await ana.page.set_input_files("[type=file]", file_of("office.toml", '[[cards]]\neasy = "Three"\nhard = "Four\n'))
    await ana.sees("office.toml")
    said = await ana.text()
    assert "line 3" in said.lower() and "--" not in said, said
    await ana.open("decks")
    await upload(ana, "office.csv", "phrase,category\nThree,Numbers\n" + "Long " * 200 + ",Numbers\n")
    said = await ana.text()
    assert "office.csv" in said and "line 3" in said.lower() and "--" not in said, said
    assert phrases(room) == ["One", "Two"]


async def test_a_name_in_use_offers_to_add_or_to_replace(room):
    ana = await editor_of(room, "One\nTwo")
    for text, choice, after in (
        ("Three", "Add these cards to it", ["One", "Two", "Three"]),
        ("Four", "Replace it", ["Four"]),
    ):
        before = phrases(room)
        await ana.open("decks")
        await upload(ana, "Office.txt", text)
        await button(ana, "Save these cards").click()
        await ana.sees("You already have a deck called 'office'")
        assert phrases(room) == before
        await ana.page.get_by_label("Its name").fill("OFFICE")
        assert not await button(ana, choice).is_visible()
        await button(ana, "Save these cards").click()
        await go(ana, choice)
        assert phrases(room) == after


async def test_photos_are_chosen_or_dropped_and_then_labelled_deleted_and_put_back(room):
    ana = await start(await room.phone("decks"), "Pictures")
    Image.new("RGB", (60, 40), "teal").save(avif := io.BytesIO(), "AVIF")
    files = [
        {**photo(1), "buffer": b"no photo"},
        {"name": "The_lake.avif", "mimeType": "image/avif", "buffer": avif.getvalue()},
    ]
    await ana.page.set_input_files("[type=file]", files)
    await ana.sees("IMG_1.jpg: ")
    assert not await ana.page.locator("[name=text]").is_visible()
    assert await drop(ana, photo(2, (90, 60)))
    await change(ana, 2, "label", "Gran's hill")
    await button(ana, "Delete The lake").click()
    await button(ana, "Undo").click()
    await ana.page.locator("#card1 img").evaluate("(image) => image.decode()")
    assert [card.white.label for card in deck(room).outcome.pictures] == ["The lake", "Gran's hill"]
    assert await ana.violations() == []
    await ana.page.get_by_text("Rename, share").click()
    name, data = await download(ana)
    assert name == "Dad's 60th.zip" and len(zipfile.ZipFile(io.BytesIO(data)).namelist()) == 2


async def test_a_photo_dropped_on_the_lobby_is_added_and_elsewhere_it_does_not_open(room):
    ana = await room.host("memoria", size=LAPTOP)
    assert await drop(ana, photo(1, (90, 60)))
    await ana.sees("has added 1 photo")
    bo = await room.phone(size=LAPTOP)
    assert await drop(bo, photo(2, (90, 60)))
    await bo.open("decks")
    assert await drop(bo, photo(2, (90, 60)))
    await bo.sees("IMG_2.jpg: To add photos, start a deck of pictures")
    await upload(bo, "office.txt", "One")
    assert await drop(bo, photo(2, (90, 60)))


async def test_a_long_list_comes_a_few_cards_at_a_time_and_can_be_searched(room):
    async def scroll_down():
        for batch in range(1, 7):
            await ana.page.locator("[data-more]").evaluate("(marker) => marker.scrollIntoView()")
            await ana.page.locator(f'[data-more$="after={(batch + 1) * CARDS_AT_ONCE}"]').wait_for()
        assert await ana.page.locator("#cards .phrase").count() <= 5 * CARDS_AT_ONCE

    ana = await room.phone("decks")
    await upload(ana, "long.txt", "\n".join(f"Card number {number}" for number in range(1, 20_001)))
    await scroll_down()
    assert await ana.page.locator("#cards .easy").last.text_content() == f"Card number {7 * CARDS_AT_ONCE}"
    await go(ana, "Save these cards")
    await scroll_down()
    await ana.page.evaluate("scrollTo(0, 0)")
    await expect(field(ana, 1)).to_have_value("Card number 1")
    await ana.page.get_by_label("Find a card").fill("number 19999")
    await go(ana, "Find")
    assert await ana.page.locator("#cards li").count() == 1 and await field(ana, 19_999).is_visible()


async def test_a_proxys_error_is_said_in_our_words(room):
    async def refuse(route):
        await route.fulfill(status=status, content_type="text/html", body="<html><h1>nginx</h1></html>")

    ana = await room.host("memoria")
    bo = await editor_of(room, "One")
    await ana.page.route("**/photos?*", refuse)
    await bo.page.route("**/decks/*", refuse)
    status = 413
    for words in ("too large for the proxy", "could not pass it on"):
        for tab, file in ((ana, photo(1)), (bo, file_of("more.txt", "Two"))):
            await tab.page.set_input_files("[type=file]", file)
            await tab.sees(words)
            assert "nginx" not in await tab.text()
        status = 502
    await bo.page.get_by_text("Rename, share").click()
    await bo.page.get_by_label("Share it with every table").click()
    await expect(bo.page.get_by_label("Share it with every table")).not_to_be_checked()


async def test_with_no_uploads_an_old_deck_is_only_read_or_removed(tmp_path):
    async with room_of(tmp_path) as room:
        cookies = await (await editor_of(room, "One\nTwo")).page.context.storage_state()
    async with room_of(tmp_path, no_uploads=True) as room:
        ana = await room.phone("decks", storage_state=cookies)
        assert "turned uploads off" in await ana.text() and not await ana.page.locator("form").count()
        await ana.page.get_by_role("link", name="office").click()
        assert not await field(ana, 1).is_editable()
        assert not await ana.page.locator("[type=file], [name=text], .delete").count()
        await ana.page.get_by_text("Rename, share").click()
        await ana.page.get_by_text("Remove this deck").click()
        await go(ana, "Yes, delete it")
        assert not room.server.hub.catalog.uploads


async def test_it_works_under_a_path(tmp_path):
    async with room_of(tmp_path, public_url="http://party.example/games/") as room:
        ana = await room.device()
        asked = []
        ana.page.on("request", lambda request: asked.append(request.url))
        await start(await ana.open("games/decks"), "Pictures")
        await ana.page.set_input_files("[type=file]", photo(1))
        await ana.page.locator("#card1 img").evaluate("(image) => image.decode()")
        await ana.page.get_by_text("Rename, share").click()
        assert (
            await ana.page.locator("a[href*=download]").evaluate("(link) => link.pathname") == "/games/decks/download"
        )
        await ana.page.get_by_role("link", name="Your decks").click()
        await upload(ana, "office.txt", "One\nTwo")
        await go(ana, "Save these cards")
        await change(ana, 1, "easy", "First")
        assert len(room.server.hub.catalog.uploads) == 2
        assert [url for url in asked if not url.startswith(f"{room.url}games/")] == []
