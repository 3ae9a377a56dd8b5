"""Each QR code is read back from a picture of its screen."""

import pytest

from tests.support.browsers import TV
from tests.support.players import game_night
from tests.support.process import MISREMEMBER
from tests.support.qr import photographed, scanned
from tests.support.ssh_screen import on_a_terminal
from tools.picture import DARK, LIGHT

pytestmark = pytest.mark.slow


async def test_at_start_up(tmp_path):
    flags = ["--bind", "127.0.0.1", "--port", "0", "--data", tmp_path]
    async with on_a_terminal(*MISREMEMBER, "serve", *flags, size=(100, 30)) as terminal:
        await terminal.sees("stops it.")
        link = next(row.strip() for row in terminal.rows if "http" in row)
        assert [scanned(photographed(terminal.screen, theme)) for theme in (DARK, LIGHT)] == [[link]] * 2


@pytest.mark.parametrize(("size", "host"), [((160, 48), True), ((80, 40), True), ((80, 24), False)])
@pytest.mark.parametrize("term", ["xterm", "xterm-256color"])
async def test_in_a_terminals_lobby(tmp_path, size, host, term):
    async with game_night(tmp_path) as night:
        night.environment = {"TERM": term}
        player = (await night.seat("amnesia", ("Ana", "Bo"), size))[not host]
        if size[0] == 80:
            await player.click("z QR code")
        link = f"http://192.168.1.20:8222/{night.table.code}"
        assert player.rows and [scanned(photographed(player.screen, theme)) for theme in (DARK, LIGHT)] == [[link]] * 2


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_on_the_tv_and_in_a_phones_menu(room, theme):
    ana = await room.host("amnesia", color_scheme=theme)
    link = room.url + room.table.code
    tv = await room.phone(f"{link}/tv", size=(1920, 1080), color_scheme=theme)
    assert scanned(await tv.page.screenshot()) == [link]
    await ana.menu("Invite friends")
    assert scanned(await ana.page.screenshot()) == [link]
    await ana.tap("Close")
    await room.phone(link, "Bo")
    await ana.choose("start")
    assert scanned(await tv.page.screenshot()) == [link]
    await ana.menu("Move to another device")
    (transfer,) = scanned(await ana.page.screenshot())
    other = await room.phone(transfer, size=TV)
    assert other.page.url == link and "Ana" in await other.text(".you") and "another device" in await ana.text()
