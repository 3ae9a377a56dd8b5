"""`serve --share`, with a stand-in for cloudflared on loopback."""

import asyncio
import os
import re
import signal
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from server.cli import tunnel
from tests.support import cloudflared
from tests.support.browsers import TV, Browsers, chromium
from tests.support.clock import ManualClock
from tests.support.pages import visitors_of
from tests.support.process import server_process
from tests.support.ssh_json import PATIENCE, eventually, guests_of


async def next_line(server, start):
    async with asyncio.timeout(PATIENCE):
        while not (line := (await server.stdout.readline()).decode()).startswith(start):
            assert line, "The server has stopped."
    return line.strip()


async def next_link(server):
    return (await next_line(server, "Share: ")).removeprefix("Share: ")


@asynccontextmanager
async def sharing(folder, *flags):
    async with server_process(folder / "data", "--share", *flags, env=cloudflared.installed_in(folder)) as server:
        server.link = await next_link(server)
        yield server


def from_address(address):
    return {"connector": aiohttp.TCPConnector(ssl=False), "headers": {"X-Guest": address}}


def is_running(run):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", run["port"])) == 0


async def test_a_whole_game_on_a_call_with_the_link_in_the_invitation_and_on_the_tv(tmp_path):
    async with sharing(tmp_path) as server, guests_of(server.port) as guests, chromium() as browser:
        assert re.fullmatch(r"https://127\.0\.0\.1:\d+/[0-9a-f]{32}/", server.link)
        ana = await guests.enter("new memoria --set mode=spoken --set length=quick --set timers=off", "Ana")
        assert ana.frame["link"] == server.link + ana.code
        room = Browsers(browser)
        bo = await room.phone(ana.frame["link"], "Bo", ignore_https_errors=True)
        tv = await room.phone(f"{server.url}{ana.code}/tv", size=TV)
        await bo.tap("Invite friends")
        assert ana.frame["link"] in await bo.text(".sheet") and "ssh" not in await bo.text(".sheet")
        assert URL(server.link).authority in await tv.text()
        await bo.tap("Close")
        while (await ana.do())["status"] != "over":
            await room.catch_up()
            if ana.prompt and not ana.prompt["early"]:
                first = ana.prompt["options"][0]["id"]
                await ana.answer([first] if ana.prompt["kind"] == "choices" else first)
            else:
                await bo.move()
        assert "win" in await bo.comes_to_show(".ending") and room.errors == []


async def test_without_the_secret_the_tunnel_gives_nothing(tmp_path):
    async with sharing(tmp_path) as server, guests_of(server.port) as guests:
        ana = await guests.enter("new amnesia", "Ana")
        async with aiohttp.ClientSession(URL(server.link).origin(), **from_address("203.0.113.7")) as http:
            wrong = f"/{'0' * 32}/"
            for path in ("/", f"/{ana.code}", "/tv", "/decks", "/albums", "/static/page.js", "/socket", wrong):
                async with http.get(path, allow_redirects=False) as reply:
                    assert reply.status == 404 and not reply.cookies, path
                    assert URL(server.link).parts[1] not in f"{reply.headers} {await reply.text()}"


@pytest.mark.parametrize("claimed", ["203.0.113.7", "127.0.0.1", "::ffff:127.0.0.1", "nonsense"])
async def test_a_guest_through_the_tunnel_is_never_this_machine_and_is_limited_by_their_own_address(tmp_path, claimed):
    async with sharing(tmp_path, "--password", "swordfish") as server, visitors_of(server.link) as visitor:
        guesser, other = await visitor(**from_address(claimed)), await visitor(**from_address("198.51.100.9"))
        guesses = [asyncio.create_task(guesser.ask("POST", "login", data={"answer": f"no {at}"})) for at in range(12)]
        logged = (await asyncio.wait_for(server.stderr.readuntil(b"password"), PATIENCE)).decode()
        logged += (await server.stderr.readline()).decode()
        assert ("203.0.113.7" if claimed == "203.0.113.7" else "the tunnel") in logged
        await other.ask("POST", "login", data={"answer": "swordfish"})
        assert "Amnesia" in (await other.connect()).words
        for guess in guesses:
            guess.cancel()


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGUSR1], ids=["it exits", "Cloudflare forgets it"])
async def test_a_dropped_tunnel_is_made_again_and_its_new_link_is_shown(tmp_path, mishap):
    async with sharing(tmp_path) as server, guests_of(server.port) as guests:
        ana = await guests.enter("new amnesia", "Ana")
        (first,) = cloudflared.runs_in(tmp_path)
        os.kill(first["pid"], mishap)
        link = await next_link(server)
        await ana.until(lambda: ana.frame["link"] == link + ana.code)
        assert link != server.link and not is_running(first)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
async def test_the_tunnel_stops_with_the_server(tmp_path, stop):
    async with sharing(tmp_path) as server:
        (run,) = cloudflared.runs_in(tmp_path)
        assert is_running(run)
        server.send_signal(stop)
        await eventually(lambda: not is_running(run))
        assert URL(server.link).parts[1] not in (await server.stderr.read()).decode()


async def test_with_no_cloudflared_it_says_how_to_install_it_and_serves_the_lan(tmp_path):
    async with server_process(tmp_path, "--share", env={"PATH": str(tmp_path)}) as server:
        assert "brew install cloudflared" in await next_line(server, "On a Mac")
        async with guests_of(server.port) as guests:
            assert (await guests.enter("new amnesia", "Ana")).frame["link"].startswith(server.url)


@pytest.mark.parametrize("can_start", [True, False])
async def test_a_tunnel_that_never_connects_gives_no_link_and_is_logged(tmp_path, monkeypatch, caplog, can_start):
    program = tmp_path / "cloudflared"
    program.write_text("#!/bin/sh\necho '| https://blocked.example |'; echo 'Failed to dial'; exec sleep 60")
    program.chmod(0o755)
    monkeypatch.setattr(tunnel, "CONNECTS_WITHIN", 1)
    links = []
    folder = tmp_path if can_start else program
    task = asyncio.create_task(tunnel.keep_open(str(program), 1, folder, ManualClock(), links.append))
    await eventually(lambda: "is tried again" in caplog.text)
    task.cancel()
    assert links == [None] and ("Failed to dial" if can_start else "File exists") in caplog.text
