"""Both games, spoken, at tables of eight pages. Each is a socket that does what the script would."""

import asyncio
import re
import secrets
from itertools import chain, cycle
from random import Random
from time import perf_counter
from typing import Any, Self

import aiohttp
import msgspec

from tools.bench.clients import Arrival, soon
from tools.bench.figures import Figure, Samples, for_seconds
from tools.bench.seating import GAMES, SEATS
from tools.bench.servers import LOOPBACK, OURS, running

PHONES = 64
_PLAYING_SECONDS = 12
_REPLY_TO_A_REACTION = '{"refused":null}'


class Phone:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, cookie: dict[str, str]) -> None:
        self.cookie = cookie
        self.arrivals: list[Arrival] = []
        self.state: dict[str, Any] = {}
        self._socket = socket
        self._replies: asyncio.Queue[None] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def arrive(cls, http: aiohttp.ClientSession, table: str, *answers: str) -> Self:
        cookie = {"Cookie": f"misremember={secrets.token_hex(16)}"}
        phone = cls(await http.ws_connect("socket", params={"tab": "1", "table": table}, headers=cookie), cookie)
        for answer in answers:
            await phone.request()
            while phone.token is None:
                await phone.request()
            await phone.request(token=phone.token, answer=answer)
        return phone

    @property
    def token(self) -> str | None:
        found = re.search(r'data-prompt="\w+" data-key="(.+?)"', self.state.get("dock", ""))
        return found[1] if found else None

    async def request(self, **fields: object) -> float:
        """Gives the time of sending. Messages are decoded only afterwards, so that it adds to no latency."""
        sent = perf_counter()
        await self._socket.send_str(msgspec.json.encode(fields).decode())
        await soon(self._replies.get())
        if not fields:
            for arrival in self.arrivals:
                self.state |= msgspec.json.decode(arrival.data)
        return sent

    async def react(self, value: str) -> None:
        await self._socket.send_json({"command": "react", "value": value})

    async def hang_up(self) -> None:
        await self._socket.close()
        await self._reading

    async def _read(self) -> None:
        async for message in self._socket:
            if message.data == _REPLY_TO_A_REACTION:
                continue
            self.arrivals.append(Arrival(perf_counter(), message.data.encode()))
            if b'"refused":' in self.arrivals[-1].data[-40:]:
                self._replies.put_nowait(None)


async def measure() -> list[Figure]:
    luck = Random(0)
    times = Samples()
    async with running(OURS) as server:
        address, connector = f"http://{LOOPBACK}:{await server.web_port()}/", aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(address, connector=connector) as http:
            for game in GAMES:
                await asyncio.gather(*(phone.hang_up() for phone in await seat_a_table(http, game, 2)))
            warm = server.megabytes()
            tables = [await seat_a_table(http, GAMES[at % 2], SEATS) for at in range(PHONES // SEATS)]
            for table, _ in zip(cycle(tables), for_seconds(_PLAYING_SECONDS)):
                await _move(table, luck, times)
            memory = (server.megabytes() - warm) / PHONES
            await asyncio.gather(*(phone.hang_up() for phone in chain(*tables)))
    return [Figure("Memory for each phone, MB", memory, 0.2), times.figure("A game move to 8 phones, ms")]


async def seat_a_table(http: aiohttp.ClientSession, game: str, seats: int) -> list[Phone]:
    host = await Phone.arrive(http, "", f"new:{game}", "p0")
    for key, value in {"mode": "spoken", "timers": "relaxed", "length": "full"}.items():
        await host.request(use=f"set:{key}", value=value)
    await host.request()
    table = [host, *[await Phone.arrive(http, host.state["table"], f"p{seat}") for seat in range(1, seats)]]
    await host.request()
    await host.request(token=host.token, answer="start")
    await catch_up(table)
    return table


async def catch_up(table: list[Phone]) -> list[list[Arrival]]:
    """Gives what each has been told since the last time, less the replies that said nothing."""
    await asyncio.gather(*(phone.request() for phone in table))
    told = [[each for each in phone.arrivals if not each.data.startswith(b'{"timeline"')] for phone in table]
    for phone in table:
        phone.arrivals.clear()
    return told


async def make_a_move(table: list[Phone], luck: Random) -> float | None:
    """Gives the time at which it was sent. If the game is over, it starts another and gives None."""
    mover = next((phone for phone in luck.sample(table, len(table)) if phone.token), None)
    if mover is None:
        await table[0].request(use="rematch")
        return None
    ids = re.findall(r'name="answer" value="(.+?)"', mover.state["dock"])
    answer = luck.choice(ids[:1] * 4 + ids[1:2])
    sent = await mover.request(token=mover.token, answer=[answer] if "checkbox" in mover.state["dock"] else answer)
    reply = next(arrival.data for arrival in reversed(mover.arrivals) if b'"refused":' in arrival.data[-40:])
    if not reply.endswith(b'"refused":null}'):
        raise RuntimeError(f"{answer!r} was answered with {reply!r}")
    return sent


async def _move(table: list[Phone], luck: Random, times: Samples) -> None:
    sent = await make_a_move(table, luck)
    await asyncio.sleep(0.002)
    told = await catch_up(table)
    if sent and all(told):
        times.add_time(sent, max(arrivals[-1].at for arrivals in told))
