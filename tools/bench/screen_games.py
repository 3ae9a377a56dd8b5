"""Both games, spoken and with their clocks running, played by keys at tables of eight Textual players."""

import asyncio
from itertools import chain
from random import Random

from tools.bench import seating
from tools.bench.clients import TerminalPlayer, hang_up
from tools.bench.figures import Column, for_seconds, idle, size
from tools.bench.screen import Screen, more_than_the_clock
from tools.bench.seating import GAMES, SEATS
from tools.bench.servers import OURS, running

SECONDS_A_GAME = {8: 9, 64: 18}
# A secret move changes only some screens, so there is no telling that it is over but by waiting.
ALONE_FOR, STRAGGLERS_FOR = 0.06, 0.1
IGNORED_AFTER = 3  # The app ignores an Enter that crosses a new question on its way.


async def measure(count: int, column: Column, scale: float) -> None:
    async with running(OURS) as server:
        for game in GAMES:
            tables = [await _table(server.port, game) for _ in range(count // SEATS)]
            players = list(chain(*tables))
            if game == GAMES[0]:
                column.in_lobby = await idle(server, players)
            # One table has the client at a time, so that no screen is being read while a move is being timed.
            client, seconds = asyncio.Lock(), SECONDS_A_GAME[count] * scale
            await asyncio.gather(
                *(_play(table, client, Random(at), seconds, column) for at, table in enumerate(tables))
            )
            await hang_up(players)


async def _table(port: int, game: str) -> list[TerminalPlayer]:
    seated = await seating.json_table(port, game, mode="spoken", timers="relaxed")
    return [await seating.at_a_terminal(port, player) for player in seated]


async def _play(
    table: list[TerminalPlayer], client: asyncio.Lock, luck: Random, seconds: float, column: Column
) -> None:
    screens, moves = [Screen(player) for player in table], 0
    for _ in for_seconds(seconds):
        async with client:
            mover = await _prepare(screens, luck)
            if mover:
                changed = [player.watch(more_than_the_clock) for player in table]
                sent = mover.press(b"\r")
                await _while_screens_change(changed)
        if not mover:
            await asyncio.sleep(0.05)
            continue
        heard, _ = await asyncio.wait(changed, timeout=IGNORED_AFTER, return_when=asyncio.FIRST_COMPLETED)
        _, unchanged = await asyncio.wait(changed, timeout=STRAGGLERS_FOR)
        for watch in unchanged:
            watch.cancel()
        if not unchanged:
            column.move.add_time(sent, max(watch.result() for watch in changed))
        sizes = (size(each for each in player.arrivals if more_than_the_clock(each.data)) for player in table)
        column.move_bytes.extend(filter(None, sizes))
        moves += bool(heard)
    if moves < seconds / 3:
        raise RuntimeError("A table is stuck at:\n" + "\n".join(screens[0].rows))


async def _while_screens_change(changed: list[asyncio.Future[float]]) -> None:
    """To read another table's screens before these have all come would add the reading to the move's time."""
    done = pending = set(changed)
    while done and pending:
        done, pending = await asyncio.wait(pending, timeout=ALONE_FOR, return_when=asyncio.FIRST_COMPLETED)


async def _prepare(screens: list[Screen], luck: Random) -> Screen | None:
    """Skips any reveal, and gives the screen of a player who now needs only to press Enter."""
    await asyncio.sleep(0)
    for screen in screens:
        screen.catch_up()
    if animating := [screen for screen in screens if screen.animating]:
        for screen in animating:
            screen.press(b" ")
        await asyncio.sleep(ALONE_FOR)
        return None
    for screen in luck.sample(screens, len(screens)):
        if (keys := screen.answer(luck)) is not None:
            screen.player.send(keys)
            await asyncio.sleep(luck.uniform(0.005, 0.01))
            screen.catch_up()
            return screen
    return None
