"""The long run of the simulation: `python -m tools.simulate --games N`."""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support.simulation import simulate


def one_game(seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Counter(simulate(seed, Path(folder)))
        except Exception:
            print(f"Seed {seed} failed. {traceback.format_exc()[-2000:]}", file=sys.stderr)
            return Counter(failures=1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(one_game, range(args.first_seed, args.first_seed + args.games)), Counter())
    for what in sorted({*counts, "failures"}):
        print(f"{counts[what]:>10,}  {what}")
    return 1 if counts["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
