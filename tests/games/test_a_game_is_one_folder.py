"""The example game, dropped into a copy of the source with no other file changed."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.browsers import TV, Browsers, chromium
from tests.support.process import server_process
from tests.support.ssh_json import guests_of, panel
from tests.support.ssh_lines import listener, ssh
from tests.support.ssh_screen import ssh_screen

ROOT = Path(__file__).parents[2]
EXAMPLE = Path(__file__).parent / "example/higher"


@pytest.fixture
def source(tmp_path):
    for package in ("server", "tui", "web", "games", "decks", "words"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copytree(EXAMPLE, tmp_path / "games/higher")
    return tmp_path


async def test_it_is_drawn_on_a_terminal_a_phone_a_tv_and_in_plain_lines(source):
    async with (
        server_process(source / "data", cwd=source) as server,
        guests_of(server.port) as guests,
        chromium() as browser,
    ):
        ana = await guests.enter("new higher --set timers=off", "Ana")
        browsers = Browsers(browser)
        browsers.url = server.url
        phone = await browsers.phone(ana.code, "Dee")
        tv = await browsers.phone(f"{ana.code}/tv", size=TV)
        async with (
            listener(server.port, f"join {ana.code} --name Bo") as plain,
            ssh_screen(server.port, f"join {ana.code} --name Chidi", size=(100, 40)) as terminal,
        ):
            await plain.hears("You are Bo")
            await terminal.sees("Chidi you")
            await ana.answer("start")
            face_up = panel(ana.frame, "numbers")["face_up"]

            # The vote.
            await plain.hears(f"The card to beat: {face_up}")
            await plain.says("higher", "Only you see this. Your vote: Higher.")
            await terminal.sees("The card to beat")
            assert str(face_up) in terminal.words and "[not yet]" in terminal.words
            for page in (phone, tv):
                assert await page.comes_to_show("[data-panel=numbers] .card") == f"The card to beat {face_up}"
                await page.comes_to_show(".votes .face.back")
            await phone.choose("lower")
            assert await phone.page.locator(".secret .face.orange").count() == 1
            assert await tv.page.locator(".secret, .face.coloured").count() == 0
            terminal.type("2\r")
            await ana.answer("higher")

            # The votes turn, and then the card.
            await ana.until(lambda: panel(ana.frame, "result"))
            result = panel(ana.frame, "result")
            await terminal.sees("░░░░░░░░░░░░░░░░░░░░")
            assert "The next card" not in terminal.words + plain.transcript
            for page in (phone, tv):
                await page.comes_to_show("[data-panel=result] .turning > .back")
            assert "Dee votes Lower." in await plain.hears(f"The next card: {result['number']}")
            await terminal.sees(result["headline"])
            assert "The next card" in terminal.words and terminal.words.count("LOWER") >= 2
            for page in (phone, tv):
                assert await page.comes_to_show(".stamp") == f"{result['answer'].upper()}!"
                assert await page.text("[data-panel=result] .card") == f"The next card {result['number']}"
                assert [await page.page.locator(f".votes .face.{ink}").count() for ink in ("blue", "orange")] == [2, 2]

            # The podium.
            headline = panel(await ana.do(command="end"), "ending")["headline"]
            await plain.hears(headline)
            await terminal.sees("Wins in 1 game")
            assert all(name in terminal.words for name in ("Ana", "Bo", "Chidi", "Dee"))
            for page in (phone, tv):
                assert await page.comes_to_show(f'.ending h2:text("{headline}")') == headline
                assert await page.page.locator(".podium li:visible").count() == 2
    assert browsers.errors == []


async def test_it_has_rules_bots_and_saving_and_plays_to_its_end(source):
    async with server_process(source / "data", cwd=source) as server, guests_of(server.port) as guests:
        assert "Start Higher or Lower" in (await ssh(server.port))[1]
        assert "Vote in secret" in (await ssh(server.port, "rules higher"))[1]
        ana = await guests.enter("new higher --bots 1 --set timers=off", "Ana")
        await ana.answer("start")
        await ana.answer("lower")
        server.kill()
    async with server_process(source / "data", cwd=source) as server, guests_of(server.port) as guests:
        ana = await guests.enter(f"rejoin {ana.frame['rejoin']}")
        await ana.until(lambda: panel(ana.frame, "result"))
        result = panel(ana.frame, "result")
        assert ["Ana", "lower"] in result["votes"]
        for answer in ("ready", "higher", "ready", "higher", "ready"):
            await ana.until(lambda: ana.prompt)
            await ana.answer(answer)
        scores = {seat["name"]: seat["score"] for seat in ana.frame["seats"]}
        assert {scores[name] for name in ana.frame["winners"]} == {max(scores.values())}


def test_the_architecture_page_quotes_it_as_it_is():
    quoted = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)
    written = " ".join(" ".join(file.read_text() for file in EXAMPLE.glob("*.py")).split())
    assert quoted and [block for block in quoted if " ".join(block.split()) not in written] == []
