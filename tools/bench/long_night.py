"""Whether a move costs more at the end of a long night than at its start."""

from random import Random

from tools.bench import seating
from tools.bench.clients import hang_up
from tools.bench.figures import Samples
from tools.bench.servers import OURS, running

GAMES, PLAYERS = 30, 4
COMPARED = 5  # Games at each end of the night.


async def measure() -> list[Samples]:
    """The milliseconds from each move to its reply, in the night's first games and in its last."""
    luck, first, last = Random(0), Samples(), Samples()
    async with running(OURS) as server:
        table = await seating.json_table(server.port, "memoria", PLAYERS, timers="off", length="short")
        for game in range(GAMES):
            times = first if game < COMPARED else last if game >= GAMES - COMPARED else Samples()
            while mover := await seating.next_to_move(table, luck):
                times.add_time(*await mover.move(luck))
                if (
                    any(control["command"] == "keep_story" for control in mover.frame["controls"])
                    and luck.random() < 0.01
                ):
                    await mover.request(command="keep_story")
            await table[0].request(command="rematch")
        await hang_up(table)
    return [first, last]
