"""Whether a huge field from one guest holds up everybody else."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import asyncssh

from tools.bench import seating
from tools.bench.clients import JsonPlayer, Player, TerminalPlayer, soon
from tools.bench.figures import Figure
from tools.bench.servers import LOOPBACK, OURS, running

# Normalising a stack of combining marks takes time by the square of its length. A field is tried at the most that
# a line of JSON can hold, and at the lengths just inside the limits that come before its own.
SIZES = (32_000, 3_900, 1_000)

Attempt = Callable[[], Awaitable[object]]


def marks(size: int) -> str:
    return "a" + "\u0316\u0301" * (size // 2)


async def measure() -> list[Figure]:
    async with running(OURS) as server, aiohttp.ClientSession(f"http://{LOOPBACK}:{await server.web_port()}/") as http:
        (bystander,) = await seating.json_table(server.port, "amnesia", 1)
        host, _ = await seating.json_table(server.port, "amnesia", 2)
        plain = Player()
        await plain.connect(server.port, "new amnesia --name Bo")
        typist = Player()
        await typist.connect(server.port, "new amnesia --name Cy --plain", term_type="dumb")
        app = await TerminalPlayer.arrive(server.port, "new amnesia")
        await asyncio.sleep(1)  # For the screens to finish drawing.
        attempts: dict[str, list[Attempt]] = {
            "JSON lines": [partial(host.request, **line) for size in SIZES for line in _lines(marks(size))],
            "plain lines": [
                partial(_type, plain, f"{command} {marks(size)}\n")
                for size in SIZES
                for command in ("/say", "/rename", "/lang", "/set first", "/order", "")
            ],
            "a paste": [partial(_type, app, f"\x1b[200~{marks(size)}\x1b[201~\x15") for size in (120_000, *SIZES)],
            "keys": [partial(_type, player, keys) for player in (typist, app) for keys in (marks(4_000), "a " * 2_000)],
            "the command": [
                partial(_run, server.port, f"{command} {marks(size)}")
                for size in (120_000, *SIZES)
                for command in ("join", "deck add", "deck remove", "album", "new amnesia --name", "help --lang")
            ],
            "the login": [partial(_log_in, server.port, marks(size)) for size in (120_000, *SIZES)],
            "HTTP": [partial(_request, http, *request) for size in (1_300, 300) for request in _requests(marks(size))],
        }
        stalls = [await _stall(bystander, attempt) for each in attempts.values() for attempt in each]
    return [Figure("The longest wait behind one guest's huge field, ms", max(stalls), 50, samples=len(stalls))]


def _lines(text: str) -> list[dict[str, Any]]:
    return [
        {"say": text},
        {"command": text},
        {"token": text, "answer": text[:100]},
        *({"command": command, "text": text} for command in ("rename", "write")),
        *({"command": command, "seat": text} for command in ("kick", "readmit")),
        *({"command": "set", "key": key, "value": text} for key in ("first", "deck", "game")),
    ]


def _requests(text: str) -> list[tuple[str, str, dict[str, Any]]]:
    return [
        ("GET", "", {"headers": {"Host": text, "Accept-Language": text, "X-Forwarded-For": text}}),
        ("GET", "socket", {"params": {"tab": "1", "table": text}}),
        ("POST", "login", {"data": f"answer={text}"}),
        ("POST", "decks/file", {"params": {"file": text}, "headers": {"Cookie": f"misremember={'0' * 32}"}}),
    ]


async def _stall(bystander: JsonPlayer, attempt: Attempt) -> float:
    trying, longest = asyncio.ensure_future(attempt()), 0.0
    while not trying.done():
        sent, answered = await bystander.request()
        longest = max(longest, answered - sent)
    with suppress(RuntimeError, asyncssh.Error):  # A refusal is what it should get.
        await trying
    return 1000 * longest


async def _type(player: Player, keys: str) -> None:
    player.send(keys.encode())
    await asyncio.sleep(0.1)


async def _run(port: int, command: str) -> None:
    async with _dial(port, "") as connection:
        await soon(connection.run(command, stdin=asyncssh.DEVNULL))


async def _log_in(port: int, password: str) -> None:
    async with _dial(port, password):
        pass


def _dial(port: int, password: str) -> Any:
    blind = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None, "gss_host": None}
    return asyncssh.connect(LOOPBACK, port, username="game", password=password, preferred_auth="password", **blind)


async def _request(http: aiohttp.ClientSession, method: str, path: str, how: dict[str, Any]) -> None:
    async with http.request(method, path, **how) as response:
        await response.read()
