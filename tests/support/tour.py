"""A fixed evening that passes every main screen. The snapshots and the manual's pictures both come from it."""

from games.engine import events
from games.protocol.requests import Command
from tests.support.players import ENTER, TAB, pasted

STORY = (
    "The summer I was nine we took the tent to Wales. Dad forgot the poles, so we slept in the car, "
    "and a goat ate the map through the window."
)


async def amnesia(night, size):
    """Yields each screen's name, and the player who is looking at it."""
    ana = await night.connect(size=size)
    yield "home", ana
    await ana.press("2", ENTER, "Ana", ENTER)
    bo, chidi = [await night.connect(f"join {night.table.code} --name {name}", size) for name in ("Bo", "Chidi")]
    await bo.press(TAB, "I never forget a thing", ENTER, TAB)
    yield "lobby", ana
    television = await night.connect(f"watch {night.table.code} --tv", size)
    yield "tv lobby", television
    await ana.press(ENTER, ENTER)
    await bo.press(ENTER)
    yield "roll", chidi
    await chidi.press(ENTER)
    await night.wait(2.6)
    yield "reading", ana
    await night.read_phrases([ana])
    card = night.table.match.hands[0].text.split()
    await ana.press(" ".join([*card[:-1], "the", card[-1]]))
    yield "recall", ana
    await ana.press(ENTER)
    yield "verifier", bo
    yield "declare", chidi
    await chidi.press("?")
    yield "help", chidi
    await chidi.press(ENTER, ENTER)
    await bo.press(ENTER)
    yield "suspense", chidi
    await night.wait(5)
    yield "verdict", chidi
    yield "tv", television
    await ana.press("m")
    yield "menu", ana
    await ana.choose("End the game")
    await ana.press(ENTER)
    await night.wait(8)
    yield "ending", ana


async def memoria(night, size):
    ana, bo, chidi = await night.seat("memoria", size=size, timers="normal")
    await ana.press(ENTER)
    yield "commit", ana
    await ana.press("z")
    yield "zoom", ana
    await ana.press("z", "2", ENTER, "1", "3", "5")
    yield "pictures", ana
    await ana.press(ENTER, pasted(STORY))
    yield "writing", ana
    await ana.press(ENTER, ENTER)
    for player in (bo, chidi):
        await player.press("1", ENTER, "2", ENTER, "It was long ago.", ENTER, ENTER)
    await bo.press("What was the goat called?", ENTER)
    await chidi.press(ENTER)
    await ana.press("We were never introduced.", ENTER)
    yield "vote", bo
    await bo.press("1", ENTER, "Nobody invents Wales.", ENTER)
    await chidi.press("2", ENTER, ENTER)
    await night.wait(9)
    await ana.press("There was no goat.", ENTER)
    yield "reveal", chidi
    await night.services.hub.find(night.table.code).apply(events.Sent(night.table.roster.host, Command("end")))
    await night.wait(10)
    yield "keep stories", ana
    await ana.press("1", ENTER, "a")
    yield "album", ana


TOURS = (amnesia, memoria)
SIZES = ((40, 16), (80, 24), (140, 42))


def transcript(screens):
    return "".join(f"==== {name}\n{text}\n" for name, text in screens.items())
