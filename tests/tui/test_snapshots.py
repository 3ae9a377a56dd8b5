"""Each main screen at each size. `make screens` writes these files afresh, with pictures to look at."""

from pathlib import Path

import pytest

from tests.support.players import game_night
from tests.support.tour import SIZES, TOURS, transcript
from words.catalogues import language

SNAPSHOTS = Path(__file__).parent / "snapshots"
MUST_SHOW = {
    "home": ["Start Amnesia", "Start Memoria Bluff", "Practice"],
    "lobby": ["ssh -p 2222", "Chidi", "Start the game"],
    "roll": ["Roll the die"],
    "reading": ["YOUR phrase"],
    "recall": ["Type your phrase"],
    "verifier": ["only you see this", "[2 Changed]"],
    "declare": ["Pass", "Challenge", "Steal"],
    "help": ["Score card"],
    "verdict": ["A bluff, and nobody noticed", "+2 for the bluff", "0 → 2"],
    "tv lobby": ["http://192.168.1.20:8222/", "ssh -p 2222", "Chidi"],
    "suspense": ["░░░"],
    "tv": ["+2 for the bluff"],
    "zoom": ["▀", "z back"],
    "menu": ["Pause", "Undo the last verdict"],
    "ending": ["Best liar", "The best bluff", "r Play again"],
    "commit": ["▀", "1 Memoria", "2 Bluff"],
    "pictures": ["▀", "1✓", "3✓", "5✓"],
    "writing": ["only you see this", "through the window."],
    "vote": ["a goat ate", "What was the goat called?", "1 Memoria"],
    "reveal": ["Nobody invents Wales.", "There was no goat.", "0 → 3"],
    "keep stories": ["Which of your stories", "Keep none"],
    "lesson": ["How to play", "Hear your phrase"],
    "full lobby": ["Start the game"],
    "long story": ["The summer I was nine", "1 Memoria", "2 Bluff"],
    "sixteen votes": ["True, and 8 doubted it", "+24 for 8 wrong voters"],
    "behind the start": ["♡", "Roll the die"],
    "practice hook": ["Do these pictures remind you", "1 Memoria"],
    "practice story": ["bot's story", "one question"],
    "practice phrase": ["Exact: +1"],
    "deck editor": ["2 of 3", "every Sunday"],
    "album": ["kept for a year", "> night.html"],
}
ASKED = {"recall": "Ana", "verifier": "Bo", "declare": "Chidi", "verdict": "Chidi", "commit": "Ana", "pictures": "Ana"}
ASKED |= {"writing": "Ana", "vote": "Bo", "reveal": "Chidi"}


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("tour", TOURS)
async def test_the_main_screens(night, tour, size):
    screens = {}
    async for name, player in tour(night, size):
        assert [text for text in MUST_SHOW[name] if text not in player.words] == [], player.text
        screens[name] = player.text
    assert transcript(screens) == (SNAPSHOTS / f"{tour.__name__}-{size[0]}x{size[1]}.txt").read_text("utf-8")


@pytest.mark.parametrize("code", ["fr", "es", "de"])
@pytest.mark.parametrize("tour", TOURS)
async def test_longer_words_fit_the_smallest_terminal(tmp_path, tour, code):
    """Each question and its answers are whole, with no need to turn the page."""
    async with game_night(tmp_path, lang=code) as night:
        async for name, player in tour(night, SIZES[0]):
            if who := ASKED.get(name):
                (live,) = night.services.hub.tables.values()
                frame = next(each.frame() for each in live.connections.values() if each.frame().you == who)
                wanted = [frame.prompt.text, *(option.label for option in frame.prompt.options)]
                said = (" ".join(language(code).say(each).split()) for each in wanted)
                assert [text for text in said if text not in player.words] == [] and "▼" not in player.text, player.text
