"""A fixed evening that passes every screen of the page. The checks by axe and the manual's pictures come from it."""

import io

from PIL import Image, ImageDraw

from tests.support.browsers import TV
from tests.support.tour import STORY


def photo(number, size=(900, 600), **saving):
    """A JPEG of hills under a sun, as an upload."""
    image = Image.new("RGB", size, (90 + 25 * number % 160, 170, 240 - 20 * number % 120))
    draw, (width, height) = ImageDraw.Draw(image), size
    draw.ellipse((width * 0.3 + 20 * number, height * 0.15, width * 0.5 + 20 * number, height * 0.45), "#ffd84d")
    draw.polygon(
        [(0, height), (width * 0.35, height * 0.45), (width * 0.6, height * 0.8), (width, height * 0.5), size],
        "#2f7a4a",
    )
    image.save(file := io.BytesIO(), "JPEG", **saving)
    return {"name": f"IMG_{number}.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


async def amnesia(room, size):
    """Yields each screen's name, and the tab that shows it."""
    ana = await room.phone("BCDF", size=size)
    yield "wrong code", ana
    await ana.tap("go back")
    yield "home", ana
    await ana.choose("new:amnesia")
    yield "name", ana
    await ana.type("Ana")
    code = room.table.code
    tv = await room.phone(f"{code}/tv", size=TV)
    bo, chidi = [await room.phone(code, name, size) for name in ("Bo", "Chidi")]
    await bo.say("I never forget a thing")
    yield "lobby", ana
    yield "lobby", tv
    await bo.tap("Write a secret phrase")
    yield "command", bo
    await bo.type("Ana irons her socks")
    yield "guest's lobby", bo
    await bo.tap("Remove your last phrase")
    await ana.tap("Invite friends")
    yield "invite", ana
    await ana.tap("Close")
    await ana.choose("start")
    await ana.choose("roll")
    await bo.choose("roll")
    yield "roll", chidi
    yield "roll", tv
    await chidi.choose("roll")
    await room.wait(2)
    yield "reading", ana
    yield "reading", tv
    while await ana.asked() != "recall":
        await room.wait(2)
    card = room.table.match.hands[0].text.split()
    await ana.field.fill(" ".join([*card[:-1], "the", card[-1]]))
    yield "recall", ana
    await ana.tap("Send")
    yield "verifier", bo
    yield "declare", chidi
    yield "declare", tv
    await chidi.menu("Rules")
    yield "rules", chidi
    await chidi.tap("Close")
    await chidi.choose("challenge")
    await bo.choose("changed")
    await room.wait(0.8)
    yield "suspense", tv
    await room.wait(5)
    yield "verdict", chidi
    yield "verdict", tv
    if size[0] < 900:
        await ana.tap("Chat")
        yield "chat", ana
        await ana.tap("Close the chat")
    await ana.menu()
    yield "menu", ana
    await ana.tap("End the game")
    await ana.tap("Yes, end it")
    await room.wait(12)
    yield "ending", ana
    yield "ending", tv
    await bo.menu("Move to another device")
    yield "transfer", bo
    await (await room.beside(chidi)).open(code)
    yield "other tab", chidi


async def memoria(room, size):
    ana = await room.host("memoria", size=size)
    code = room.table.code
    tv = await room.phone(f"{code}/tv", size=TV)
    bo, chidi = [await room.phone(code, name, size) for name in ("Bo", "Chidi")]
    await bo.page.set_input_files("[type=file]", [photo(1), photo(2), {**photo(3), "buffer": b"not a photo"}])
    await bo.sees("IMG_3.jpg")
    await room.catch_up()
    yield "photos", bo
    await ana.choose("start")
    yield "commit", ana
    yield "pictures", tv
    await ana.press(ana.page.locator("[data-zoom]").first)
    yield "zoom", ana
    await ana.page.keyboard.press("Escape")
    await ana.choose("bluff")
    await ana.pick(0, 2, 4)
    yield "pictures", ana
    await ana.tap("That's my choice")
    await ana.field.fill(STORY)
    yield "writing", ana
    await ana.tap("Send")
    for player in (bo, chidi):
        await player.choose("memory")
        await player.pick(1)
        await player.tap("That's my choice")
        await player.type("It was long ago.")
    yield "question", bo
    await bo.type("What was the goat called?")
    await chidi.tap("ask nothing")
    await ana.type("We were never introduced.")
    await bo.choose("memory")
    yield "vote", chidi
    yield "vote", tv
    await bo.press(bo.page.locator("#dock summary"))
    await bo.type("Nobody invents Wales.")
    await chidi.choose("bluff")
    await room.wait(6)
    await ana.type("There was no goat.")
    yield "reveal", chidi
    yield "reveal", tv
    await ana.menu("End the game", "Yes, end it")
    await room.wait(12)
    yield "keep stories", ana


async def decks(room, size):
    ana = await room.phone("decks", size=size)
    yield "no decks", ana
    await ana.page.fill("[name=name]", "office")
    async with ana.page.expect_navigation():
        await ana.page.click("[value=amnesia]")
    await ana.page.fill("[name=text]", "Nobody saw the stapler leave")
    await ana.page.press("[name=text]", "Enter")
    await ana.page.click("#card1 [data-field=easy]")
    await ana.page.click(".about > summary")
    yield "editor", ana
    await ana.open("decks")
    rows = b"Who,What we hear from them\nAna,The kettle is mine\nBo,It worked on my machine"
    async with ana.page.expect_navigation():
        await ana.page.set_input_files("[type=file]", {"name": "office.csv", "mimeType": "text/csv", "buffer": rows})
    yield "preview", ana
    await ana.page.click(".confirm .button")
    await ana.page.locator("[data-taken]").wait_for()
    yield "name in use", ana
    await ana.open("decks")
    await ana.page.fill("[name=name]", "Wales")
    async with ana.page.expect_navigation():
        await ana.page.click("[value=memoria]")
    await ana.page.set_input_files("[type=file]", [photo(number) for number in range(3)])
    await ana.page.locator("#card3").wait_for()
    yield "photo grid", ana
    await ana.open("decks")
    yield "list", ana


TOURS = (amnesia, memoria, decks)
