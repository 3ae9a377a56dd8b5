"""Patching a row, for any text."""

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.segment import Segment
from rich.style import Style

from tui.adapter.abilities import Abilities
from tui.adapter.cells import patch
from tui.adapter.colours import PLAIN

TEXT = st.text("ab 小▀", max_size=6) | st.just(" " * 14)
STYLES = USUAL, *_ = [Style.parse(each) for each in ("white on #1a1230", "bold red on #1a1230", "bold black on yellow")]
ROW = st.lists(st.builds(Segment, TEXT, st.sampled_from(STYLES), st.none()), max_size=5)


def patches(*versions, width=30, abilities=None):
    pen, was = PLAIN, ()
    for segments in versions:
        now = tuple(Segment.adjust_line_length(segments, width, USUAL))
        text, pen = patch(was, now, 0, pen, abilities or Abilities(), (26, 18, 48))
        was = now
        yield text


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    st.lists(ROW, min_size=2, max_size=4),
    st.sampled_from([Abilities(), Abilities(0), Abilities(16, erases_in_colour=False)]),
)
def test_a_patch_gives_what_drawing_afresh_does(versions, abilities):
    def shown(rows):
        screen = pyte.Screen(31, 1)
        pyte.Stream(screen).feed("".join(patches(*rows, abilities=abilities)))
        cells = [screen.buffer[0][x] for x in range(30)]
        return [
            (cell.data, cell.bg, cell.reverse, (cell.fg, cell.bold) if cell.data.strip() else None) for cell in cells
        ]

    assert shown(versions) == shown(versions[-1:])


def test_one_changed_character_is_one_small_patch():
    assert list(patches(*([Segment(f"0:1{digit}  left", USUAL)] for digit in "543")))[-1] == "\x1b[1;4H3"


@pytest.mark.parametrize("composed", ["❤️", "e\u0301"])
def test_a_composed_character_leaves_no_stale_cell_whatever_width_the_terminal_gives_it(composed):
    screen = pyte.Screen(31, 1)  # It gives each of these one cell.
    pyte.Stream(screen).feed("".join(patches([Segment("xxxx!", USUAL)], [Segment(f"x{composed}", USUAL)])))
    assert "".join(screen.buffer[0][x].data for x in range(2, 30)).strip() == ""
