"""The manual's recipe in a real nginx, and the two ways that a proxy is usually set up wrong."""

import re
import socket
from contextlib import asynccontextmanager

import pytest

from tests.support import programs
from tests.support.browsers import TV, room_of
from tests.support.page_tour import photo
from tests.support.ssh_json import eventually
from tests.support.ssh_lines import started

pytestmark = pytest.mark.slow

RECIPE = re.search(r"```nginx\n(.*?)```", (programs.ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {recipe} }} }}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def behind_nginx(folder, recipe, with_public_url):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url = f"http://127.0.0.1:{port}/games/"
    async with room_of(folder, public_url=url if with_public_url else None) as room:
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        recipe = recipe.replace("8222", str(room.server.web_port))
        (folder / "nginx.conf").write_text(CONFIG.format(temporary=temporary, port=port, recipe=recipe))
        nginx = programs.program("nginx", "nginx-light")
        async with started(nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"):
            await eventually(lambda: is_listening(port))
            room.url = url
            yield room


async def test_a_night_through_the_manuals_recipe(tmp_path):
    async with behind_nginx(tmp_path, RECIPE, with_public_url=True) as room:
        tv = await room.phone("tv", size=TV)
        assert f"{room.url}{room.table.code}".removeprefix("http://") in await tv.text()
        ana, bo = [await room.phone(room.table.code, name) for name in ("Ana", "Bo")]
        await ana.set("game", "memoria")
        large = photo(1)
        await bo.page.set_input_files("[type=file]", {**large, "buffer": large["buffer"] + bytes(3_000_000)})
        await tv.sees("has added 1 photo")
        await ana.choose("start")
        assert await bo.asked() == "commit"
        assert {cookie["path"] for cookie in await bo.page.context.cookies()} == {"/games/"}


@pytest.mark.parametrize(("left_out", "cause"), [("Upgrade", "stopping WebSockets"), ("Host", "the Host header")])
async def test_a_proxy_that_drops_a_header_is_named_on_the_page_and_in_the_log(tmp_path, caplog, left_out, cause):
    recipe = re.sub(f"proxy_set_header {left_out} .*", "", RECIPE)
    async with behind_nginx(tmp_path, recipe, with_public_url=False) as room:
        ana = await room.phone()
        for _ in range(20):
            if cause not in await ana.page.text_content("#offline"):
                await room.wait(1)
        assert cause in await ana.text("#offline") and caplog.text.count(cause) == 1
