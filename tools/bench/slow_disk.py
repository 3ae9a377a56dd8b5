"""A disk whose every sync is slow: whether a busy table stalls a quiet one."""

import asyncio
import os
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from tools.bench import seating, side_by_side
from tools.bench.clients import JsonPlayer, hang_up
from tools.bench.figures import Figure, Samples
from tools.bench.seating import SEATS
from tools.bench.servers import OURS, running

SYNC_MS = 100
SEATING_SECONDS, TYPING_SECONDS = 4, 20


async def measure() -> list[Figure]:
    alone = Samples()
    beside_play = Samples()
    # The busy table's clients stand for other people's computers, so their work must not hold up the typists' clock.
    with _slow_syncs() as environment, ProcessPoolExecutor(1, get_context("spawn"), os.nice, (19,)) as elsewhere:
        async with running(OURS, environment) as server:
            quiet = await side_by_side.typing_table(server, SEATS)
            await side_by_side.type_together(quiet, TYPING_SECONDS, alone)
            playing = elsewhere.submit(_busy_table, server.port, SEATING_SECONDS + TYPING_SECONDS + 1)
            await asyncio.sleep(SEATING_SECONDS)
            began = perf_counter()
            await side_by_side.type_together(quiet, TYPING_SECONDS, beside_play)
            replies = await asyncio.wrap_future(playing)
            await hang_up(quiet)
    if min(replies)[0] > began or min(answered - sent for sent, answered in replies) < SYNC_MS / 1000:
        raise RuntimeError("The busy table was late to start, or its syncs were not slow.")
    what = "Slow disk: key echo beside a busy table, 99th percentile, ms"
    return [beside_play.figure(what, 2, ("alone", alone), rank=99)]


def _busy_table(port: int, seconds: float) -> list[tuple[float, float]]:
    """Gives the times at which each move was sent and answered."""
    until, replies = perf_counter() + seconds, []

    async def play_flat_out(player: JsonPlayer, luck: Random) -> None:
        """Answer each prompt as it comes, and chat in between, so that there is always something to save."""
        while perf_counter() < until:
            if player.frame["prompt"]:
                with suppress(RuntimeError):  # Another player's move may have overtaken it.
                    replies.append(await player.move(luck))
            elif player.frame["status"] == "over" and player.frame["you"] == player.frame["host"]:
                await player.request(command="rematch")
            else:
                with suppress(RuntimeError):  # A verifier's chat is limited.
                    await player.request(say="Hurry up")

    async def play() -> None:
        table = await seating.json_table(port, "amnesia", timers="off")
        await asyncio.gather(*(play_flat_out(player, Random(at)) for at, player in enumerate(table)))
        await hang_up(table)

    asyncio.run(play())
    return replies


@contextmanager
def _slow_syncs() -> Iterator[dict[str, str]]:
    """Gives the environment for a server. It needs a C compiler."""
    with TemporaryDirectory() as folder:
        library, source = f"{folder}/slow_sync.so", Path(__file__).with_name("slow_sync.c")
        subprocess.run(
            ["cc", "-shared", "-fPIC", f"-DSYNC_MICROSECONDS={SYNC_MS * 1000}", "-o", library, source], check=True
        )
        yield {"LD_PRELOAD": library}
