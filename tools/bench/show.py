"""A large audience that keeps reacting, and a slow TV during a reveal."""

import asyncio
from random import Random
from time import perf_counter

import aiohttp

from games.protocol.reactions import REACTIONS
from tests.support.browsers import chromium
from tools.bench import phones, seating
from tools.bench.clients import hang_up
from tools.bench.figures import Figure, Samples, for_seconds
from tools.bench.phones import Phone
from tools.bench.servers import LOOPBACK, OURS, running

PLAYERS, SPECTATORS = 16, 100
REACTS_EVERY = 1.0  # Seconds, for each of them.
CPU_SLOWED = 4
_SECONDS = 15
_REVEAL_SECONDS = 8
_COUNT_FRAMES = """(seconds) => new Promise((done) => {
  const counts = Array(seconds).fill(0), began = performance.now();
  requestAnimationFrame(function count() {
    const second = Math.floor((performance.now() - began) / 1000);
    if (second >= seconds) return done(counts);
    counts[second] += 1;
    requestAnimationFrame(count);
  });
})"""


async def measure_audience() -> list[Figure]:
    quiet = Samples()
    noisy = Samples()
    luck = Random(0)
    async with running(OURS) as server:
        address = f"http://{LOOPBACK}:{await server.web_port()}/"
        async with aiohttp.ClientSession(address, connector=aiohttp.TCPConnector(limit=0)) as http:
            players = await phones.seat_a_table(http, "memoria", PLAYERS)
            code = players[0].state["table"]
            audience = [await Phone.arrive(http, code, "/watch", f"s{number}") for number in range(SPECTATORS)]
            await _time_moves(players, luck, quiet)
            reacting = [asyncio.create_task(_keep_reacting(phone, luck)) for phone in players + audience]
            await _time_moves(players, luck, noisy)
            for task in reacting:
                task.cancel()
            await asyncio.gather(*(phone.hang_up() for phone in players + audience))
    return [noisy.figure("A move while 116 people react, ms", 2, ("no reactions", quiet))]


async def _time_moves(players: list[Phone], luck: Random, times: Samples) -> None:
    """A move's reply comes after every screen has been sent its result."""
    for _ in for_seconds(_SECONDS):
        if sent := await phones.make_a_move(players, luck):
            times.add_time(sent, perf_counter())
        await phones.catch_up(players)


async def _keep_reacting(phone: Phone, luck: Random) -> None:
    await asyncio.sleep(luck.random() * REACTS_EVERY)
    while True:
        await phone.react(luck.choice(list(REACTIONS)))
        await asyncio.sleep(REACTS_EVERY)


async def measure_tv() -> list[Figure]:
    """Eight players' votes turn over on a 1080p screen, and they all react."""
    luck = Random(0)
    async with running(OURS) as server, chromium() as browser:
        table = await seating.json_table(server.port, "memoria", timers="off")
        page = await browser.new_page(viewport={"width": 1920, "height": 1080})
        await page.goto(f"http://{LOOPBACK}:{await server.web_port()}/{table[0].frame['table']}/tv")
        await page.wait_for_selector(".code")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        await seating.start(table)
        while (mover := await seating.next_to_move(table, luck)) and mover.frame["prompt"]["id"] != "vote":
            await mover.move(luck)
        await asyncio.sleep(3)
        while mover and not any(panel["type"] == "verdict" for panel in mover.frame["panels"]):
            await mover.move(luck)
            mover = await seating.next_to_move(table, luck)
            await asyncio.sleep(0.2)
        counting = asyncio.create_task(page.evaluate(_COUNT_FRAMES, _REVEAL_SECONDS))
        for player in table:
            await player.request(command="react", value=luck.choice(list(REACTIONS)))
            await asyncio.sleep(_REVEAL_SECONDS / len(table))
        frames_a_second = await counting
        await hang_up(table)
    return [Figure("A slow TV's frame time in its worst second, ms", 1000 / min(frames_a_second), 33.3)]
