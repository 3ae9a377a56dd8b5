"""`python -m tools.bench`: progress goes to standard error, and the report, in Markdown, to standard output."""

import argparse
import asyncio
import gc
import os
import resource
import sys
import traceback
from collections.abc import Callable, Coroutine
from time import perf_counter
from typing import Any

import uvloop

from tools.bench import (
    churn,
    first_load,
    huge_fields,
    peer_setup,
    phones,
    presses,
    screen_games,
    shared_seats,
    show,
    side_by_side,
    slow_disk,
    slow_link,
    uploads,
)
from tools.bench.figures import Figure
from tools.bench.report import report

PHASES: dict[str, Callable[[], Coroutine[Any, Any, list[Figure]]]] = {
    "peer": side_by_side.measure,
    "moves": screen_games.measure,
    "phones": phones.measure,
    "first-load": first_load.measure,
    "audience": show.measure_audience,
    "tv": show.measure_tv,
    "shared-seats": shared_seats.measure,
    "presses": presses.measure,
    "slow-link": slow_link.measure,
    "slow-disk": slow_disk.measure,
    "churn": churn.measure,
    "huge-fields": huge_fields.measure,
    "photos": uploads.measure_photos,
    "beside-a-zip": uploads.measure_beside_a_zip,
    "long-list": uploads.measure_long_list,
}
_WITH_A_BROWSER = ("first-load", "tv")  # Playwright needs asyncio's own loop.


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description="Measure the server on loopback.")
    parser.add_argument(
        "--only", nargs="+", choices=PHASES, default=list(PHASES), metavar="PHASE", help=f"any of: {', '.join(PHASES)}"
    )
    parser.add_argument(
        "--peer-python",
        default=os.environ.get("PEER_PYTHON"),
        metavar="PATH",
        help="a Python 3.12 or later to set .venv-peer up with (default: $PEER_PYTHON, or one on PATH)",
    )
    return parser.parse_args()


def run(name: str) -> list[Figure]:
    """Gives no figures if the phase fails."""
    print(f"{name}...", end=" ", file=sys.stderr, flush=True)
    began = perf_counter()
    gc.collect()
    gc.disable()  # A collection in the client would pass for a stall in the server.
    try:
        return (asyncio.run if name in _WITH_A_BROWSER else uvloop.run)(PHASES[name]())
    except Exception:
        traceback.print_exc()
        return []
    finally:
        gc.enable()
        print(f"{perf_counter() - began:.0f} s", file=sys.stderr)


def main() -> int:
    options = arguments()
    if sys.platform != "linux":
        sys.exit("The benchmark reads the servers' memory and CPU time from /proc, so it needs Linux.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    try:
        peer = peer_setup.install(options.peer_python) if "peer" in options.only else "not run"
    except peer_setup.NoPeer as reason:
        sys.exit(f"The peer can't be set up: {reason}. Use --only to leave it out.")
    found = {name: run(name) for name in options.only}
    print(report(found, peer))
    return 0 if all(found.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
