import base64
import io
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from decks.art import emoji_for, emoji_label, has_art, pixels

WHITE = (250, 247, 240)
BLUE = (205, 226, 247)
RED = (200, 0, 0)
TWEMOJI_RED = (221, 46, 68)


def uri(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def colours(rows):
    return {dot for row in rows for dot in row}


@pytest.mark.parametrize("paper", [WHITE, BLUE])
@pytest.mark.parametrize("size", [8, 12, 16, 24, 32])
def test_an_emoji_is_a_square_of_its_own_colour_on_exact_paper(size, paper):
    rows = pixels("🔴", None, size, paper)
    assert [len(row) for row in rows] == [size] * size
    assert [rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]] == [paper] * 4
    assert rows[size // 2][size // 2] == pytest.approx(TWEMOJI_RED, abs=16)


def test_a_small_emoji_is_cropped_to_fill_the_card():
    assert WHITE not in pixels("▪️", None, 12, WHITE)[6]


@pytest.mark.parametrize("emoji", ["🎂", "🌈", "🤡", "🎡"])
def test_a_busy_emoji_keeps_to_few_colours(emoji):
    assert 6 <= len(colours(pixels(emoji, None, 32, BLUE))) <= 12


def test_a_wide_image_is_centred_and_keeps_its_shape():
    rows = pixels(None, uri(Image.new("RGB", (64, 32), RED)), 8, BLUE)
    assert rows == [[BLUE] * 8] * 2 + [[RED] * 8] * 4 + [[BLUE] * 8] * 2


def test_a_sliver_of_an_image_still_shows():
    rows = pixels(None, uri(Image.new("RGB", (1, 200), RED)), 8, BLUE)
    assert rows == [[BLUE] * 3 + [RED] + [BLUE] * 4] * 8


def test_paper_shows_through_a_transparent_image():
    assert colours(pixels(None, uri(Image.new("RGBA", (9, 9), (*RED, 0))), 12, BLUE)) == {BLUE}


def test_an_image_comes_before_an_emoji():
    assert colours(pixels("⛺", uri(Image.new("RGB", (4, 4), RED)), 12, WHITE)) == {RED}


@pytest.mark.parametrize(
    "image",
    [
        "photo.png",
        "data:image/png;base64,",
        "data:image/png;base64,é",
        "data:image/png;base64,AAAA",
        uri(Image.linear_gradient("L"))[:122],
        uri(Image.new("RGB", (4, 4)), "GIF"),
        uri(Image.new("1", (3000, 1))),
    ],
    ids=["path", "empty", "not base64", "not a picture", "cut short", "not a PNG", "too large"],
)
def test_an_unreadable_image_gives_way_to_the_emoji(image):
    assert pixels(None, image, 12, WHITE) is None
    assert pixels("⛺", image, 12, WHITE) == pixels("⛺", None, 12, WHITE)


@pytest.mark.parametrize("text", ["", "a", "tent", "\ufe0f", "⛺⛺", "⛺" * 500])
def test_other_text_has_no_art_and_no_label(text):
    assert not has_art(text)
    assert pixels(text, None, 12, WHITE) is None
    assert emoji_label(text) is None


def test_a_bare_label_has_no_art():
    assert pixels(None, None, 12, WHITE) is None


@pytest.mark.parametrize("emoji", ["⛴️", "⛺\ufe0f", "⛺\ufe0e", "1️⃣", "🏴‍☠️", "🐻‍❄️", "👁️‍🗨️", "👍🏽", "🇫🇷"])
def test_variation_selectors_make_no_difference(emoji):
    bare = emoji.replace("\ufe0f", "").replace("\ufe0e", "")
    assert has_art(emoji)
    assert has_art(bare)
    assert pixels(emoji, None, 12, WHITE) == pixels(bare, None, 12, WHITE)


@pytest.mark.parametrize(
    ("emoji", "label"),
    [
        ("⛺", "tent"),
        ("🎂", "birthday cake"),
        ("⛴", "ferry"),
        ("⛴️", "ferry"),
        ("👍🏽", "thumbs up sign"),
        ("✂️", "scissors"),
        ("🐈‍⬛", "black cat"),
    ],
)
def test_labels(emoji, label):
    assert emoji_label(emoji) == label


@pytest.mark.parametrize(
    ("word", "emoji"),
    [("TENT", "⛺"), (" Birthday  cake", "🎂"), ("scissors", "✂️"), ("dog", "🐕"), ("ten", None), ("", None)],
)
def test_only_a_whole_name_finds_an_emoji(word, emoji):
    assert emoji_for(word) == emoji


def test_nothing_heavy_is_loaded_before_it_is_needed():
    script = """
import sys
from decks import art
def loaded(): print([name for name in ("PIL", "emoji_data_python") if name in sys.modules])
art.has_art("\\u26fa"); loaded()
art.pixels("\\u26fa", None, 12, (255, 255, 255)); loaded()
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert output.splitlines() == ["[]", "['PIL']"]


def test_a_pale_thing_is_whitened_on_blue_and_left_grey_on_white():
    assert pixels("🦷", None, 12, BLUE)[5][5] == (255, 255, 255)
    assert pixels("🦷", None, 12, WHITE)[5][5] == pytest.approx((225, 232, 237), abs=8)


def test_every_built_in_picture_shows_up_on_its_face():
    deck = tomllib.loads((Path(__file__).parents[2] / "decks/builtin/snatches.toml").read_text("utf-8"))
    drawn = set()
    for card in deck["cards"]:
        for face, paper in (("white", WHITE), ("blue", BLUE)):
            dots = [dot for row in pixels(card[face].split()[0], None, 12, paper) for dot in row]
            assert sum(dot != paper for dot in dots) >= 30, card[face]
            drawn.add(tuple(dots))
    assert len(drawn) == 160
