"""What a terminal can show: guessed from its name, and then asked of the terminal itself."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

TRUE_COLOUR = 1 << 24

# Asks the terminal: does it show kitty pictures, how big is a cell, what is its background colour, and what are its
# device attributes (4 means sixel).
QUESTIONS = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b]11;?\x1b\\\x1b[c"

_FULL_COLOUR = re.compile("direct|truecolor|kitty|alacritty|ghostty|wezterm|foot")
_FEW_COLOURS = re.compile(r"(xterm|screen|tmux|rxvt|rxvt-unicode|putty|linux|ansi|cygwin)(-color|-16color)?")
_ANCIENT = re.compile(r"vt\d")
_BACKGROUND = re.compile(r"\x1b\]11;rgba?:([\da-f]{1,4})/([\da-f]{1,4})/([\da-f]{1,4})", re.IGNORECASE)
_CELL = re.compile(r"\x1b\[6;([1-9]\d?);([1-9]\d?)t")
_ATTRIBUTES = re.compile(r"\x1b\[\?\d+((?:;\d*)*)c")


class Abilities(NamedTuple):
    colours: int = TRUE_COLOUR  # Or 256, 16 or 0.
    ascii: bool = False
    dark: bool = True
    kitty: bool = False
    sixel: bool = False
    cell: tuple[int, int] | None = None  # Its width and height in pixels.
    modern: bool = True  # It ignores a sequence that it does not know, rather than printing it.
    erases_in_colour: bool = True

    @property
    def plain(self) -> bool:
        """Shapes must be drawn with lines, and not with blocks of colour."""
        return self.ascii or not self.colours

    @property
    def pictures(self) -> Literal["kitty", "sixel"] | None:
        if self.plain:
            return None
        if self.kitty:
            return "kitty"
        if self.sixel and self.cell:
            return "sixel"
        return None

    def with_reply(self, reply: str) -> "Abilities":
        if found := _BACKGROUND.match(reply):
            red, green, blue = (int(part, 16) / (16 ** len(part) - 1) for part in found.groups())
            return self._replace(dark=0.3 * red + 0.59 * green + 0.11 * blue < 0.5)
        if found := _CELL.fullmatch(reply):
            return self._replace(cell=(int(found[2]), int(found[1])))
        if found := _ATTRIBUTES.fullmatch(reply):
            attributes = found[1].split(";")
            # A terminal that reports colour (22) has 256 colours, even if its name, such as "xterm", suggests 16.
            colours = 256 if self.colours == 16 and "22" in attributes else self.colours
            return self._replace(sixel="4" in attributes, colours=colours)
        return self._replace(kitty=True) if reply.startswith("\x1b_Gi=31;OK") else self


def guessed(environment: Mapping[str, str]) -> Abilities:
    """From the client's environment, never the server's. A name that we don't know is taken to be a new terminal's."""
    term = environment.get("TERM", "").lower()
    ancient = bool(_ANCIENT.match(term))
    if environment.get("NO_COLOR") or ancient or term.endswith(("-m", "-mono")):
        colours = 0
    elif environment.get("COLORTERM") in ("truecolor", "24bit") or _FULL_COLOUR.search(term):
        colours = TRUE_COLOUR
    else:
        colours = 16 if _FEW_COLOURS.fullmatch(term) else 256
    modern = not ancient and term not in ("linux", "ansi")
    return Abilities(colours, ancient, modern=modern, erases_in_colour=not ancient and not term.startswith("screen"))
