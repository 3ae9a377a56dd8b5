"""A sync that takes as long as the test likes."""

import asyncio
import json
import threading
from contextlib import suppress

import asyncssh
import pytest

from server.cli.startup import opened_at_rest
from server.hub.hub import Guest
from tests.support.clock import ManualClock
from tests.support.process import server_process
from tests.support.serving import serving
from tests.support.ssh_json import PATIENCE, eventually, guests_of, new_key, panel, play


class Disk:
    """Holds each of the store's commits until it is let through."""

    def __init__(self, store):
        self.commits, self.free = 0, threading.Event()
        store.db.set_trace_callback(self._on_statement)

    def _on_statement(self, statement):
        if statement == "COMMIT":
            self.commits += 1
            self.free.wait(PATIENCE)


@pytest.fixture
def slow_down(server):
    disks = []
    yield lambda: disks.append(Disk(server.hub.store)) or disks[-1]
    for disk in disks:
        disk.free.set()


def write(guest, **fields):
    guest.process.stdin.write(json.dumps(fields).encode() + b"\n")


async def test_changes_that_wait_together_share_a_sync_and_nobody_hears_of_one_before_it(server, guests, slow_down):
    party, quiet = await guests.table("amnesia", 7), await guests.table("memoria", 2)
    await play(party, until="read")
    await server.hub.settled()
    live, disk = server.hub.find(party[0].code), slow_down()
    before = live.table
    write(party[0], token=party[0].prompt["token"], answer="done")
    await eventually(lambda: disk.commits == 1)
    for guest in party[1:]:
        write(guest, token=guest.prompt["token"], answer="done")
    await eventually(lambda: len(live._queue) == 6)
    await quiet[0].do()
    assert "What shall we play?" in (await guests.run("", key=new_key()))[1]
    assert live.table is before and all(each.frame().prompt for each in live.connections.values())
    disk.free.set()
    assert [await guest.next_but_frames() for guest in party] == [{"type": "ok"}] * 7
    assert disk.commits == 2 and panel(await party[0].do(), "phrase")["seat"] == "Bo"


async def test_an_answer_that_came_in_time_is_not_made_late_by_the_disk(server, guests, clock, slow_down):
    ana, bo = await guests.table("memoria", 2)
    live, disk = server.hub.find(ana.code), slow_down()
    write(ana, say="Hurry")
    await eventually(lambda: disk.commits)
    write(bo, token=bo.prompt["token"], answer="bluff")
    await eventually(lambda: live._queue)
    clock.advance(1000)
    disk.free.set()
    assert await bo.next_but_frames() == {"type": "ok"}


async def test_a_drop_that_is_queued_behind_a_return_does_not_unseat_it(server, guests, slow_down):
    ana, bo = await guests.table("memoria", 2)
    live, disk = server.hub.find(ana.code), slow_down()
    returning = asyncio.create_task(guests.enter(f"rejoin {bo.frame['rejoin']}"))
    await eventually(lambda: disk.commits)
    bo.connection.abort()
    await eventually(lambda: live._queue)
    disk.free.set()
    await returning
    assert not (await ana.do())["seats"][1]["away"]


async def test_a_guest_who_goes_while_their_arrival_is_being_saved_is_away(server, guests, slow_down):
    ana, _ = await guests.table("memoria", 2, start=False)
    live, disk = server.hub.find(ana.code), slow_down()
    joining = asyncio.create_task(server.hub.join(live, Guest("192.0.2.9", name="Chidi")))
    await eventually(lambda: disk.commits)
    joining.cancel()
    disk.free.set()
    await ana.until(lambda: ana.seat("Chidi") and ana.seat("Chidi")["away"])
    assert len(live.connections) == 2


async def test_saved_tables_all_start_in_one_sync(tmp_path):
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        for _ in range(5):
            await guests.enter("new amnesia")
    async with opened_at_rest(server.options, ManualClock()) as services:
        hub = services.hub
        disk = Disk(hub.store)
        disk.free.set()
        await hub.start()
        assert (len(hub.tables), disk.commits) == (5, 1)


@pytest.mark.parametrize("heard", [3, 17, 40])
async def test_a_server_killed_among_its_saves_has_every_line_that_anybody_was_told(tmp_path, heard):
    async with server_process(tmp_path) as server, guests_of(server.port) as guests:
        hosts = [await guests.enter("new amnesia", "Ana") for _ in range(4)]
        for number in range(150):
            for host in hosts:
                write(host, say=str(number))
        for _ in range(heard):
            await asyncio.gather(*(host.next_but_frames() for host in hosts))
        server.kill()
        for host in hosts:
            with suppress(asyncssh.ConnectionLost, ConnectionError):
                while (line := await host.process.stdout.readline()).endswith(b"\n"):
                    host.heard.append(json.loads(line))
    async with server_process(tmp_path) as server, guests_of(server.port) as guests:
        for host in hosts:
            told = [panel(each, "chat")["lines"] for each in host.heard if each["type"] == "frame"][-1]
            back = await guests.enter(f"rejoin {host.frame['rejoin']}")
            assert int(panel(back.frame, "chat")["lines"][-1]["text"]) >= int(told[-1]["text"]) >= heard - 1
