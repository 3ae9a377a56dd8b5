"""Many Textual apps in one process: the traps, and keys at random."""

import asyncio
import sys
from random import Random

import pytest

from tests.support.players import DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP, game_night, pasted
from tui.adapter.display import LEAVE
from tui.screens.pages import Help

pytestmark = pytest.mark.slow


async def test_apps_leave_the_process_alone(night):
    streams = sys.stdout, sys.stderr
    ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
    assert (sys.stdout, sys.stderr) == streams
    assert asyncio.get_running_loop().get_task_factory() is None
    await ana.hang_up()
    await bo.hang_up()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_the_first_screen_is_sent_once(night, size):
    ana = await night.connect(size=size)
    await ana.press(ESC)  # It takes real time to arrive, in which Textual's timers run.
    await ana.sees("Rules and keys")
    assert ana.raw.count(b" MISREMEMBER ") == 1


async def test_textuals_own_keys_do_nothing(night):
    (ana,) = await night.seat("amnesia", ("Ana",))
    before = ana.text
    await ana.press("\x10", "\x11", "\x1a")  # The command palette, quit and suspend.
    assert ana.text == before and not ana.session.done()


async def test_a_crash_ends_one_app_and_shows_nothing_of_its_insides(tmp_path, monkeypatch, caplog):
    def broken(screen, view):
        raise ValueError("a secret")

    monkeypatch.setattr(Help, "sections", broken)
    async with game_night(tmp_path) as night:
        ana, bo = await night.seat("amnesia", ("Ana", "Bo"))
        await bo.press("?")
        outcome = await bo.session
        assert outcome.status == 1 and "fault" in outcome.out and "rejoin" in outcome.out
        assert bo.raw.endswith(LEAVE.encode()) and b"secret" not in bo.raw
        assert any(record.exc_info and record.exc_info[0] is ValueError for record in caplog.records)
        await ana.sees("Bo is away")


KEYS = [*[ENTER] * 14, *"1122334", *"hcs? x", TAB, UP, DOWN, LEFT, RIGHT, "\x7f", "\x17", "\x1b[6~"]
KEYS += [
    "小明说 hello",
    "Supercalifragilistic" * 5,
    pasted("a line\rand  another " * 9),
    "\x1b[<0;9;9M",
    "\x1b[<0;999;0M",
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["amnesia", "memoria"])
async def test_after_any_keys_the_patched_screen_is_what_a_full_repaint_gives(night, game, seed):
    luck = Random(seed)
    size = [(40, 16), (80, 24), (125, 40)][seed]
    players = await night.seat(game, ("Ana", "Bartholomew-the-Longest", "小明"), size, bots=5 * (seed % 2))
    await players[0].press(ENTER)
    for _ in range(3):
        for _ in range(70):
            await luck.choice(players).press(luck.choice(KEYS))
        for player in players:
            patched = player.text
            await player.repaint()
            assert player.text == patched
