"""Whether memory comes back after many connections and whole games have come and gone."""

import asyncio
from random import Random
from typing import NamedTuple

from tools.bench import seating
from tools.bench.clients import JsonPlayer, TerminalPlayer, hang_up
from tools.bench.seating import GAMES
from tools.bench.servers import OURS, running

WAVES, GAMES_A_WAVE = 10, 10
PLAYERS, WATCHERS = 2, 3
APPS_A_WAVE = 3  # Of its watchers. With more, this would take over a minute.


class Churn(NamedTuple):
    games: int
    connections: int
    cold: float  # MB, as are the rest.
    warm: float  # After one wave, which is not counted among the games.
    after_each_wave: list[float]


async def measure(scale: float) -> Churn:
    luck, waves = Random(0), max(1, round(WAVES * scale))
    async with running(OURS) as server:
        readings = [server.megabytes()]
        for _ in range(1 + waves):
            await asyncio.gather(
                *(_whole_game(server.port, GAMES[at % 2], at < APPS_A_WAVE, luck) for at in range(GAMES_A_WAVE))
            )
            await asyncio.sleep(0.3)
            readings.append(server.megabytes())
    games = waves * GAMES_A_WAVE
    return Churn(games, games * (PLAYERS + WATCHERS), readings[0], readings[1], readings[2:])


async def _whole_game(port: int, game: str, with_an_app: bool, luck: Random) -> None:
    """JSON players, who need no pause between moves, play it to its end in front of spectators."""
    table = await seating.json_table(port, game, PLAYERS, timers="off", length="short")
    code = table[0].frame["table"]
    watchers = [await JsonPlayer.arrive(port, f"watch {code} --name w{at}") for at in range(1, WATCHERS)]
    first = await (TerminalPlayer if with_an_app else JsonPlayer).arrive(port, f"watch {code} --name w0")
    while mover := await seating.next_to_move(table, luck):
        await mover.move(luck)
    if table[0].frame["status"] != "over":
        raise RuntimeError(f"A game stopped short of its end: {table[0].frame['headline']}")
    early, *late = luck.sample([first, *watchers], WATCHERS)
    await hang_up([early])  # The others are still there when the table closes.
    for player in table:
        await player.request(command="leave")
    await hang_up([*table, *late])
