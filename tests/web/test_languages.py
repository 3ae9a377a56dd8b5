"""A browser's language, changing it, and the TV's."""

import pytest

from tests.support.browsers import SMALL_PHONE, TV
from tests.support.page_tour import TOURS
from tests.web.test_screens import OUT_OF_BOUNDS
from words.catalogues import language
from words.message import msg

pytestmark = pytest.mark.slow

# Words that are wider than their button or heading.
SPILT = """[...document.querySelectorAll("button, .button, h1, h2, .stamp, .face")].filter(
  (each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1
).map((each) => each.outerHTML.slice(0, 120))"""


async def loaded_in(tab, code):
    await tab.page.wait_for_function("code => document.documentElement.lang === code && caughtUp", arg=code, polling=20)
    await tab.page.wait_for_load_state()
    await tab.room.catch_up()


@pytest.mark.parametrize(
    ("accepted", "code"),
    [("fr-CA", "fr"), ("it, de;q=0.4, es;q=0.8", "es"), ("fr;q=0, pt", "en"), ("*;q=x,,;", "en")],
)
async def test_the_page_follows_the_browser(room, accepted, code):
    tab = await room.device()
    response = await tab.page.request.get(room.url, headers={"Accept-Language": accepted})
    assert f'<html lang="{code}"' in await response.text()


async def test_it_is_changed_on_the_first_screen_and_remembered_and_the_tv_takes_the_hosts(room):
    ana = await room.phone(locale="de-AT")
    await ana.sees(language("de").say(msg("What shall we play?")))
    await ana.page.get_by_role("button", name="Español").tap()
    await loaded_in(ana, "es")
    await ana.choose("new:memoria")
    await ana.type("Ana")
    await ana.reload()
    assert language("es").say(msg("lobby")) in await ana.text("#bar")
    tv = await room.device((1280, 720))
    await tv.page.goto(f"{room.url}{room.table.code}/tv")
    await loaded_in(tv, "es")
    await tv.sees(language("es").say(msg("Scan to play")))
    bo = await room.phone(room.table.code, "Bo", locale="fr")
    assert language("fr").say(msg("lobby")) in await bo.text("#bar")
    album = await ana.page.request.get(f"{room.url}{room.table.code}/album")
    assert language("es").say(msg("The games")) in await album.text()


@pytest.mark.parametrize(("code", "tour"), [(code, tour) for code in ("fr", "es", "de") for tour in TOURS])
async def test_longer_words_fit_the_smallest_phone_and_the_tv(room, code, tour):
    room.locale, faults = code, []
    async for name, tab in tour(room, SMALL_PHONE):
        tv = tuple(tab.page.viewport_size.values()) == TV
        assert await tab.page.evaluate("document.documentElement.lang") == code
        faults += [(name, each) for each in await tab.page.evaluate(OUT_OF_BOUNDS, tv) + await tab.page.evaluate(SPILT)]
    assert faults == []
