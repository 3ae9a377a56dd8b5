"""Whether memory comes back after many connections and whole games have come and gone."""

import asyncio
from random import Random

from tools.bench import seating
from tools.bench.clients import JsonPlayer, TerminalPlayer, hang_up
from tools.bench.figures import Figure
from tools.bench.seating import GAMES
from tools.bench.servers import OURS, running

WAVES, GAMES_A_WAVE = 7, 10
PLAYERS, WATCHERS = 2, 3
APPS_A_WAVE = 3  # Of its spectators. With more of these, or more waves, this would take over a minute.


async def measure() -> list[Figure]:
    luck = Random(0)
    readings = []
    async with running(OURS) as server:
        for _ in range(1 + WAVES):
            await asyncio.gather(
                *(_whole_game(server.port, GAMES[at % 2], at < APPS_A_WAVE, luck) for at in range(GAMES_A_WAVE))
            )
            await asyncio.sleep(0.3)
            readings.append(server.megabytes())
    first = Figure(f"after {GAMES_A_WAVE}", readings[0])
    return [Figure(f"Memory after {(1 + WAVES) * GAMES_A_WAVE} games, MB", readings[-1], 1.1, first)]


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
