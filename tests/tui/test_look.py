"""Colour depths, NO_COLOR and the ASCII look."""

import re

import pytest
from rich.style import Style
from tui.look import INKS, TRUE_COLOUR, choose_look

from games.protocol.session import DisplayPreferences
from tests.support.players import ENTER
from tests.support.tour import TOURS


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
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, 0),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, 256),
    ],
)
def test_the_depth_comes_from_the_client(environment, colours):
    assert choose_look(environment, DisplayPreferences()).colours == colours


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


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize("tour", TOURS)
async def test_every_screen_has_an_ascii_look_with_nothing_lost(night, tour, size):
    night.environment = {"TERM": "vt100"}
    async for _, player in tour(night, size):
        assert player.raw.isascii()
        assert not re.search(r"\?\?|\?[a-zA-Z]|^ *\? *[A-Z]", player.text, re.MULTILINE), player.text


def luminance(colour):
    channels = [value / 255 for value in colour.triplet]
    red, green, blue = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("ink", [name for name, forms in INKS.items() if "#" in forms[0]])
def test_each_colour_reads_on_both_black_and_white(ink):
    style = Style.parse(INKS[ink][0])
    for paper in [luminance(style.bgcolor)] if style.bgcolor else [0, 1]:
        darker, lighter = sorted([luminance(style.color), paper])
        assert (lighter + 0.05) / (darker + 0.05) >= 3
