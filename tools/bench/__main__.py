"""`python -m tools.bench`: progress goes to standard error, and the report, in Markdown, to standard output."""

import argparse
import asyncio
import gc
import os
import resource
import sys
import traceback
from collections.abc import Callable, Coroutine
from functools import partial
from time import perf_counter
from typing import Any

import uvloop

from tools.bench import (
    churn,
    comparing,
    dealing,
    deck_loading,
    first_load,
    huge_fields,
    json_games,
    light_commands,
    long_night,
    peer_setup,
    phones,
    screen_games,
    show,
    side_by_side,
    slow_disk,
    slow_link,
    uploads,
)
from tools.bench.report import report
from tools.bench.results import JSON, PAGE, Results
from tools.bench.servers import FLOOR, OURS, PEER

TEXTUAL_PLAYERS, JSON_PLAYERS = (8, 64), (64, 512)
PHONES = 64

Phase = Callable[[], Coroutine[Any, Any, None]]


def phases(results: Results, scale: float) -> dict[str, Phase]:
    """Each by its name, in the order that they run."""

    async def compare(name: str, count: int) -> None:
        await side_by_side.measure(name, count, results.columns[name, count], scale)

    async def play_by_keys(count: int) -> None:
        await screen_games.measure(count, results.columns[OURS, count], scale)

    async def play_by_json(count: int) -> None:
        await json_games.measure(count, results.columns[JSON, count], scale)

    async def play_by_phone() -> None:
        await phones.measure(PHONES, results.columns[PAGE, PHONES], scale)

    async def come_and_go() -> None:
        results.churn = await churn.measure(scale)

    async def play_all_night() -> None:
        results.long_night = await long_night.measure()

    async def load_decks() -> None:
        results.deck_loading, results.comparing = deck_loading.measure(), comparing.measure()
        results.dealing = dealing.measure()

    async def list_imports() -> None:
        results.heavy_imports = light_commands.heavy_imports()

    return {
        **{
            f"{name.lower()}-{count}": partial(compare, name, count)
            for count in TEXTUAL_PLAYERS
            for name in (OURS, FLOOR, PEER)
        },
        **{f"games-{count}": partial(play_by_keys, count) for count in TEXTUAL_PLAYERS},
        **{f"json-{count}": partial(play_by_json, count) for count in JSON_PLAYERS},
        "phones": play_by_phone,
        "audience": partial(show.measure_audience, results.show, scale),
        "tv": partial(show.measure_tv, results.show),
        "first-load": partial(first_load.measure, results.first_load),
        "churn": come_and_go,
        **{f"link-{game}": partial(slow_link.measure, game, results.slow_link, scale) for game in slow_link.PLAYED},
        "disk-echo": partial(slow_disk.measure_echo, results.slow_disk, scale),
        "disk-start": partial(slow_disk.measure_start, results.slow_disk),
        "huge-fields": partial(huge_fields.measure, results.stalls),
        "night": play_all_night,
        "decks": load_decks,
        "photos": partial(uploads.measure_photos, results.uploads),
        "beside-a-zip": partial(uploads.measure_beside_a_zip, results.uploads),
        "long-lists": partial(uploads.measure_long_lists, results.uploads),
        "imports": list_imports,
    }


def arguments() -> argparse.Namespace:
    names = list(phases(Results(), 1))
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description="Measure the server over real SSH.")
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="PHASE", help=f"any of: {', '.join(names)}"
    )
    parser.add_argument("--quick", action="store_true", help="a quarter of the load: for trying it, not for figures")
    parser.add_argument(
        "--peer-python",
        default=os.environ.get("PEER_PYTHON"),
        metavar="PATH",
        help="a Python 3.12 or later to set .venv-peer up with (default: $PEER_PYTHON, or one on PATH)",
    )
    return parser.parse_args()


def run(name: str, phase: Phase, results: Results) -> None:
    print(f"{name}...", end=" ", file=sys.stderr, flush=True)
    began = perf_counter()
    gc.collect()
    gc.disable()  # A collection in the client would pass for a stall in the server.
    try:
        (asyncio.run if name in ("first-load", "tv") else uvloop.run)(phase())  # Playwright needs asyncio's own loop.
    except Exception as error:
        traceback.print_exc()
        results.failures.append(f"the phase `{name}`, with {type(error).__name__}, so its figures are incomplete")
    gc.enable()
    print(f"{perf_counter() - began:.0f} s", file=sys.stderr)


def main() -> int:
    options, results = arguments(), Results()
    if sys.platform != "linux":
        sys.exit("The benchmark reads the servers' memory and CPU time from /proc, so it needs Linux.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    chosen = options.only
    if peers := [name for name in chosen if name.startswith(PEER.lower())]:
        try:
            results.peer = peer_setup.install(options.peer_python)
        except peer_setup.NoPeer as reason:
            results.peer, chosen = f"**skipped**: {reason}", [name for name in chosen if name not in peers]
            print(f"The peer is skipped: {reason}.", file=sys.stderr)
    for name, phase in phases(results, 0.25 if options.quick else 1).items():
        if name in chosen:
            run(name, phase, results)
    print(report(results))
    return 1 if results.failures else 0


if __name__ == "__main__":
    sys.exit(main())
