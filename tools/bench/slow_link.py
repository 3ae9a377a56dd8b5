"""One Textual player behind the relay, at a table of JSON players who are not."""

import asyncio
import re
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from tools.bench import seating
from tools.bench.clients import JsonPlayer, hang_up
from tools.bench.figures import Samples, for_seconds
from tools.bench.relay import relay
from tools.bench.screen import READING, Screen
from tools.bench.servers import OURS, running

PLAYED = {"amnesia": ("typed", 40.0), "memoria": ("spoken", 30.0)}
LONGEST_READING = 8
BEACON_EVERY = 0.5

History = list[tuple[float, str]]  # Each state of a screen, with its time.


@dataclass
class SlowLink:
    readings: int = 0
    words: int = 0
    words_missed: int = 0
    shown_for: Samples = field(default_factory=Samples)  # Each few words of a reading. Times are in milliseconds.
    first_prompt: Samples = field(default_factory=Samples)  # From Memoria's start, which brings six pictures too.
    lag: dict[str, Samples] = field(default_factory=dict)


async def measure(game: str, found: SlowLink, scale: float) -> None:
    mode, seconds = PLAYED[game]
    seconds *= max(scale, 0.5)  # Any less would not hold a whole reading.
    async with running(OURS) as server, relay(server.port) as slow_port:
        host, guest = await seating.json_table(server.port, game, 2, mode=mode)
        beacon = await JsonPlayer.arrive(server.port, f"watch {host.frame['table']} --name beacon")
        screen = Screen(await seating.at_a_terminal(slow_port, guest))
        await asyncio.sleep(1)  # For the lobby to arrive.
        await host.request()
        started, _ = await host.move(Random(0))
        readings, history, sent = await asyncio.gather(
            _host(host, seconds), _guest(screen, seconds), _signal(beacon, seconds)
        )
        if not any("Any key skips" in text for _, text in history):
            raise RuntimeError("The game did not get as far as a reveal.")
        if game == "memoria":
            found.first_prompt.add_time(started, next(at for at, text in history if "▶" in text))
        for chunks in readings:
            _check_reading(chunks, history, found)
        found.lag[game] = _lags(sent, history)
        await hang_up([host, beacon, screen.player])
        await asyncio.sleep(0.5)  # For the relay to pass the goodbyes on.


async def _host(host: JsonPlayer, seconds: float) -> list[list[str]]:
    """Plays at once, and gives the chunks of each reading that began and ended."""
    luck, finished, under_way = Random(0), [], None
    for _ in for_seconds(seconds):
        await host.request()
        phrase = next((panel for panel in host.frame["panels"] if panel["type"] == "phrase"), None)
        if under_way and phrase != under_way:
            finished.append(under_way["chunks"])
        under_way = phrase
        if host.frame["prompt"]:
            await host.move(luck)
        await asyncio.sleep(0.1)
    return finished


async def _guest(screen: Screen, seconds: float) -> History:
    """Plays, skipping no animation."""
    luck, history = Random(0), []
    for _ in for_seconds(seconds + LONGEST_READING):  # The host answers a reading as soon as it begins.
        while screen.player.arrivals:
            arrival = screen.player.arrivals.pop(0)
            screen.take(arrival)
            history.append((arrival.at, "\n".join(screen.rows)))
        if (keys := screen.answer(luck)) is not None:
            screen.press(keys + b"\r")
        await asyncio.sleep(0.02)
    return history


async def _signal(beacon: JsonPlayer, seconds: float) -> list[float]:
    """Counts in the chat, and gives the time at which each number was sent."""
    sent: list[float] = []
    for _ in for_seconds(seconds):
        at, _ = await beacon.request(say=f"#{len(sent)}")
        sent.append(at)
        await asyncio.sleep(BEACON_EVERY)
    return sent


def _lags(sent: list[float], history: History) -> Samples:
    """How long after each number the screen showed it or a later one. One that it never showed is infinitely late."""
    newest = [(at, max(map(int, re.findall(r"beacon: #(\d+)", text)), default=-1)) for at, text in history]
    lags = Samples()
    for number, at in enumerate(sent):
        lags.add_time(at, next((seen for seen, shown in newest if shown >= number), float("inf")))
    return lags


def _check_reading(chunks: list[str], history: History, found: SlowLink) -> None:
    found.readings += 1
    for chunk in chunks:
        alone_in_its_box = re.compile(rf"▐ +{re.escape(chunk)} +▌", re.MULTILINE)
        seconds = sum(
            until - since
            for (since, text), (until, _) in pairwise(history)
            if READING in text and alone_in_its_box.search(text)
        )
        found.shown_for.append(seconds * 1000)
        found.words += len(chunk.split())
        found.words_missed += 0 if seconds else len(chunk.split())
