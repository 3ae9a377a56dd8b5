"""The main paths in a second engine: a TV starts the night, and a small phone hosts and plays both games."""

import pytest

from tests.support.browsers import SMALL_PHONE, TV
from tests.support.firefox import firefox
from tests.support.ssh_json import catch_up, eventually, play
from tests.support.whole_night import NAMES, loud_answer
from tests.web import test_phone_walk, test_tv_walk

pytestmark = pytest.mark.slow


async def tv_faults(tv):
    await tv.until("() => document.getAnimations().every((each) => !['pop', 'rise'].includes(each.animationName))")
    return await tv.evaluate(test_tv_walk.FAULTS)


async def test_a_night(server, guests, clock, tmp_path):
    async with firefox(tmp_path) as browser:
        tv = await browser.open(f"{server.url}tv", TV)
        await tv.sees("Scan to play")
        (code,) = server.hub.tables
        ana = await browser.open(server.url + code, SMALL_PHONE)
        await ana.type("name", "Ana")
        await ana.sees("Invite friends")
        others = [await guests.enter(f"join {code}", name) for name in NAMES[:2]]
        await tv.sees(NAMES[1])
        assert await tv_faults(tv) == []

        await ana.answer("start", "start")
        await tv.sees("How to play")
        await ana.answer("roll", "roll")
        await eventually(lambda: server.hub.find(code).table.match.hands[0].card)
        for guest in others:
            await guest.do()
            await guest.answer("roll")
        await ana.sees("YOUR phrase")
        while ":recall" not in getattr(server.hub.find(code).table.seats[0].open_prompt, "key", ""):
            clock.advance(2)
            await catch_up(others)
        await ana.type("recall", "Not what it said")
        await ana.click("[data-react][value=laugh]")
        await tv.sees("Ana laughs.")
        await others[1].answer("challenge")
        await others[0].answer("changed")
        await tv.sees("CAUGHT!")
        for name in ("menu", "end"):
            await ana.click(f"[data-use={name}]")
        await ana.click(".sheet [value=yes]")
        await ana.click("#dock [data-use=lobby]")
        await ana.click(".sheet [value=memoria]")

        await ana.answer("start", "start")
        await ana.answer("commit", "skip")
        await play(others, "question", loud_answer)
        await tv.sees("1 / ")
        await ana.sees("one question")
        assert await tv_faults(tv) == [] == await ana.evaluate(test_phone_walk.FAULTS)
        await ana.type("question", "Which ferry?")
        await others[0].until(lambda: others[0].prompt)
        assert "Which ferry?" in others[0].prompt["text"]
