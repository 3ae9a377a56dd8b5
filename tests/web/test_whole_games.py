"""Whole games, with phones, a terminal and the TV, through reloads, dropped sockets and a killed server."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

import pytest

from tests.support.browsers import TV, Browsers, chromium
from tests.support.process import server_process
from tests.support.ssh_json import PATIENCE
from tests.support.ssh_screen import ssh_screen


@pytest.mark.parametrize("game", ["amnesia", "memoria"])
async def test_practice_from_a_phone_alone(room, game):
    ana = await room.phone()
    await ana.choose(f"practice:{game}")
    await ana.type("Ana")
    while room.table.status != "over":
        assert await ana.page.locator("[data-panel=coach]").count()
        await ana.move()
        await room.wait(2)
    await room.wait(14)
    if game == "memoria":
        await ana.tap("Keep none")
    await ana.tap("Change game or settings")
    await ana.tap("Memoria Bluff")
    assert "Add your photos" in await ana.text()


async def at_the_terminal(screen, keys):
    """Until the screen changes. A key that comes just after a new question is ignored, so it is pressed again."""
    before = screen.raw
    async with asyncio.timeout(PATIENCE):
        while screen.raw == before:
            screen.type(keys)
            try:
                await screen.until(lambda: screen.raw != before, 0.2)
            except AssertionError:
                continue


@pytest.mark.parametrize(
    ("game", "settings"),
    [("amnesia", {"mode": "spoken", "length": "short"}), ("memoria", {"length": "quick"})],
    ids=["amnesia", "memoria"],
)
async def test_a_whole_game_through_a_killed_server(tmp_path, game, settings):
    async with AsyncExitStack() as stack:
        room = Browsers(await stack.enter_async_context(chromium()))
        server = await stack.enter_async_context(server_process(tmp_path))
        room.url = server.url
        ana = await room.host(game)
        for key, value in (settings | {"timers": "off"}).items():
            await ana.set(key, value)
        code = ana.page.url.removeprefix(room.url)
        bo, tv = await room.phone(code, "Bo"), await room.phone(f"{code}/tv", size=TV)
        chidi = await stack.enter_async_context(ssh_screen(server.port, f"join {code} --name Chidi"))
        await chidi.sees("lobby")
        chidi.type("m")
        await chidi.sees("Show my rejoin token")
        chidi.type(chidi.words.partition(" Show my rejoin token")[0][-1] + "\r")
        await chidi.sees("can take your seat")
        token = chidi.words.rpartition("rejoin ")[2].split()[0]
        chidi.type("\r")
        await ana.choose("start")
        for step in count(1):
            assert step < 400, chidi.text
            if await tv.page.locator("[data-panel=ending]").count():
                break
            if step == 6:
                server.kill()
                await server.wait()
                await room.wait(8)
                assert "Reconnecting" in await tv.text()
                web_port = room.url.rpartition(":")[2].strip("/")
                server = await stack.enter_async_context(server_process(tmp_path, "--web-port", web_port))
                chidi = await stack.enter_async_context(ssh_screen(server.port, f"rejoin {token}"))
                await chidi.sees(code)
                await room.wait(4)
            elif step % 5 == 0:
                await ana.reload()
            elif step % 4 == 0:
                await bo.drop()
                await tv.drop()
                await room.wait(0.3)
            for phone in (ana, bo):
                await phone.move()
            if "▶" in chidi.text:
                await at_the_terminal(chidi, "1\r\r" if "Write your story" in chidi.words else "1\r")
            await room.catch_up()
        headline = await tv.comes_to_show("[data-panel=ending] h2:not(:text('And the winner'))")
        await ana.comes_to_show("#dock a[href$=album]")
        assert (
            "win" in headline and [headline in await tab.text("[data-panel=ending]") for tab in (ana, bo)] == [True] * 2
        )
        assert "Chidi" in await tv.text(".podium") and "server was restarted" in await bo.heard()
        async with ana.page.context.expect_page() as opened:
            await ana.tap("See the album")
        assert headline in await (await opened.value).inner_text("main")
        if game == "memoria":
            await ana.tap("Keep none")
        await ana.tap("Play again")
        if game == "memoria":
            await ana.tap("Go on, and delete them")
        assert await tv.page.locator("[data-panel=ending]").count() == 0 and room.errors == []
