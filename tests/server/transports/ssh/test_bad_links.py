"""Clients that fall silent, or never read."""

import asyncio
from contextlib import asynccontextmanager

from server.transports.ssh import listener
from server.transports.ssh.channel import WIDEST_WINDOW
from tests.support.serving import serving
from tests.support.ssh_json import guests_of


@asynccontextmanager
async def lid(port):
    """Gives a port that leads to this one, and an event. While that is clear nothing passes, and nothing hangs up."""
    is_open, carriers = asyncio.Event(), []
    is_open.set()

    async def carry(reader, writer):
        try:
            while data := await reader.read(65536):
                await is_open.wait()
                writer.write(data)
        finally:
            writer.close()

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        carriers.extend(map(asyncio.create_task, (carry(reader, far_writer), carry(far_reader, writer))))

    relay = await asyncio.start_server(join, "127.0.0.1", 0)
    try:
        yield relay.sockets[0].getsockname()[1], is_open
    finally:
        relay.close()
        for carrier in carriers:
            carrier.cancel()
        await asyncio.gather(*carriers, return_exceptions=True)


async def test_silence_shows_as_away_and_an_idle_player_is_not_dropped(tmp_path, monkeypatch):
    assert listener.KEEPALIVE_SECONDS * (listener.KEEPALIVES_MISSED + 1) < 20
    monkeypatch.setattr(listener, "KEEPALIVE_SECONDS", 0.3)  # asyncssh keeps its own time.
    async with serving(tmp_path) as server, guests_of(server.port) as guests, lid(server.port) as (port, is_open):
        ana, _ = await guests.table("amnesia", 2)
        await guests.enter(f"join {ana.code}", "Chidi", port=port)
        is_open.clear()
        await ana.until(lambda: ana.seat("Chidi") and ana.seat("Chidi")["away"])
        assert not ana.seat("Bo")["away"]


async def test_a_client_that_stops_reading_costs_a_bounded_backlog_and_can_be_removed(server, guests, clock):
    async with lid(server.port) as (port, is_open):
        ana, _ = await guests.table("amnesia", 2)
        stuck = await guests.enter(f"join {ana.code}", "Chidi", port=port)
        is_open.clear()
        for number in range(150):  # Over 2 MB of frames, were they all sent.
            await ana.do(say=f"{number:>499}.".replace(" ", "-"))
        is_open.set()
        await stuck.until(lambda: "149." in str(stuck.frame))
        assert sum(len(str(message)) for message in stuck.heard) < 3 * WIDEST_WINDOW
        is_open.clear()
        await ana.do(command="kick", seat="Chidi")
        assert ana.seat("Chidi") is None


async def test_a_connection_that_never_logs_in_is_closed(tmp_path):
    async with serving(tmp_path, login_timeout=0.05) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        assert (await asyncio.wait_for(reader.read(), 20)).startswith(b"SSH-2.0")
        writer.close()
