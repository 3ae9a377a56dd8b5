"""The same load on each server: six pictures and a running clock, then typing, then chat lines to tables of eight."""

import asyncio
import re
from dataclasses import dataclass, field
from itertools import chain, cycle
from random import Random
from time import perf_counter

from tools.bench import seating
from tools.bench.clients import Player, TerminalPlayer, hang_up, soon
from tools.bench.figures import Figure, Samples, for_seconds, forget_output
from tools.bench.seating import SEATS
from tools.bench.servers import OURS, PEER, Server, running

PLAYERS = 64
IDLE_SECONDS = 6  # One whole period of the server's keepalives.
TYPISTS, KEYS_A_SECOND = 8, 5
TYPING_SECONDS, CHAT_SECONDS = 14, 6
# An echo is known by its letter. These are in no escape sequence, and are typed half to a line, so that a
# late repaint of one line holds no letter of the next.
LETTERS = [letter.encode() for letter in "ABDEFILMNOPQRSTUVWYZ"]
LINES = LETTERS[:10], LETTERS[10:]
_ECHO = re.compile(b"|".join(LETTERS))
CLEAR_LINE = b"\x15"


@dataclass
class _Costs:
    memory: float = 0  # MB a player.
    idle_cpu: float = 0  # Per cent of one core.
    idle_bytes: float = 0  # A second, for each player.
    first_screen: Samples = field(default_factory=Samples)
    echo: Samples = field(default_factory=Samples)
    key_bytes: Samples = field(default_factory=Samples)
    chat: Samples = field(default_factory=Samples)


async def measure() -> list[Figure]:
    ours = await _costs(OURS)
    peer = await _costs(PEER)
    return [
        Figure("Memory for each terminal, MB", ours.memory, 1, Figure("peer", peer.memory)),
        ours.first_screen.figure("First screen, ms", 1, ("peer", peer.first_screen)),
        ours.echo.figure("Key echo, ms", 1, ("peer", peer.echo)),
        ours.echo.figure("Key echo, 99th percentile, ms", 1, ("peer", peer.echo), rank=99),
        ours.key_bytes.figure("Bytes for a key", 1, ("peer", peer.key_bytes)),
        ours.chat.figure("A chat line to all 8, ms", 1, ("peer", peer.chat)),
        Figure("CPU while timers run, % of a core", ours.idle_cpu, 1, Figure("peer", peer.idle_cpu)),
        Figure("Bytes a second while a timer runs", ours.idle_bytes, 1, Figure("peer", peer.idle_bytes)),
    ]


async def _costs(name: str) -> _Costs:
    costs = _Costs()
    async with running(name) as server:
        await _warm_up(server)
        warm = server.megabytes()
        tables = [await typing_table(server, SEATS) for _ in range(PLAYERS // SEATS)]
        players = list(chain(*tables))
        for player in players:
            costs.first_screen.add_time(player.dialled_at, player.drawn_at)
        await _stay_idle(server, players, costs)
        typists = players[:: PLAYERS // TYPISTS]
        await type_together(typists, TYPING_SECONDS, costs.echo)
        costs.key_bytes.extend(len(data) for player in typists for _, data in player.arrivals if _ECHO.search(data))
        await _chat(tables, costs.chat)
        costs.memory = (server.megabytes() - warm) / PLAYERS
        await hang_up(players)
    return costs


async def _stay_idle(server: Server, players: list[TerminalPlayer], costs: _Costs) -> None:
    forget_output(players)
    await asyncio.sleep(0.5)  # For the last arrival's screen to settle.
    bytes_before = sum(player.wire_bytes() for player in players)
    cpu_before = server.cpu_seconds()
    began = perf_counter()
    await asyncio.sleep(IDLE_SECONDS)
    seconds = perf_counter() - began
    costs.idle_cpu = 100 * (server.cpu_seconds() - cpu_before) / seconds
    costs.idle_bytes = (sum(player.wire_bytes() for player in players) - bytes_before) / seconds / len(players)
    if any(_ECHO.search(data) for player in players for _, data in player.arrivals):
        raise RuntimeError("An idle screen sends letters that would be taken for echoes.")
    forget_output(players)


async def _warm_up(server: Server) -> None:
    """Two players come, type and go, which takes care of late imports and the first filling of caches."""
    pair = await typing_table(server, 2)
    await _type_keys(pair[0], Random(0), 0.3, Samples())
    await hang_up(pair)
    await asyncio.sleep(0.5)


async def typing_table(server: Server, seats: int) -> list[TerminalPlayer]:
    if server.name == OURS:
        seated = await seating.json_table(server.port, "memoria", seats)
        await seating.start(seated)
        table = [await seating.at_a_terminal(server.port, player) for player in seated]
        for player in table:
            opened = player.watch_for(b"send")
            player.send(b"c")  # The chat is the input.
            await soon(opened)
    else:
        table = [await TerminalPlayer.arrive(server.port) for _ in range(seats)]
    for player in table:  # A first screen is not whole until its pictures have come.
        player.drawn_at = max(player.drawn_at, min(at for at, data in player.arrivals if "▀".encode() in data))
    return table


async def type_together(players: list[TerminalPlayer], seconds: float, echoes: Samples) -> None:
    await asyncio.gather(*(_type_keys(player, Random(at), seconds, echoes) for at, player in enumerate(players)))


async def _type_keys(player: Player, luck: Random, seconds: float, echoes: Samples) -> None:
    """Keys go at their own pace, echoed or not, so that a stall counts against every key that it holds up."""
    lines, pending = cycle(LINES), []
    letters = list(next(lines))
    for _ in for_seconds(seconds):
        await asyncio.sleep(luck.uniform(0.5, 1.5) / KEYS_A_SECOND)
        letter = letters.pop(0)
        echoed = player.watch_for(letter)
        pending.append((player.send(letter), echoed))
        if not letters:
            await _finish_line(player, pending, echoes)
            letters = list(next(lines))
    await _finish_line(player, pending, echoes)


async def _finish_line(player: Player, pending: list[tuple[float, asyncio.Future[float]]], echoes: Samples) -> None:
    while pending:
        sent, echoed = pending.pop()
        echoes.add_time(sent, await soon(echoed))
    player.send(CLEAR_LINE)


async def _chat(tables: list[list[TerminalPlayer]], times: Samples) -> None:
    """One line at a time, round the tables. It is the one kind of move that both servers have."""
    luck, turns = Random(0), cycle([(table, cycle(LETTERS)) for table in tables])
    await asyncio.sleep(1)  # The peer may still be painting what was typed.
    for _ in for_seconds(CHAT_SECONDS):
        table, letters = next(turns)
        speaker, letter = luck.choice(table), next(letters)
        echoed = speaker.watch_for(letter)
        speaker.send(letter)
        await soon(echoed)
        await asyncio.sleep(luck.uniform(0.002, 0.01))
        forget_output(table)
        heard = asyncio.gather(*(player.watch_for(letter) for player in table))
        times.add_time(speaker.send(b"\r"), max(await soon(heard)))
