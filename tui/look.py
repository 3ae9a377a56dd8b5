"""How inks and characters come out on one player's terminal."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.style import Style

from games.protocol.session import DisplayPreferences

TRUE_COLOUR = 1 << 24

Codes = tuple[str, str, str]  # In SGR: the attributes, the foreground and the background.

# Each ink in full colour, in 16 colours and in none. The terminal's own background is kept, so
# each colour on its own is a mid-tone that reads on both black and white.
INKS = {
    "": ("", "", ""),
    "bold": ("bold", "bold", "bold"),
    "dim": ("#808080", "dim", ""),
    "accent": ("bold #d4731c", "bold magenta", "bold"),
    "good": ("bold #2a9d55", "bold green", "bold"),
    "bad": ("bold #e5484d", "bold red", "bold"),
    "secret": ("#a463e0", "magenta", ""),
    "bar": ("#ffffff on #5f3a9e", "bright_white on blue", "reverse"),
    "bar-bold": ("bold #ffffff on #5f3a9e", "bold bright_white on blue", "bold reverse"),
    "bar-alert": ("bold #000000 on #ffc14d", "black on bright_yellow", "bold"),
    "chosen": ("bold #000000 on #ffc14d", "bold reverse", "bold reverse"),
    "good-chip": ("bold #ffffff on #1f7a44", "black on green", "bold reverse"),
    "bad-chip": ("bold #ffffff on #c42b34", "bold bright_white on red", "bold reverse"),
    "qr": ("#ffffff on #000000", "bright_white on black", ""),
    "cursor": ("reverse", "reverse", "reverse"),
    "seat0": ("#d4731c", "red", ""),
    "seat1": ("#3f86e0", "cyan", ""),
    "seat2": ("#2a9d55", "green", ""),
    "seat3": ("#d6509e", "magenta", ""),
    "seat4": ("#16989d", "bright_blue", ""),
    "seat5": ("#a463e0", "bright_red", ""),
    "seat6": ("#8f8a1e", "yellow", ""),
    "seat7": ("#e5484d", "bright_magenta", ""),
}
_STAND_INS = "╭+ ╮+ ╰+ ╯+ ─- │| ▲^ ▽v ▶> ▼v ◆* ●o ○. ·. …. ✓+ ✗x ‹< ›> →> ▀' ▄, █# ▒: “\" ”\" ‘' ’' –- —-"
_ASCII = {ord(pair[0]): pair[1] for pair in _STAND_INS.split()}
_FULL_COLOUR_TERMINALS = ("direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm", "foot")


class Look(NamedTuple):
    colours: int = TRUE_COLOUR  # Or 256, 16 or 0.
    ascii: bool = False

    def text(self, text: str) -> str:
        """The text as this terminal can show it, at the same width."""
        if not self.ascii or text.isascii():
            return text
        return "".join(map(_plain_character, text.translate(_ASCII)))


def choose_look(environment: Mapping[str, str], preferences: DisplayPreferences) -> Look:
    """From the client's environment, never the server's."""
    term = environment.get("TERM", "").lower()
    ancient = term.startswith("vt")
    if environment.get("NO_COLOR") or ancient or term.endswith(("-m", "-mono")):
        colours = 0
    elif environment.get("COLORTERM") in ("truecolor", "24bit") or any(map(term.count, _FULL_COLOUR_TERMINALS)):
        colours = TRUE_COLOUR
    else:
        colours = 256 if "256" in term else 16
    return Look(
        colours if preferences.colours is None else preferences.colours,
        ancient if preferences.ascii is None else preferences.ascii,
    )


def _plain_character(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return base if base.isascii() else "?" * cell_len(char)


@lru_cache(maxsize=1024)
def style(ink: str, colours: int) -> Style:
    """Already reduced to the depth. Rich keeps one rendering of a style, and styles are shared between players."""
    if ink in INKS:
        parsed = Style.parse(INKS[ink][0 if colours >= 256 else 1 if colours else 2])
    else:
        parsed = Style.parse(ink if colours else "")
    system = {TRUE_COLOUR: ColorSystem.TRUECOLOR, 256: ColorSystem.EIGHT_BIT}.get(colours, ColorSystem.STANDARD)

    def reduced(colour: Color | None) -> Color | None:
        return colour.downgrade(system) if colour else None

    return Style(
        color=reduced(parsed.color),
        bgcolor=reduced(parsed.bgcolor),
        bold=parsed.bold,
        dim=parsed.dim,
        reverse=parsed.reverse,
    )


@lru_cache(maxsize=1024)
def codes(ink: str, colours: int) -> Codes:
    chosen = style(ink, colours)
    attributes = [code for code, on in (("1", chosen.bold), ("2", chosen.dim), ("7", chosen.reverse)) if on]
    foreground = chosen.color.get_ansi_codes() if chosen.color else ("39",)
    background = chosen.bgcolor.get_ansi_codes(foreground=False) if chosen.bgcolor else ("49",)
    return ";".join(attributes), ";".join(foreground), ";".join(background)
