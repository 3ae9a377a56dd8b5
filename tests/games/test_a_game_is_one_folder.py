"""The example game, dropped into a copy of the source with no other file changed."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.process import server_process
from tests.support.ssh_json import guests_of, panel
from tests.support.ssh_lines import listener, ssh
from tests.support.ssh_screen import ssh_screen

ROOT = Path(__file__).parents[2]
EXAMPLE = Path(__file__).parent / "example/alone"


@pytest.fixture
def source(tmp_path):
    for package in ("server", "tui", "web", "games", "decks", "words"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copytree(EXAMPLE, tmp_path / "games/alone")
    return tmp_path


async def test_it_plays_on_every_front_end_with_a_bot_and_across_a_restart(source):
    async with server_process(source / "data", cwd=source) as server, guests_of(server.port) as guests:
        assert "Start All Alone" in (await ssh(server.port))[1]
        assert "yours to keep" in (await ssh(server.port, "rules alone"))[1]
        before = [await guests.enter("new alone --bots 1 --set timers=off", "Ana")]
        before += [await guests.enter(f"join {before[0].code}", name) for name in ("Bo", "Chidi")]
        await before[0].answer("start")
        await before[0].answer("5")
        assert panel(before[0].frame, "picks")["mine"] == 5 and panel(await before[1].do(), "picks")["mine"] is None
        server.kill()
    rejoin = [f"rejoin {guest.frame['rejoin']}" for guest in before]
    async with (
        server_process(source / "data", cwd=source) as server,
        guests_of(server.port) as guests,
        listener(server.port, rejoin[1]) as bo,
        ssh_screen(server.port, rejoin[2]) as chidi,
    ):
        ana = await guests.enter(rejoin[0])
        for number in (1, 2, 3):
            await chidi.sees(f"round {number}")
            await chidi.sees("Pick a number")
            chidi.type("3\r")
            await bo.hears("Type a number.")
            bo.type("4")
            if number > 1:
                await ana.answer("5")
        await bo.hears("Wins tonight")
        await chidi.sees("Wins in 1 game")
        assert "Ana picked 5" in bo.transcript
        scores = {seat["name"]: seat["score"] for seat in (await ana.do())["seats"]}
        assert {scores[name] for name in ana.frame["winners"]} == {max(scores.values())}


def test_the_architecture_page_quotes_it_as_it_is():
    quoted = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)
    parts = [part for block in quoted for part in block.split("\n\n\n")]
    assert parts and [part for part in parts if part not in (EXAMPLE / "game.py").read_text()] == []
