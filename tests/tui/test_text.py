"""Wrapping, editing and patching, for any text."""

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from tui.damage import Pen
from tui.editor import Editor
from tui.look import Look

from tui.layout import arrange
from tui.text import Span, fit, prose, width_of

QUICK = settings(max_examples=150, derandomize=True, database=None, deadline=None)
TEXT = st.text("ab é小🦒\n", max_size=60)
ROW = st.lists(st.builds(Span, st.text("ab 小▀", max_size=6), st.sampled_from(["", "bad", "chosen"])), max_size=5)


@QUICK
@given(TEXT, st.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, width):
    rows = prose(text, width)
    assert all(width_of(row) <= width for row in rows)
    assert "".join(span.text for row in rows for span in row).replace(" ", "") == "".join(text.split())


@QUICK
@given(TEXT, st.lists(st.sampled_from(["left", "right", "up", "down", "home", "end", "backspace", "delete"])))
def test_the_cursor_is_always_on_screen(text, keys):
    editor = Editor(text, multiline=True)
    for key in keys:
        editor.press(key)
        rows = editor.rows(10, 3)
        assert len(rows) <= 3
        assert sum(span.ink == "cursor" for row in rows for span in fit(row, 11)) == 1


def test_backspace_takes_a_composed_emoji_whole():
    editor = Editor("a👩\u200d🚀")
    editor.press("backspace")
    assert editor.text == "a"


@QUICK
@given(st.lists(ROW, min_size=2, max_size=4))
def test_a_patch_gives_what_drawing_afresh_does(versions):
    def shown(rows):
        screen, pen = pyte.Screen(22, 1), Pen()
        for old, new in zip([(), *rows], rows, strict=False):
            pyte.Stream(screen).feed(pen.patch([fit(tuple(old), 20)], [fit(tuple(new), 20)], 1, 0, Look()))
        cells = [screen.buffer[0][x] for x in range(22)]
        return [(cell.data, cell.bg, cell.fg if cell.data.strip() else None) for cell in cells]

    assert shown(versions) == shown(versions[-1:])


def test_one_changed_character_is_one_small_patch():
    pen, (first, second, third) = Pen(), ([(Span(f"0:1{digit}  left", "bar"),)] for digit in "543")
    pen.patch(first, second, 70, 0, Look())
    assert pen.patch(second, third, 70, 0, Look()) == "\x1b[1;74H3"


def test_every_panel_appears_before_any_grows():
    def forms(name, *heights):
        return [[(Span(name),)] * height for height in heights]

    rows = arrange([(1, forms("board", 4, 1, 0)), (9, forms("card", 6, 3, 2))], 6)
    assert [row[0].text for row in rows if row] == ["board", "card", "card", "card"]
