"""Both games, spoken, at tables of eight JSON players."""

import asyncio
from itertools import chain, cycle
from random import Random

from tools.bench import seating
from tools.bench.clients import JsonPlayer, hang_up
from tools.bench.figures import Column, for_seconds, forget_output, idle, size
from tools.bench.seating import GAMES, SEATS
from tools.bench.servers import OURS, running

ECHO_SECONDS, PLAYING_SECONDS = 2, 6


async def measure(count: int, column: Column, scale: float) -> None:
    luck = Random(0)
    async with running(OURS) as server:
        cold = server.megabytes()
        for game in GAMES:
            pair = await seating.json_table(server.port, game, 2)
            await seating.start(pair)
            await hang_up(pair)
        warm = server.megabytes()
        tables = [
            await seating.json_table(server.port, GAMES[at % 2], mode="spoken", timers="relaxed")
            for at in range(count // SEATS)
        ]
        players = list(chain(*tables))
        column.note_first_screens(players)
        column.in_lobby = await idle(server, players)
        for _ in for_seconds(ECHO_SECONDS * scale):
            await asyncio.sleep(luck.uniform(0.001, 0.003))
            column.echo.add_time(*await luck.choice(players).request())
        for table in tables:
            await seating.start(table)
        for table, _ in zip(cycle(tables), for_seconds(PLAYING_SECONDS * scale)):
            await _move(table, luck, column)
        column.note_memory(cold, warm, server.megabytes(), count)
        await hang_up(players)


async def _move(table: list[JsonPlayer], luck: Random, column: Column) -> None:
    mover = await seating.next_to_move(table, luck)
    if mover is None:
        await table[0].request(command="rematch")
        return
    forget_output(table)
    sent, _ = await mover.move(luck)
    # A reply comes after the newest frame, so these prove that nobody is still to be told.
    await asyncio.sleep(0.002)
    await asyncio.gather(*(player.request() for player in table))
    told = [[each for each in player.arrivals if not each.data.startswith(b'{"type":"ok"')] for player in table]
    column.move_bytes.extend(size(arrivals) for arrivals in told if arrivals)
    if all(told):
        column.move.add_time(sent, max(arrivals[-1].at for arrivals in told))
