"""What is measured, and the measurements that several phases share."""

from collections.abc import Iterable, Iterator
from math import ceil
from time import perf_counter
from typing import NamedTuple

from tools.bench.clients import Player

_LEAST_ABOVE = 5  # A percentile says little unless this many samples are above it.


class Figure(NamedTuple):
    what: str
    value: float
    most: float | None = None  # The target. With `compared_with`, it is for the ratio of the two.
    compared_with: "Figure | None" = None
    samples: int | None = None


class Samples(list[float]):
    """Times are in milliseconds."""

    def add_time(self, start: float, end: float) -> None:
        self.append((end - start) * 1000)

    def percentile(self, rank: int) -> float:
        if len(self) * (100 - rank) < 100 * _LEAST_ABOVE:
            raise RuntimeError(f"{len(self)} samples are too few for percentile {rank}.")
        return sorted(self)[ceil(len(self) * rank / 100) - 1]

    def figure(
        self, what: str, most: float | None = None, beside: "tuple[str, Samples] | None" = None, rank: int = 50
    ) -> Figure:
        """Both sides of a comparison have the same percentile. The count of samples is the smaller one."""
        if beside is None:
            return Figure(what, self.percentile(rank), most, samples=len(self))
        name, others = beside
        other = Figure(name, others.percentile(rank))
        return Figure(what, self.percentile(rank), most, other, min(len(self), len(others)))


def forget_output(players: Iterable[Player]) -> None:
    for player in players:
        player.arrivals.clear()


def for_seconds(seconds: float) -> Iterator[None]:
    """Something to loop over until the time is up."""
    end = perf_counter() + seconds
    while perf_counter() < end:
        yield
