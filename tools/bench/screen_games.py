"""Both games, spoken and with their clocks running, played by keys at a table of eight terminals."""

import asyncio
from random import Random

from tools.bench import seating
from tools.bench.clients import TerminalPlayer, hang_up
from tools.bench.figures import Figure, Samples, for_seconds
from tools.bench.screen import Screen, more_than_the_clock
from tools.bench.seating import GAMES
from tools.bench.servers import OURS, running

SECONDS_A_GAME = 20
# A secret move changes only some screens, so there is no telling that it is over but by waiting.
STRAGGLERS_FOR = 0.2
IGNORED_AFTER = 3  # The app ignores an Enter that crosses a new question on its way.


async def measure() -> list[Figure]:
    times = Samples()
    async with running(OURS) as server:
        for game in GAMES:
            seated = await seating.json_table(server.port, game, mode="spoken", timers="relaxed")
            table = [await seating.at_a_terminal(server.port, player) for player in seated]
            await _play(table, times)
            await hang_up(table)
    return [times.figure("A game move to 8 terminals, ms")]


async def _play(table: list[TerminalPlayer], times: Samples) -> None:
    luck = Random(0)
    screens = [Screen(player) for player in table]
    moves = 0
    for _ in for_seconds(SECONDS_A_GAME):
        mover = await _prepare(screens, luck)
        if not mover:
            await asyncio.sleep(0.05)
            continue
        changed = [player.watch(more_than_the_clock) for player in table]
        sent = mover.press(b"\r")
        heard, _ = await asyncio.wait(changed, timeout=IGNORED_AFTER, return_when=asyncio.FIRST_COMPLETED)
        _, unchanged = await asyncio.wait(changed, timeout=STRAGGLERS_FOR)
        for watch in unchanged:
            watch.cancel()
        if not unchanged:
            times.add_time(sent, max(watch.result() for watch in changed))
        moves += bool(heard)
    if moves < SECONDS_A_GAME / 3:
        raise RuntimeError("A table is stuck at:\n" + "\n".join(screens[0].rows))


async def _prepare(screens: list[Screen], luck: Random) -> Screen | None:
    """Skips any reveal, and gives the screen of a player who now needs only to press Enter."""
    await asyncio.sleep(0)
    for screen in screens:
        screen.catch_up()
    if animating := [screen for screen in screens if screen.animating]:
        for screen in animating:
            screen.press(b" ")
        await asyncio.sleep(0.06)
        return None
    for screen in luck.sample(screens, len(screens)):
        if (keys := screen.answer(luck)) is not None:
            screen.player.send(keys)
            await asyncio.sleep(luck.uniform(0.005, 0.01))
            screen.catch_up()
            return screen
    return None
