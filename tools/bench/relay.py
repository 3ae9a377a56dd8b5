"""A slow link on loopback. It queues without limit, as the worst mobile networks do."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from time import perf_counter

from tools.bench.servers import LOOPBACK

ROUND_TRIP, BITS_A_SECOND = 0.3, 64_000
PACKET = 1400

_Packets = asyncio.Queue[tuple[float, bytes] | None]  # Each with its time of arrival, and then None.


@dataclass
class Direction:
    """One way along the link. All connections share it."""

    bits_a_second: int = BITS_A_SECOND
    free_at: float = 0
    carried: int = 0


@asynccontextmanager
async def relay(port: int, down: Direction | None = None) -> AsyncIterator[int]:
    """Gives the port that leads, slowly, to this one."""
    downwards = down or Direction()
    upwards = Direction(downwards.bits_a_second)

    async def join(near_reader: asyncio.StreamReader, near_writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)  # TCP's handshake.
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        with suppress(asyncio.CancelledError):  # Python 3.11 prints a traceback for one that is open at the end.
            await asyncio.gather(_carry(near_reader, far_writer, upwards), _carry(far_reader, near_writer, downwards))

    async with await asyncio.start_server(join, LOOPBACK, 0) as listener:
        yield listener.sockets[0].getsockname()[1]


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, link: Direction) -> None:
    on_the_way: _Packets = asyncio.Queue()
    delivering = asyncio.create_task(_deliver(on_the_way, writer))
    with suppress(ConnectionError):
        while packet := await reader.read(PACKET):
            link.free_at = max(link.free_at, perf_counter()) + len(packet) * 8 / link.bits_a_second
            link.carried += len(packet)
            on_the_way.put_nowait((link.free_at + ROUND_TRIP / 2, packet))
    on_the_way.put_nowait(None)
    await delivering


async def _deliver(on_the_way: _Packets, writer: asyncio.StreamWriter) -> None:
    while sent := await on_the_way.get():
        due, packet = sent
        await asyncio.sleep(due - perf_counter())
        if not writer.is_closing():
            writer.write(packet)
    writer.close()
