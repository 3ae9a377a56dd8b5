"""Real pictures, and zooming."""

import base64
import io
import re

import pytest
from PIL import Image

from games.protocol.requests import Command
from tests.support.players import CTRL_C, ENTER, RIGHT, TAB
from tui.adapter.graphics import sixel
from tui.terminal import cell_size

PICTURES_BLUE = "48;2;175;215;255"
CELL = "\x1b[6;20;10t"
KITTY, SIXEL = f"\x1b_Gi=31;OK\x1b\\{CELL}\x1b[?62c", f"{CELL}\x1b[?63;4c"


def kitty_shows(raw):
    """The pictures that a terminal which had been sent this would show, and how many it would still hold."""
    held, placed = {}, set()
    for keys, data in re.findall(rb"\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\", raw):
        keys = dict(pair.split(b"=") for pair in keys.split(b","))
        match keys.get(b"a"):
            case b"t":
                held[last := keys[b"i"]] = data
            case None:
                held[last] += data
            case b"p":
                placed.add(keys[b"i"])
            case b"d":
                placed.discard(keys[b"i"])
                held.pop(keys[b"i"]) if keys[b"d"] == b"I" else None
    return [Image.open(io.BytesIO(base64.b64decode(held[number]))) for number in placed], len(held)


async def shows(player, count):
    await player.until(lambda: len(kitty_shows(player.raw)[0]) == count == kitty_shows(player.raw)[1])
    return kitty_shows(player.raw)[0]


async def with_own_pictures(night, replies):
    night.replies = replies
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), hands="own")
    await ana.press(ENTER)
    return ana


async def test_kittys_pictures_are_really_gone_when_hidden_covered_or_left(night):
    ana = await with_own_pictures(night, KITTY)
    assert {image.size for image in await shows(ana, 6)} == {(150, 120)} and "▀" not in ana.rows[5]
    for keys, count in (("h", 0), ("h", 6), ("?", 0), (ENTER, 6), ("z", 1)):
        await ana.press(keys)
        images = await shows(ana, count)
    assert images[0].size == (630, 420)
    await ana.press("z", "m")
    await shows(ana, 0)
    await ana.press(CTRL_C, CTRL_C)
    await ana.session
    assert kitty_shows(ana.raw) == ([], 0)


async def test_a_sixel_comes_after_the_prompt_and_its_cells_are_written_over_when_it_goes(night):
    ana = await with_own_pictures(night, SIXEL)
    await ana.until(lambda: ana.raw.count(b"\x1bP0;1q") == 6)
    assert ana.raw.index(b"True, or a bluff?") < ana.raw.index(b"\x1bP")
    top = int(re.search(rb"\x1b\[(\d+);\d+H\x1bP", ana.raw)[1])
    before = len(ana.raw)
    await ana.press("h")
    assert (
        all(b"\x1b[%d;1H" % row in ana.raw[before:] for row in range(top, top + 6)) and b"\x1bP" not in ana.raw[before:]
    )


def test_a_sixel_holds_every_pixel():
    image = Image.effect_mandelbrot((37, 18), (-2, -1, 1, 1), 50).convert("RGB").quantize(8)
    body, drawn = re.sub(r"#\d+;2;\d+;\d+;\d+", "", sixel(image)).partition('"1;1;37;18')[2], {}
    for band, text in enumerate(body.removesuffix("\x1b\\").split("-")):
        for colour, columns in re.findall(r"#(\d+)(.*?)\$", text):
            for x, char in enumerate(re.sub(r"!(\d+)(.)", lambda run: run[2] * int(run[1]), columns)):
                drawn |= {(x, 6 * band + row): int(colour) for row in range(6) if (ord(char) - 63) >> row & 1}
    assert drawn == {(x, y): image.getpixel((x, y)) for x in range(37) for y in range(18)}


@pytest.mark.parametrize("replies", ["", "\x1b[?62;4c"], ids=["silent", "no cell size"])
async def test_any_other_terminal_gets_half_blocks_at_once_and_zooms_through_them(night, replies):
    ana = await with_own_pictures(night, replies)
    labels = ana.rows[next(y for y, row in enumerate(ana.rows) if "▀" not in row and y > 6)].split()
    assert "▀" in ana.rows[6] and b"\x1bP" not in ana.raw and "a=q" not in ana.text
    await ana.press("z", RIGHT)
    assert ana.rows[-2].strip() in " ".join(labels[1:]) and sum("▀" in row for row in ana.rows) > 12
    await night.services.hub.find(night.table.code).connections[night.table.roster.host].send(Command("end"))
    await night.wait(3)
    assert "The game ended" in ana.words


async def test_an_xterm_that_will_not_say_its_cells_size_gets_sixels_by_its_windows(night):
    night.environment = {"TERM": "xterm"}
    ana = await with_own_pictures(night, "\x1b[?63;1;2;4;6;9;15;16;22;28c")
    assert b"\x1bP" not in ana.raw and b"38;5;" in ana.raw
    ana.cell = cell_size(80, 24, 644, 364)
    ana.on_resize()
    await ana.until(lambda: ana.raw.count(b'\x1bP0;1q"1;1;120;') == 6)


@pytest.mark.parametrize("window", [(80, 24, 0, 0), (0, 0, 640, 480), (80, 24, 1 << 31, 1 << 31)])
def test_a_window_that_makes_no_sense_has_no_cell_size(window):
    assert cell_size(*window) is None


async def test_a_prompt_is_written_before_its_half_blocks_and_apart_from_them(night):
    ana, _ = await night.seat("memoria", ("Ana", "Bo"))
    writes, write = [], ana.write
    ana.write = lambda data: (writes.append(data), write(data))
    await ana.press(ENTER)
    prompt, pictures = (
        next(each for each in writes if text.encode() in each) for text in ("or a bluff?", PICTURES_BLUE)
    )
    assert writes.index(prompt) < writes.index(pictures)


async def test_pictures_wait_for_room_on_the_link_and_words_beside_them_do_not(night):
    ana, bo = await night.seat("memoria", ("Ana", "Bo"))
    bo.link_has_room.clear()
    await ana.press(ENTER, TAB, "Look at these", ENTER)
    assert "or a bluff?" in bo.words and "Ana: Look at these" in bo.words and "▀" not in bo.rows[4]
    bo.link_has_room.set()
    await night.settle()
    late = bo.text, dict(bo.screen.buffer[4])
    await bo.repaint()
    assert late == (bo.text, dict(bo.screen.buffer[4])) and "▀" in bo.rows[4]


async def test_under_a_dialog_a_real_picture_stays_or_is_half_blocks_where_they_overlap(night):
    night.replies = KITTY
    ana, _ = await night.seat("memoria", ("Ana", "Bo"), size=(140, 42))
    await ana.press(ENTER)
    await shows(ana, 6)
    assert "▀" not in ana.rows[25]
    await ana.press(CTRL_C)
    await shows(ana, 4)
    assert "▀" in ana.rows[25]
