"""How often one Amnesia bot beats a table of others: `python -m tools.tournament --games N`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.support.contest import Policy, wins

PAWNS = (2, 4)
STRONG = Policy()
CONTESTS = {
    "fair against weak": (Policy("fair"), Policy("weak")),
    "strong against fair": (STRONG, Policy("fair")),
    "strong against strong": (STRONG, STRONG),
    **{f"always {call}, against strong": (Policy(call=call), STRONG) for call in ("pass", "challenge", "steal")},
    "always bluff, against strong": (Policy(bluffs=True), STRONG),
    "never bluff, against strong": (Policy(bluffs=False), STRONG),
    "never bluff and always pass, against strong": (Policy(call="pass", bluffs=False), STRONG),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each cell of the table")
    games = parser.parse_args().games
    print("| Games won by one bot |", " | ".join(f"{pawns} pawns (par {1 / pawns:.0%})" for pawns in PAWNS), "|")
    print("|---" * (len(PAWNS) + 1) + "|")
    with ProcessPoolExecutor() as pool:
        for title, sides in CONTESTS.items():
            shares = (sum(pool.map(partial(wins, *sides, pawns), range(games))) / games for pawns in PAWNS)
            print(f"| {title} |", " | ".join(f"{share:.0%}" for share in shares), "|", flush=True)


if __name__ == "__main__":
    main()
