"""`misremember tables`, with and without a server running."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.process import MISREMEMBER, server_process
from tests.support.serving import serving
from tests.support.ssh_json import guests_of, play
from tests.support.ssh_lines import run

FORMAT_1 = Path(__file__).parents[1] / "hub/fixtures/format-1.sqlite3"


async def owner(folder, *arguments):
    return await run(*MISREMEMBER, *arguments, "--data", folder / "data")


async def tables(folder, *arguments):
    return await owner(folder, "tables", *arguments)


@pytest.mark.parametrize("depth", ["", "a-path-too-long-for-a-socket-" * 4])
async def test_the_owner_lists_and_closes_the_tables_of_a_running_server(tmp_path, depth):
    folder = tmp_path / depth
    async with serving(folder) as server, guests_of(server.port) as guests:
        ana, _ = await guests.table("amnesia", 2)
        status, listed, _ = await tables(folder, "list")
        assert status == 0 and listed.startswith(f"{ana.code}  amnesia  playing") and "2 connected  Ana, Bo" in listed
        assert (await tables(folder, "close", ana.code.lower()))[:2] == (0, f"Closed table {ana.code}.\n")
        assert await ana.goodbye() == ("The server's owner has closed this table.", 1)
        assert server.hub.store.load() == []
        status, _, error = await tables(folder, "close", ana.code)
        assert status == 1 and f"There is no table {ana.code}" in error


async def test_a_real_server_in_a_deep_folder_has_a_private_socket_and_can_be_killed(tmp_path):
    folder = tmp_path / ("deep" * 50) / ("deeper" * 30)
    socket_file = folder / "data/owner.sock"
    async with server_process(folder / "data") as server, guests_of(server.port) as guests:
        ana = await guests.enter("new amnesia")
        assert socket_file.stat().st_mode & 0o777 == 0o600
        assert "1 connected" in (await tables(folder, "list"))[1]
        server.kill()
        await server.wait()
    assert socket_file.is_socket()
    assert (await tables(folder, "list"))[1].startswith(ana.code)
    async with server_process(folder / "data") as server:
        assert (await tables(folder, "list"))[1].startswith(ana.code)
        server.terminate()
        await server.wait()
    assert not socket_file.exists()


async def test_a_socket_that_cannot_be_reached_is_named(server, tmp_path):
    too_long = tmp_path / ("long" * 30)
    too_long.mkdir()
    status, _, error = await run(
        *MISREMEMBER, "tables", "list", "--data", server.options.data, env={"TMPDIR": str(too_long)}
    )
    assert status == 1 and "Can't reach the server" in error and "TMPDIR" in error


async def test_they_do_the_same_with_the_server_stopped(tmp_path):
    assert "No server has saved anything" in (await tables(tmp_path, "list"))[2]
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        closed, kept = [(await guests.enter("new amnesia")).code for _ in range(2)]
    await tables(tmp_path, "close", closed)
    assert [line[:4] for line in (await tables(tmp_path, "list"))[1].splitlines()] == [kept]


async def test_a_table_that_the_first_release_set_aside_is_listed_restored_and_finished(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(shutil.copy(FORMAT_1, tmp_path / "data/tables.sqlite3"))) as db, db:
        db.execute(
            "INSERT INTO set_aside (code, snapshot, deck) SELECT * FROM tables JOIN decks USING (code)"
            """ WHERE CAST(snapshot AS TEXT) LIKE '%"spoken"%"voting"%'"""
        )
        db.execute("INSERT INTO set_aside (code, snapshot) VALUES ('ZZZZ', 'cut sho')")
        db.execute("DELETE FROM tables")
        ((code,),) = db.execute("SELECT code FROM set_aside WHERE code != 'ZZZZ'")
    async with serving(tmp_path) as server, guests_of(server.port) as guests:
        assert f"{code}  set aside at" in (await tables(tmp_path, "list"))[1]
        assert (await tables(tmp_path, "restore", code))[0] == 0
        assert "still too damaged" in (await tables(tmp_path, "restore", "ZZZZ"))[2]
        assert "Deleted table ZZZZ" in (await tables(tmp_path, "close", "ZZZZ"))[1]
        assert "set aside" not in (await tables(tmp_path, "list"))[1]
        party = [await guests.enter(f"rejoin {seat.rejoin}") for seat in server.hub.find(code).table.seats]
        await play(party)
        assert party[0].frame["winners"]


async def test_a_close_that_the_disk_refuses_can_be_tried_again(server, guests, tmp_path):
    ana = await guests.enter("new amnesia")
    await server.hub.settled()
    server.hub.store.db.execute("PRAGMA query_only = ON")
    assert "try again" in (await tables(tmp_path, "close", ana.code))[2]
    server.hub.store.db.execute("PRAGMA query_only = OFF")
    assert (await tables(tmp_path, "close", ana.code))[0] == 0 and server.hub.store.load() == []
