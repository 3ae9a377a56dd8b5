"""What the same game costs the server, with sixteen seats on one connection and on sixteen."""

from random import Random

from tools.bench import seating
from tools.bench.clients import JsonPlayer, hang_up
from tools.bench.figures import Figure
from tools.bench.servers import OURS, Server, running

SEATS = 16
_SETTINGS = {"mode": "spoken", "length": "quick", "timers": "off"}


async def measure() -> list[Figure]:
    async with running(OURS) as server:
        apart = await _cpu_of_a_game(server, await seating.json_table(server.port, "memoria", SEATS, **_SETTINGS))
    async with running(OURS) as server:
        (device,) = await seating.json_table(server.port, "memoria", 1, **_SETTINGS)
        for seat in range(1, SEATS):
            await device.request(command="add_seat", text=f"p{seat}")
        together = await _cpu_of_a_game(server, [device])
    return [Figure("CPU for a game of 16 seats on one connection, s", together, 1, Figure("16 connections", apart))]


async def _cpu_of_a_game(server: Server, table: list[JsonPlayer]) -> float:
    luck = Random(0)
    before = server.cpu_seconds()
    while mover := await seating.next_to_move(table, luck):
        await mover.move(luck)
    used = server.cpu_seconds() - before
    await hang_up(table)
    return used
