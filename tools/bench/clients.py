"""Players' connections. Output is only stamped and stored as it comes, so that reading it adds to no latency."""

import asyncio
import socket
import struct
from collections.abc import Awaitable, Callable, Iterable
from random import Random
from time import perf_counter
from typing import Any, NamedTuple, Self, TypeVar

import asyncssh
import msgspec

from tools.bench.servers import LOOPBACK

CIPHER = "chacha20-poly1305@openssh.com"  # OpenSSH's first choice.
COLUMNS, ROWS = 80, 24
PATIENCE = 20
_BYTES_RECEIVED = struct.Struct("128xQ")  # In Linux's struct tcp_info.

T = TypeVar("T")


class Arrival(NamedTuple):
    at: float
    data: bytes


class Player(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.arrivals: list[Arrival] = []
        self._watches: dict[asyncio.Future[float], Callable[[bytes], bool]] = {}
        self.drawn_at = 0.0

    async def connect(self, port: int, command: str | None, **terminal: Any) -> None:
        self.dialled_at = perf_counter()
        self._connection = await asyncssh.connect(
            LOOPBACK,
            port,
            username="game",
            password="",
            preferred_auth="password",
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
            gss_host=None,
            x509_trusted_certs=None,
            kex_algs=["curve25519-sha256"],
            encryption_algs=[CIPHER],
            compression_algs=None,
        )
        self._channel, _ = await self._connection.create_session(lambda: self, command, encoding=None, **terminal)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        arrival = Arrival(perf_counter(), data)
        self.arrivals.append(arrival)
        for seen, wanted in list(self._watches.items()):
            if not seen.done() and wanted(data):
                seen.set_result(arrival.at)

    def watch(self, wanted: Callable[[bytes], bool]) -> asyncio.Future[float]:
        """A future of the time at which output next passes this test."""
        seen: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self._watches[seen] = wanted
        seen.add_done_callback(self._watches.pop)
        return seen

    def watch_for(self, text: bytes) -> asyncio.Future[float]:
        return self.watch(lambda data: text in data)

    def send(self, data: bytes) -> float:
        """Gives the time of sending."""
        at = perf_counter()
        self._channel.write(data)
        return at

    def wire_bytes(self) -> int:
        """All that TCP has delivered: output, SSH's framing and keepalives."""
        sock = self._connection.get_extra_info("socket")
        info = sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
        return int(_BYTES_RECEIVED.unpack(info)[0])

    async def hang_up(self) -> None:
        self._connection.close()
        await self._connection.wait_closed()


class TerminalPlayer(Player):
    @classmethod
    async def arrive(cls, port: int, command: str | None = None) -> Self:
        player = cls()
        drawn = player.watch_for(b"menu")  # Every server's screen has this in its last row.
        await player.connect(
            port, command, term_type="xterm-256color", term_size=(COLUMNS, ROWS), env={"COLORTERM": "truecolor"}
        )
        player.drawn_at = await soon(drawn)
        return player


class JsonPlayer(Player):
    def __init__(self) -> None:
        super().__init__()
        self._unfinished = b""
        self._newest: bytes | None = None
        self._reply: bytes | None = None
        self._decoded: dict[str, Any] | None = None

    @classmethod
    async def arrive(cls, port: int, command: str) -> Self:
        player = cls()
        told = player.watch_for(b"\n")
        await player.connect(port, f"{command} --json")
        player.drawn_at = await soon(told)
        return player

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            if line.startswith(b'{"type":"frame"'):
                self._newest, self._decoded = line, None
            elif not line.startswith(b'{"type":"bye"'):
                self._reply = line
        super().data_received(data, datatype)

    @property
    def frame(self) -> dict[str, Any]:
        if self._newest is None:
            raise RuntimeError(f"The server sent no frame, but {self.arrivals}")
        if self._decoded is None:
            self._decoded = msgspec.json.decode(self._newest, type=dict[str, Any])
        return self._decoded

    async def request(self, **fields: object) -> tuple[float, float]:
        """Gives the times of sending and of the reply."""
        line, self._reply = msgspec.json.encode(fields) + b"\n", None
        replied = self.watch(lambda data: self._reply is not None)
        times = self.send(line), await soon(replied)
        if self._reply != b'{"type":"ok"}':
            raise RuntimeError(f"{line!r} was answered with {self._reply!r}")
        return times

    async def move(self, luck: Random) -> tuple[float, float]:
        """Answers the open prompt, mostly with its first option, which keeps a game moving towards its end."""
        prompt = self.frame["prompt"]
        ids = [option["id"] for option in prompt["options"]]
        answer = f"No idea, {prompt['token']}" if prompt["kind"] == "text" else luck.choice(ids[:1] * 4 + ids[1:2])
        return await self.request(token=prompt["token"], answer=[answer] if prompt["kind"] == "choices" else answer)


async def soon(awaitable: Awaitable[T]) -> T:
    return await asyncio.wait_for(awaitable, PATIENCE)


async def hang_up(players: Iterable[Player]) -> None:
    await asyncio.gather(*(player.hang_up() for player in players))
