"""The same load on each server: six pictures and a running clock, then typing, then chat lines to tables of eight."""

import asyncio
import re
from itertools import chain, cycle
from random import Random

from tools.bench import seating
from tools.bench.clients import Player, TerminalPlayer, hang_up, soon
from tools.bench.figures import Column, Samples, for_seconds, forget_output, idle, size
from tools.bench.seating import SEATS
from tools.bench.servers import FLOOR, OURS, Server, running

TYPISTS, KEYS_A_SECOND = 8, 5
TYPING_SECONDS, CHAT_SECONDS = 14, 6
# An echo is known by its letter. These are in no escape sequence, and are typed half to a line, so that a
# late repaint of one line holds no letter of the next.
LETTERS = [letter.encode() for letter in "ABDEFILMNOPQRSTUVWYZ"]
LINES = LETTERS[:10], LETTERS[10:]
_ECHO = re.compile(b"|".join(LETTERS))
CLEAR_LINE = b"\x15"


async def measure(name: str, count: int, column: Column, scale: float) -> None:
    async with running(name) as server:
        cold = server.megabytes()
        await _warm_up(server)
        warm = server.megabytes()
        tables = [await typing_table(server, SEATS) for _ in range(count // SEATS)]
        players = list(chain(*tables))
        column.note_first_screens(players)
        forget_output(players)
        column.with_clock = await idle(server, players)
        if any(letter in data for player in players for _, data in player.arrivals for letter in LETTERS):
            raise RuntimeError("An idle screen sends letters that would be taken for echoes.")
        forget_output(players)
        typists = players[:: count // TYPISTS]
        await type_together(typists, TYPING_SECONDS * scale, column.echo)
        column.key_bytes.extend(len(data) for player in typists for _, data in player.arrivals if _ECHO.search(data))
        await _chat(tables, CHAT_SECONDS * scale, column)
        column.note_memory(cold, warm, server.megabytes(), count)
        await hang_up(players)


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
    for player in table if server.name != FLOOR else ():  # A first screen is not whole until its pictures have come.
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


async def _chat(tables: list[list[TerminalPlayer]], seconds: float, column: Column) -> None:
    """One line at a time, round the tables. It is the one kind of move that all three servers have."""
    luck, turns = Random(0), cycle([(table, cycle(LETTERS)) for table in tables])
    await asyncio.sleep(1)  # The peer may still be painting what was typed.
    for _ in for_seconds(seconds):
        table, letters = next(turns)
        speaker, letter = luck.choice(table), next(letters)
        echoed = speaker.watch_for(letter)
        speaker.send(letter)
        await soon(echoed)
        await asyncio.sleep(luck.uniform(0.002, 0.01))
        forget_output(table)
        heard = asyncio.gather(*(player.watch_for(letter) for player in table))
        column.chat.add_time(speaker.send(b"\r"), max(await soon(heard)))
        column.chat_bytes.extend(size(player.arrivals) for player in table)
