"""Every question of both games on the smallest phone. What it is about must be in sight while it is answered."""

from pathlib import Path

import pytest

from tests.support.browsers import SMALL_PHONE
from tests.support.ssh_json import catch_up, guests_of
from tests.support.whole_night import STORIES, loud_answer, seat_everyone

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("phone_faults.js").read_text()
TABLES = {
    ("amnesia", 7, "typed"): {"roll", "recall", "declare", "steal", "judge", "judge_steal"},
    ("amnesia", 3, "spoken"): {"roll", "read", "recall", "declare"},
    ("memoria", 7, "typed"): {"commit", "cards", "tell", "question", "answer", "vote"},
    ("memoria", 2, "spoken"): {"commit", "cards", "tell", "vote"},
    ("amnesia", 0, "practice"): {"roll", "recall", "declare", "judge"},
    ("memoria", 0, "practice"): {"question", "vote", "commit", "tell"},
}


async def answer_on(phone, prompt):
    if prompt == "cards":
        await phone.pick(*range(await phone.page.locator("[data-prompt] [type=checkbox]").count()))
        await phone.tap("That's my choice")
    elif await phone.page.locator("[data-prompt] .field").count():
        if await phone.page.locator("[data-prompt] summary").count():
            await phone.press(phone.page.locator("[data-prompt] summary"))
        await phone.type(STORIES[0][:300] if prompt == "tell" else "A fairly long line of words, from a small phone")
    elif prompt == "declare":
        await phone.choose("steal")
    else:
        await phone.pick(0)


async def walk(room, game, others, mode):
    """Yields the id of each of the phone's prompts, for one round."""
    async with guests_of(room.server.port) as guests:
        if mode == "practice":
            party, phone = [], await room.phone(size=SMALL_PHONE)
            await phone.choose(f"practice:{game}")
            await phone.type("Zed")
        else:
            party = await seat_everyone(guests, game, others, mode=mode, timers="relaxed")
            phone = await room.phone(party[0].code, "Zed", SMALL_PHONE)
            await party[0].do()
            await party[0].answer("start")
        while room.table.screen.round.number < 2 + (mode == "practice") and room.table.status == "playing":
            await catch_up(party)
            asked = [guest for guest in party if guest.prompt and not guest.prompt["early"]]
            waited_for = next(seat for seat in room.table.seats if seat.name == "Zed").open_prompt
            if asked and not (waited_for and ":judge" in waited_for.key):
                await asked[0].answer(loud_answer(asked[0]))
                continue
            await room.catch_up()
            prompt = await phone.asked()
            if prompt is None or not await phone.page.locator("[data-prompt]").is_visible():
                await room.wait(2)
                continue
            if prompt == "declare" or await phone.page.locator(".my-move").count():
                yield prompt, phone
            await answer_on(phone, prompt)


@pytest.mark.parametrize("table", TABLES, ids=str)
async def test_what_a_question_is_about_is_in_sight(room, table):
    faults, asked = [], set()
    async for prompt, phone in walk(room, *table):
        asked.add(prompt)
        faults += [(prompt, fault) for fault in await phone.page.evaluate(FAULTS)]
    assert faults == []
    assert asked >= TABLES[table]
