"""What a terminal shows, and what it should. Textual would send whole regions; this sends the cells that differ."""

from collections.abc import Callable
from itertools import chain

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset

from tui.adapter.abilities import QUESTIONS, Abilities
from tui.adapter.cells import Row, patch
from tui.adapter.colours import PLAIN, Colour, as_hex
from tui.adapter.graphics import Graphics, Place
from tui.terminal import Terminal
from words.text import one_line

# The alternate screen, no cursor, no wrapping, mouse clicks but not movement, and bracketed paste.
ENTER = "\x1b[m\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_AT_ONCE = "\x1b[?2026h{}\x1b[?2026l"
_LONG_CHANGE = 400  # Bytes. The terminal is asked to show a longer change all at once, so it doesn't flicker.
_BEYOND_ANY_ROW = 10_000
_MANY_PIXELS = 2  # Runs of half blocks. A row with as many is costly to send, and is nearly always of a picture.


class Display:
    def __init__(self, terminal: Terminal, abilities: Abilities, wake: Callable[[], None]) -> None:
        self._terminal = terminal
        self._abilities = abilities
        self._graphics = Graphics(wake)
        self._wanted: dict[int, Row] = {}
        self._unsent: set[int] = set()  # The rows that may differ from what is shown.
        self._shown: dict[int, Row] = {}
        self._drawn_for: object = None
        self._ground: Colour = (0, 0, 0)
        self._pen = PLAIN
        self._cursor: Offset | None = None
        self._title = ""

    def enter(self) -> None:
        """If a terminal prints the questions instead of answering them, the first screen covers them."""
        self._write(ENTER + (_SAVE_TITLE + QUESTIONS if self._abilities.modern else ""))

    def leave(self) -> None:
        self.set_title("")  # For a terminal that can't restore one.
        pictures, _ = self._graphics.want(set())
        self._write(f"{pictures}\x1b[m\x1b[2J\x1b[H{_RESTORE_TITLE if self._abilities.modern else ''}{LEAVE}")

    def redraw_everything(self) -> None:
        self._drawn_for = None

    def want(self, y: int, row: Row) -> None:
        self._wanted[y] = row
        self._unsent.add(y)

    def want_part(self, x: int, y: int, part: Row) -> None:
        self.want(y, _with_part(self._wanted.get(y, ()), x, part))

    @property
    def is_waiting_for_room(self) -> bool:
        return bool(self._unsent) or (self._graphics.has_more and not self._terminal.has_room_for_pictures)

    def flush(self, abilities: Abilities, ground: Colour, cursor: Offset | None, places: set[Place]) -> None:
        """Words go first. Pictures go only as fast as the link takes them, so that later words never wait long."""
        self._abilities = abilities
        self._ground = ground
        text = self._start_afresh_if_needed() + self._move_pictures(places)
        rows = {y: _cleared_for(places, self._wanted.get(y, ()), y) for y in sorted(self._unsent)}
        self._unsent = {y for y, row in rows.items() if _has_new_pixels(self._shown.get(y, ()), row)}
        text += "".join(self._patch(y, row) for y, row in rows.items() if y not in self._unsent)
        if len(text) > _LONG_CHANGE and abilities.modern:
            text = _AT_ONCE.format(text)
        has_written = bool(text)
        if self._unsent or self._graphics.has_more:
            self._write(text)  # The text gets its own packet, since SSH shows nothing until a whole packet arrives.
            self._send_pictures(rows)
            text = ""
            has_written = True
        if cursor is not None and (has_written or cursor != self._cursor):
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

    def _start_afresh_if_needed(self) -> str:
        look = self._terminal.size, self._abilities.colours, self._abilities.ascii, self._ground
        height = self._terminal.size[1]
        self._unsent = {y for y in self._unsent if y < height}
        if look == self._drawn_for:
            return ""
        self._drawn_for = look
        self._shown = {}
        self._unsent = set(range(height))
        self._pen = PLAIN
        return self._graphics.want(set())[0] + "\x1b[m"

    def _move_pictures(self, places: set[Place]) -> str:
        self._unsent |= {y for place in places ^ self._graphics.wanted for y in place.region.line_range}
        removal, erased = self._graphics.want(places)
        self._unsent |= erased
        self._shown = {y: row for y, row in self._shown.items() if y not in erased}
        return removal

    def _send_pictures(self, rows: dict[int, Row]) -> None:
        for y in sorted(self._unsent):
            if self._terminal.has_room_for_pictures:
                self._unsent.remove(y)
                self._write(self._patch(y, rows[y]))
        self._write("".join(self._patch(y, _without_pixels(rows[y], self._ground)) for y in sorted(self._unsent)))
        if self._terminal.has_room_for_pictures:
            self._write(self._graphics.next_picture(self._abilities))

    def _patch(self, y: int, row: Row) -> str:
        was = self._shown.get(y, ())
        self._shown[y] = row
        if was == row:
            return ""
        text, self._pen = patch(was, row, y, self._pen, self._abilities, self._ground)
        return text

    def _write(self, text: str) -> None:
        if text:
            self._terminal.write(text.encode("ascii" if self._abilities.ascii else "utf-8", "replace"))


def _with_part(row: Row, x: int, part: Row) -> Row:
    end = x + sum(segment.cell_length for segment in part)
    before, *rest = Segment.divide(row, [x, end, _BEYOND_ANY_ROW])
    return (*before, *part, *chain(*rest[1:]))


def _cleared_for(places: set[Place], row: Row, y: int) -> Row:
    """Blank paper goes under a real picture."""
    for place in places:
        if y in place.region.line_range:
            paper = Segment(" " * place.region.width, Style(bgcolor=as_hex(place.picture.paper)))
            row = _with_part(row, place.x, (paper,))
    return row


def _pixels(row: Row) -> list[int]:
    return [at for at, segment in enumerate(row) if segment.text[:1] == "▀"]


def _has_new_pixels(was: Row, row: Row) -> bool:
    pixels = _pixels(row)
    return len(pixels) >= _MANY_PIXELS and [row[at] for at in pixels] != [was[at] for at in _pixels(was)]


def _without_pixels(row: Row, ground: Colour) -> Row:
    first, *_, last = _pixels(row)
    blank = Segment(" " * Segment.get_line_length(list(row[first : last + 1])), Style(bgcolor=as_hex(ground)))
    return (*row[:first], blank, *row[last + 1 :])
