"""Setting up standard output for names and cards, which may be in any alphabet."""

import io
import sys


def replace_unprintable_characters() -> None:
    """Print "?" for a character that the terminal's encoding lacks, instead of failing."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def use_utf8() -> None:
    """For JSON and HTML, which must be UTF-8 whatever the terminal's encoding is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
