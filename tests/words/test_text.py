import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from words.text import one_line, paragraphs


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("\x1b[1;31mred\x1b[0m", "red"),
        ("\x1b]0;title\x07hello", "hello"),
        ("ding\x07 \u202edong\x9b", "ding dong"),
        (" a\tb\r\nc\xa0 d ", "a b c d"),
        ("cafe\u0301", "café"),
        ("[bold]水 👩‍🚀", "[bold]水 👩‍🚀"),
        ("x" + "\u0301" * 50, "x" + "\u0301" * 4),
    ],
)
def test_one_line(text, safe):
    assert one_line(text) == safe


def test_paragraphs_keep_at_most_one_empty_line():
    assert paragraphs("\nOne\r\nTwo\n \n\n\nThree\n") == "One\nTwo\n\nThree"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters()))
def test_no_control_character_survives(text):
    assert not {unicodedata.category(char) for char in one_line(text)} & {"Cc", "Cs", "Zl", "Zp"}
