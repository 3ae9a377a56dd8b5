"""What a terminal shows, and what it should. Textual would send whole regions; this sends the cells that differ."""

from collections.abc import Callable

from textual.geometry import Offset

from tui.adapter.abilities import QUESTIONS, Abilities
from tui.adapter.cells import Row, patch
from tui.adapter.colours import PLAIN, Colour
from tui.adapter.graphics import Graphics
from tui.terminal import Terminal
from words.text import one_line

# The alternate screen, no cursor, no wrapping, mouse clicks but not movement, and bracketed paste.
ENTER = "\x1b[m\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_AT_ONCE = "\x1b[?2026h{}\x1b[?2026l"
_LONG_CHANGE = 400  # Bytes. The terminal is asked to show a longer change all at once, so it doesn't flicker.
_COSTLY_ROW = 30  # Changes of colour. Only a row of half-block pictures has as many.


class Display:
    def __init__(self, terminal: Terminal, abilities: Abilities, wake: Callable[[], None]) -> None:
        self._terminal = terminal
        self._abilities = abilities
        self._graphics = Graphics(wake)
        self.wanted: dict[int, Row] = {}
        self._shown: dict[int, Row] = {}
        self._drawn_for: object = None
        self._pen = PLAIN
        self._cursor: Offset | None = None
        self._title = ""

    def enter(self) -> None:
        """If a terminal prints the questions instead of answering them, the first screen covers them."""
        self._write(ENTER + (_SAVE_TITLE + QUESTIONS if self._abilities.modern else ""))

    def leave(self) -> None:
        self.set_title("")  # For a terminal that can't restore one.
        pictures, _ = self._graphics.remove_unwanted(())
        self._write(f"{pictures}\x1b[m\x1b[2J{_RESTORE_TITLE if self._abilities.modern else ''}{LEAVE}")

    def redraw_everything(self) -> None:
        self._drawn_for = None

    def flush(self, abilities: Abilities, ground: Colour, cursor: Offset | None) -> None:
        self._abilities = abilities
        out = []
        costly_rows = []
        look = self._terminal.size, abilities.colours, abilities.ascii, ground
        if look != self._drawn_for:
            self._drawn_for = look
            self._shown = {}
            self._pen = PLAIN
            out += [self._graphics.remove_unwanted(())[0], "\x1b[m"]
        rows = [self.wanted.get(y, ()) for y in range(self._terminal.size[1])]
        removal, erased = self._graphics.remove_unwanted(rows if abilities.pictures else ())
        out.append(removal)
        for y, row in enumerate(rows):
            was = () if y in erased else self._shown.get(y, ())
            if was is not row and was != row:
                if len(row) > _COSTLY_ROW:  # Send it last, so that on a slow link the prompt comes first.
                    costly_rows.append((was, row, y))
                else:
                    out.append(self._patch(was, row, y, ground))
            self._shown[y] = row
        text = "".join(out)
        if len(text) > _LONG_CHANGE and abilities.modern:
            text = _AT_ONCE.format(text)
        pictures = "".join(self._patch(*each, ground) for each in costly_rows)
        pictures += self._graphics.next_picture(abilities)
        if pictures:
            self._write(text)  # The text gets its own packet, since SSH shows nothing until a whole packet arrives.
            text = pictures
        if cursor is not None and (text or cursor != self._cursor):
            text += f"\x1b[{cursor.y + 1};{cursor.x + 1}H"
        if (cursor is None) != (self._cursor is None):
            text += "\x1b[?25l" if cursor is None else "\x1b[?25h"
        self._cursor = cursor
        self._write(text)

    def set_title(self, title: str) -> None:
        if title != self._title and self._abilities.modern:
            self._title = title
            self._write(f"\x1b]2;{one_line(title)}\x1b\\")

    def notify(self, title: str, body: str) -> None:
        """It sends either OSC 777 or OSC 9. Some terminals know both, and would show the notification twice."""
        if self._abilities.modern:
            by_777 = self._terminal.environment.get("TERM", "").startswith(("rxvt", "vte", "foot"))
            start = f"777;notify;{title};" if by_777 else f"9;{title}: "
            self._write(f"\x1b]{start}{one_line(body)}\x1b\\")

    def _patch(self, was: Row, row: Row, y: int, ground: Colour) -> str:
        text, self._pen = patch(was, row, y, self._pen, self._abilities, ground)
        return text

    def _write(self, text: str) -> None:
        if text:
            self._terminal.write(text.encode("ascii" if self._abilities.ascii else "utf-8", "replace"))
