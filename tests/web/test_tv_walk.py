"""Every phase of both games on the TV, with long names and long stories. All of it must be readable from a sofa."""

from pathlib import Path

import pytest

from tests.support.ssh_json import guests_of
from tests.support.whole_night import seat_everyone, steps

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("tv_faults.js").read_text()
SIZES = ((1280, 720), (1920, 1080))
TABLES = [
    *((game, people, "typed") for game in ("amnesia", "memoria") for people in (2, 8, 16)),
    ("amnesia", 4, "spoken"),
    ("memoria", 5, "spoken"),
]


async def walk(room, game, people, mode):
    """Yields a name and the TVs at each moment. A kind of step is looked at several times, and then played quickly."""
    teams = {"teams": 8} if game == "amnesia" and people > 8 else {}
    async with guests_of(room.server.port) as guests:
        party = await seat_everyone(guests, game, people, mode=mode, timers="off", **teams)
        tvs = [await room.phone(f"{party[0].code}/tv", size=size) for size in SIZES]
        fan = await guests.enter(f"watch {party[0].code}", "Fan")
        seen = []
        async for name in steps(party):
            await fan.do()
            if guess := fan.frame["guess"]:
                await fan.do(token=guess["token"], answer=guess["options"][1]["id"])
            if seen.count(name) == (1 if people > 4 else 2):
                continue
            seen.append(name)
            await room.catch_up()
            yield name, tvs
            for control in fan.frame["controls"]:
                if control["command"] == "favourite":
                    await fan.do(command="favourite", value=control["prompt"]["options"][0]["id"])
            has_a_timeline = await tvs[0].page.locator("[data-at], [data-until]").count()
            for _ in range(3 if has_a_timeline and "read" not in name.split() else 0):
                await room.wait(4)
                yield f"{name}, later", tvs


@pytest.mark.parametrize(("game", "people", "mode"), TABLES)
async def test_every_phase_can_be_read(room, game, people, mode):
    faults, names = [], set()
    async for name, tvs in walk(room, game, people, mode):
        names.add(name)
        for size, tv in zip(SIZES, tvs, strict=True):
            faults += [(name, size, fault) for fault in await tv.page.evaluate(FAULTS)]
    assert faults == [], faults
    assert "over, later" in names and any("verdict, later" in name for name in names)
