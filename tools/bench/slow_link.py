"""One Textual player behind the relay, at a table of JSON players who are not."""

import asyncio
import re
from random import Random

from tools.bench import seating
from tools.bench.clients import JsonPlayer, hang_up
from tools.bench.figures import Figure, Samples, for_seconds
from tools.bench.relay import relay
from tools.bench.screen import READING, Screen
from tools.bench.servers import OURS, running

LONGEST_READING = 8
BEACON_EVERY = 0.5

History = list[tuple[float, str]]  # Each state of a screen, with its time.


async def measure() -> list[Figure]:
    amnesia, words_missed = await _play("amnesia", "typed", 40)
    memoria, _ = await _play("memoria", "spoken", 30)
    if not words_missed:
        raise RuntimeError("No reading was finished.")
    return [
        Figure("Slow link: words of a phrase that were missed", sum(words_missed), 0, samples=len(words_missed)),
        Figure("Slow link: worst lag in Amnesia, ms", max(amnesia), 1000, samples=len(amnesia)),
        Figure("Slow link: worst lag in Memoria Bluff, ms", max(memoria), 1000, samples=len(memoria)),
    ]


async def _play(game: str, mode: str, seconds: float) -> tuple[Samples, list[bool]]:
    """Gives the lags, and whether each word of the readings was missed."""
    async with running(OURS) as server, relay(server.port) as slow_port:
        host, guest = await seating.json_table(server.port, game, 2, mode=mode, timers="normal")
        beacon = await JsonPlayer.arrive(server.port, f"watch {host.frame['table']} --name beacon")
        screen = Screen(await seating.at_a_terminal(slow_port, guest))
        await asyncio.sleep(1)  # For the lobby to arrive.
        await host.request()
        await host.move(Random(0))
        readings, history, sent = await asyncio.gather(
            _host(host, seconds), _guest(screen, seconds), _signal(beacon, seconds)
        )
        if not any("Any key skips" in text for _, text in history):
            raise RuntimeError("The game did not get as far as a reveal.")
        await hang_up([host, beacon, screen.player])
        await asyncio.sleep(0.5)  # For the relay to pass the goodbyes on.
    missed = [not _was_shown(chunk, history) for chunks in readings for chunk in chunks for _ in chunk.split()]
    return _lags(sent, history), missed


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


def _was_shown(chunk: str, history: History) -> bool:
    alone_in_its_box = re.compile(rf"▐ +{re.escape(chunk)} +▌", re.MULTILINE)
    return any(READING in text and alone_in_its_box.search(text) for _, text in history)
