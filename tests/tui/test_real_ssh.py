"""Whole games by keypresses, through the system's own ssh client."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from tests.support.players import CTRL_C, ENTER
from tests.support.ssh_screen import ssh_screen
from tui.adapter.display import LEAVE

NAMES = ("Ana", "Bo", "Chidi")

# What a player does on seeing these words. Each uses only digits, letters and Enter, as a phone must.
HABITS = {
    "Type your": "Something else entirely\r",
    "Was that exact?": "1\r",
    "[2 Changed]": "\r",
    "1 Exact": "2\r",
    "Take it": "2\r",
    "YOUR CHOICE: pick": "1\r",
    "I have said it": "1\r",
    "1 Done": "1\r",
    "Turn the next vote": "1\r",
    "1 Memoria": "2\r",
    "Which pictures": "1\r",
    "Write your story": "It all began with a goat\r\r",
    "leave it empty": "\r",
    "Enter:": "\r",
    "skips ahead": "\r",
}


async def play_to_the_end(screens, clock):
    """Gives the set of all that each player's screen showed."""
    seen = [set() for _ in screens]
    for _ in range(4000):
        for screen, shown in zip(screens, seen, strict=True):
            words = screen.words
            shown.add(words)
            clock.advance(0.5)
            cue, keys = next(((cue, keys) for cue, keys in HABITS.items() if cue in words), (None, ""))
            screen.type(keys)
            if " " in keys:  # Typed twice, its letters would be taken for shortcuts.
                await screen.until(lambda screen=screen, cue=cue: cue not in screen.words)
            with suppress(AssertionError):  # A key that came too soon changes nothing, and is pressed again.
                await screen.until(lambda screen=screen, words=words: screen.words != words, 0.2 if keys else 0.002)
        if all("wins!" in screen.words or "the win!" in screen.words for screen in screens):
            return seen
    raise AssertionError("\n".join(screen.text for screen in screens))


@pytest.mark.parametrize(
    ("command", "size", "sight"),
    [
        ("amnesia --set mode=spoken", (80, 24), "+2 for the bluff"),
        ("amnesia --set length=short", (40, 16), "+2 for the bluff"),
        ("memoria --set mode=spoken", (80, 24), "for a right vote"),
        ("memoria", (40, 16), "It all began with a goat"),
    ],
)
async def test_three_clients_play_a_whole_game(server, command, size, sight):
    async with AsyncExitStack() as stack:
        screens = []
        for name in NAMES:
            code = next(iter(server.hub.tables), None)
            opening = "" if code else f"new {command} --set timers=off"
            screen = await stack.enter_async_context(ssh_screen(server.port, opening, code or "game", size))
            await screen.sees("What is your name?")
            screen.type(name + ENTER)
            await screen.sees("lobby")
            screens.append(screen)
        seen = await play_to_the_end(screens, server.hub.clock)
        (live,) = server.hub.tables.values()
        assert live.table.status == "over" and live.table.winners
        for shown in seen:
            assert any(sight in words for words in shown)
            assert any("only you see this" in words for words in shown)
        screens[0].type(CTRL_C + CTRL_C)
        await screens[0].sees(f"rejoin {live.table.seats[0].rejoin}")
        assert await screens[0].process.wait() == 0


async def test_a_client_with_no_size_gets_80_by_24_and_a_resize_is_followed(server):
    async with ssh_screen(server.port, size=(0, 0)) as screen:
        screen.screen.resize(24, 80)
        await screen.until(lambda: "menu" in screen.rows[23])
        screen.resize(100, 30)
        await screen.until(lambda: "menu" in screen.rows[29])


async def test_stopping_the_server_gives_the_terminal_back(server):
    async with ssh_screen(server.port, "new amnesia --name Ana") as screen:
        await screen.sees("lobby")
        server.close()
        await screen.sees("The server is stopping")
        assert LEAVE.encode() in screen.raw
        assert await asyncio.wait_for(screen.process.wait(), 20) == 0
