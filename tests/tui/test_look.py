"""Colour depths, NO_COLOR and the ASCII look."""

import re

import pytest
from PIL import ImageColor
from rich.style import Style

from tests.support.players import ENTER, FULL_COLOUR, ON_WHITE, game_night
from tests.support.tour import TOURS
from tools.picture import colour
from tui.adapter.abilities import TRUE_COLOUR, guessed
from tui.adapter.colours import LEAST_CONTRAST, codes, contrast

pytestmark = pytest.mark.slow


def depths(raw):
    """The kinds of colour code in this output."""
    found = set()
    for sequence in re.findall(rb"\x1b\[([0-9;]*)m", raw):
        for full, indexed, basic in re.findall(
            rb"([34]8;2;\d+;\d+;\d+)|([34]8;5;\d+)|\b((?:[349]|10)[0-7])\b", sequence
        ):
            found.add(TRUE_COLOUR if full else 256 if indexed else 16 if basic else None)
    return found


@pytest.mark.parametrize(
    ("environment", "colours"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, TRUE_COLOUR),
        ({"TERM": "xterm-kitty"}, TRUE_COLOUR),
        ({"TERM": "screen-256color"}, 256),
        ({"TERM": "xterm"}, 16),
        ({"TERM": "vt100"}, 0),
        ({"TERM": "vte-256color"}, 256),
        ({"TERM": "never-heard-of-it"}, 256),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, 0),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, 256),
    ],
)
def test_the_depth_comes_from_the_client(environment, colours):
    assert guessed(environment)[:2] == (colours, environment["TERM"] == "vt100")


async def test_players_at_one_table_each_get_their_own_depth(night, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    (ana,) = await night.seat("memoria", ("Ana",))
    environments = ({"TERM": "xterm-256color"}, {"TERM": "xterm"}, {"TERM": "xterm", "NO_COLOR": "1"})
    others = [await night.connect(f"join {night.table.code} --name P", environment=each) for each in environments]
    await ana.press(ENTER)
    assert [depths(player.raw) for player in (ana, *others)] == [{TRUE_COLOUR}, {256}, {16}, set()]


async def test_the_ascii_look_is_switched_to_and_remembered(night):
    ana = await night.connect("new amnesia --name Zoë", key="SHA256:ana")
    await ana.press("m")
    await ana.choose("Colours and characters")
    await ana.choose("ASCII")
    await ana.until(lambda: ana.text.isascii())
    await ana.hang_up()
    again = await night.connect(key="SHA256:ana")
    assert "Zoe" in again.words and again.raw.isascii()


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
@pytest.mark.parametrize("tour", TOURS)
async def test_every_screen_has_an_ascii_look_with_nothing_lost(night, tour, size):
    night.environment = {"TERM": "vt100"}
    async for _, player in tour(night, size):
        assert player.raw.isascii()
        assert not re.search(r"\?\?|\?[a-zA-Z]|^ *\? *[A-Z]", player.text, re.MULTILINE), player.text


def colours_of(cell):
    return ImageColor.getrgb(colour(cell.fg, "no colour")), ImageColor.getrgb(colour(cell.bg, "no colour"))


@pytest.mark.parametrize("replies", ["", ON_WHITE], ids=["dark", "light"])
@pytest.mark.parametrize(
    "environment", [FULL_COLOUR, {"TERM": "xterm-256color"}, {"TERM": "xterm"}], ids=["full", "256", "16"]
)
async def test_all_text_on_every_screen_has_enough_contrast(tmp_path, environment, replies):
    for tour in TOURS:
        async with game_night(tmp_path / tour.__name__) as night:
            night.environment, night.replies = environment, replies
            async for name, player in tour(night, (120, 40)):
                assert player.rows
                columns = range(28, 92) if name == "menu" else range(120)  # What is behind a menu is dimmed.
                rows = (
                    y
                    for y, row in enumerate(player.rows)
                    if name != "menu" or row[28:92].count("│") == 2 == row[28:92:63].count("│")
                )
                cells = {
                    player.screen.buffer[y][x]
                    for y in rows
                    for x in columns
                    if player.screen.buffer[y][x].data.isalnum()
                }
                assert cells
                assert [cell for cell in cells if contrast(*colours_of(cell)) < LEAST_CONTRAST] == [], name
                assert (sum(colours_of(player.screen.buffer[39][0]._replace(fg="white"))[1]) > 384) == bool(replies)


def test_in_16_colours_black_is_never_bold_which_would_make_it_grey():
    assert codes(Style.parse("bold #000000 on #ffffff"), True, 16, (255, 255, 255)) == ("", "30", "107")
    assert codes(Style.parse("bold #ffffff on #000000"), True, 16, (0, 0, 0)) == ("1", "97", "40")


async def test_a_chosen_theme_overrules_the_terminals(night):
    night.replies = ON_WHITE
    ana = await night.connect("new amnesia --name Ana")
    light = ana.rows and ana.screen.buffer[23][0].bg
    await ana.press("m")
    await ana.choose("Colours and characters")
    await ana.choose("The dark theme")
    await ana.hit(ON_WHITE)
    assert ana.rows and (light, ana.screen.buffer[23][0].bg) == ("fbf9ff", "181425")
