"""Wrapping, and sharing rows."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tui.layout import arrange
from tui.text import Span, prose, width_of

QUICK = settings(max_examples=150, derandomize=True, database=None, deadline=None)
TEXT = st.text("ab é小🦒\n", max_size=60)


@QUICK
@given(TEXT, st.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, width):
    rows = prose(text, width)
    assert all(width_of(row) <= width for row in rows)
    assert "".join(span.text for row in rows for span in row).replace(" ", "") == "".join(text.split())


def test_every_panel_appears_before_any_grows():
    def forms(name, *heights):
        return [[(Span(name),)] * height for height in heights]

    rows = arrange([(1, forms("board", 4, 1, 0)), (9, forms("card", 6, 3, 2))], 6)
    assert [row[0].text for row in rows if row] == ["board", "card", "card", "card"]
