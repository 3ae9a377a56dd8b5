"""What is measured, and the measurements that several phases share."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from time import perf_counter
from typing import NamedTuple

from tools.bench.clients import Arrival, Player
from tools.bench.servers import Server

IDLE_SECONDS = 6  # One whole period of the server's keepalives, however short the run.


class Samples(list[float]):
    def percentile(self, rank: int) -> float | None:
        return sorted(self)[ceil(len(self) * rank / 100) - 1] if self else None

    p50 = property(lambda self: self.percentile(50))
    p99 = property(lambda self: self.percentile(99))
    worst = property(lambda self: self.percentile(100))

    def add_time(self, start: float, end: float) -> None:
        self.append((end - start) * 1000)


class Idle(NamedTuple):
    cpu: float | None = None  # Per cent of one core.
    output: float | None = None  # Bytes a second a player.
    wire: float | None = None  # Likewise, with SSH's framing and keepalives.


@dataclass
class Column:
    """One server with one number of players. Times are in milliseconds, and memory in MB a player."""

    memory: float | None = None
    memory_from_cold: float | None = None
    first_screen: Samples = field(default_factory=Samples)
    first_screen_after_login: Samples = field(default_factory=Samples)
    echo: Samples = field(default_factory=Samples)
    key_bytes: Samples = field(default_factory=Samples)
    chat: Samples = field(default_factory=Samples)
    chat_bytes: Samples = field(default_factory=Samples)
    move: Samples = field(default_factory=Samples)
    move_bytes: Samples = field(default_factory=Samples)
    with_clock: Idle = field(default_factory=Idle)
    in_lobby: Idle = field(default_factory=Idle)

    def note_first_screens(self, players: Iterable[Player]) -> None:
        for player in players:
            self.first_screen.add_time(player.dialled_at, player.drawn_at)
            self.first_screen_after_login.add_time(player.logged_in_at, player.drawn_at)

    def note_memory(self, cold: float, warm: float, loaded: float, players: int) -> None:
        self.memory, self.memory_from_cold = (loaded - warm) / players, (loaded - cold) / players


async def idle(server: Server, players: Sequence[Player]) -> Idle:
    await asyncio.sleep(0.5)  # For the last arrival's screen to settle.
    wire, cpu, began = sum(player.wire_bytes() for player in players), server.cpu_seconds(), perf_counter()
    await asyncio.sleep(IDLE_SECONDS)
    cpu, seconds = server.cpu_seconds() - cpu, perf_counter() - began
    wire = sum(player.wire_bytes() for player in players) - wire
    output = sum(size(each for each in player.arrivals if each.at >= began) for player in players)
    return Idle(100 * cpu / seconds, output / seconds / len(players), wire / seconds / len(players))


def forget_output(players: Iterable[Player]) -> None:
    for player in players:
        player.arrivals.clear()


def size(arrivals: Iterable[Arrival]) -> int:
    return sum(len(arrival.data) for arrival in arrivals)


def for_seconds(seconds: float) -> Iterator[None]:
    """Something to loop over until the time is up."""
    end = perf_counter() + seconds
    while perf_counter() < end:
        yield
