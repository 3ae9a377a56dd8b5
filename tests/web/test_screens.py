"""Every main screen: it says what it should, fits, and passes axe, light and dark."""

import pytest

from tests.support.browsers import LAPTOP, SMALL_PHONE, TV
from tests.support.page_tour import TOURS
from tests.support.party import NAMES
from tests.support.ssh_json import guests_of, play

pytestmark = pytest.mark.slow

MUST_SHOW = {
    "wrong code": ["There is no table BCDF", "Type the four-letter code"],
    "declare": ["only a the curtain"],
    "verifier": ["Only you see this", '"the" added'],
    "verdict": ["CAUGHT!", "+1 for catching", "0 → 1"],
    "ending": ["Chidi wins!", "caught 1 bluff"],
    "photos": ["has added 2 photos", "IMG_3.jpg: That can't be used"],
    "preview": ["2 cards for Amnesia", "It worked on my machine"],
    "name in use": ["You already have a deck called 'office'", "Replace it"],
    "vote": ["a goat ate", "We were never introduced."],
    "reveal": ["BLUFF!", "There was no goat.", "Nobody invents Wales."],
}
MUST_NOT_SHOW = {
    "suspense": ["CAUGHT", "Ana -1", "Ana's card"],
    "declare": ["only a curtain"],
    "writing": ["Your story"],
}

# Whatever sticks out sideways, and on a TV whatever is out of sight at all, unless a page will turn to it.
OUT_OF_BOUNDS = """(tv) => [...document.querySelectorAll("#app *, .sheet *, #decks *")].filter((element) => {
  const box = element.getBoundingClientRect();
  const bounds = (tv && element.closest("#main") || document.body).getBoundingClientRect();
  if (!box.width || element.closest("#chat, .unseen, .confetti, .paged, details:not([open])")) return false;
  const past = (low, high) => box[low] < bounds[low] - 1 || box[high] > bounds[high] + 1;
  return past("left", "right") || (tv && past("top", "bottom"));
}).map((element) => element.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(("size", "theme"), [(SMALL_PHONE, "dark"), (LAPTOP, "light")], ids=str)
@pytest.mark.parametrize("tour", TOURS)
async def test_the_main_screens(room, tour, size, theme):
    faults = []
    async for name, tab in tour(room, size):
        await tab.page.emulate_media(color_scheme=theme)
        text, tv = await tab.text("#app, #decks"), tuple(tab.page.viewport_size.values()) == TV
        assert all(each in text for each in MUST_SHOW.get(name, [])), (name, text)
        assert not any(each in text for each in MUST_NOT_SHOW.get(name, [])), (name, text)
        faults += [(name, fault) for fault in await tab.violations() + await tab.page.evaluate(OUT_OF_BOUNDS, tv)]
    assert faults == [], faults


async def test_sixteen_long_names_and_the_longest_story_fit_the_tv_and_a_phone(room):
    async with guests_of(room.server.port) as guests:
        host = await guests.enter("new memoria --set cards=8", "W" * 24)
        party = [
            host,
            *[
                await guests.enter(f"join {host.code}", f"{name} {'Featherstonehaugh'[:n]}")
                for name in NAMES[1:]
                for n in (9, 17)
            ],
        ]
        tv, phone = (
            await room.phone(f"{host.code}/tv", size=(3840, 2160)),
            await room.phone(host.code, "Zed", SMALL_PHONE),
        )

        async def fits():
            await room.catch_up()
            assert await tv.page.evaluate(OUT_OF_BOUNDS, True) == [] == await phone.page.evaluate(OUT_OF_BOUNDS, False)

        def at_length(guest):
            prompt = guest.prompt
            ids = [option["id"] for option in prompt["options"]]
            return {"choices": ids, "text": ("So long. " * 500)[: prompt["limit"] if prompt["long"] else 60]}.get(
                prompt["kind"]
            ) or ids[0]

        await fits()
        await host.answer("start")
        await fits()
        await phone.choose("skip")
        await play(party, "question", at_length)
        await phone.tap("ask nothing")
        await play(party, "vote", at_length)
        await phone.choose("bluff")
        await fits()
        await play(party, "ready", at_length)
        await room.wait(6)
        await fits()
        await host.do(command="end")
        await room.wait(4)
        await fits()
