"""From a terminal's bytes to Textual's input events, and the terminal's replies.

Textual's own parser turns whatever it does not recognise into key presses, such as a reply, or an escape sequence
inside a paste. So the input is split into sequences here, and Textual's parser only names each key.
"""

import re
import unicodedata
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser

LONGEST_PASTE = 256 * 1024
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_STRING = r"\x1b[\]_P][ -~]{0,400}"
_WHOLE = re.compile(
    rf"{_STRING}(?:\x07|\x1b\\)|\x1b\[\[[A-E]|\x1b\[[0-?]{{0,200}}[$@-~]"
    r"|\x1bO[ -~]|\x1b[^\x1b\[\]_PO]|\r[\n\0]?|[^\x1b]"
)
_BEGUN = re.compile(rf"{_STRING}\x1b?|\x1b\[[0-?]{{0,200}}|\x1bO?")
_REPLY = re.compile(r"\x1b[\]_P].*|\x1b\[[?>]?[\d;]*[ct]")
# As much of a reply to one of our questions as may have come so far.
_REPLY_SO_FAR = re.compile(
    r"\x1b(\](1(1(;r?g?b?a?(:[\da-fA-F/]{0,19})?)?)?)?\x1b?"
    r"|_(G(i(=\d*(;[A-Z]*(:[ -~]{0,80})?)?)?)?)?\x1b?|\[\??[\d;]{0,80})"
)
_RENAMED = {"\x1bOw": "end", "\x1bOq": "home", "\n": "enter"}  # The first two are rxvt's.
_MOUSE = (events.MouseDown, events.MouseUp, events.MouseScrollUp, events.MouseScrollDown)
# Russian and Greek letters, by the key that they share with a Latin one.
_SAME_KEY = str.maketrans(
    "йцукенгшщзфывапролдячсмить" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopasdfghjklzxcvbnm" + "wertyuiopasdfghjklzxcvbnm",
)
_PARSER = XTermParser()


class Keyboard:
    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")(errors="ignore")
        self._unfinished = ""  # A paste so far, or the start of a sequence.
        self._pasting = False
        self._after_return = False
        self._stalled = ""  # The start of a sequence whose rest did not follow in time.

    @property
    def waiting(self) -> bool:
        return bool(self._unfinished) and not self._pasting

    def feed(self, data: bytes) -> Iterator[events.Event | str]:
        """Yields an event for each input, and a string for each of the terminal's replies to our questions."""
        text = self._resumed(self._unfinished + self._decoder.decode(data))
        at = 0
        while at < len(text):
            if self._pasting:
                if (end := text.find(_PASTE_END, at)) < 0:
                    break
                yield events.Paste(text[at:end])
                self._pasting = False
                at = end + len(_PASTE_END)
            elif _BEGUN.fullmatch(text, at):
                break
            elif whole := _WHOLE.match(text, at):
                yield from self._sequence(whole[0])
                at = whole.end()
            else:  # Two escapes in a row, or a sequence that something has broken into.
                begun = _BEGUN.match(text, at)
                broken = begun[0].rstrip("\x1b") if begun else ""
                if broken:
                    at += len(broken)
                else:
                    yield from _keys("\x1b")
                    at += 1
        self._unfinished = text[at:]
        if len(self._unfinished) > LONGEST_PASTE:
            self._unfinished = ""
            self._pasting = False

    def silence(self) -> Iterator[events.Event]:
        """Call this when nothing has come for a while. A lone escape byte is then the Esc key, and not a sequence."""
        self._stalled = self._unfinished
        self._unfinished = ""
        if self._stalled == "\x1b":
            yield from _keys("\x1b")

    def _resumed(self, text: str) -> str:
        """The stalled start of a reply is joined to its rest, and is dropped if typing comes instead."""
        joined = self._stalled + text
        self._stalled = ""
        whole = _WHOLE.match(joined)
        ends_a_reply = whole and (_REPLY.fullmatch(whole[0]) or whole[0] == _PASTE_START)
        goes_on = _REPLY_SO_FAR.fullmatch(joined) and len(joined) > len("\x1b[")
        return joined if ends_a_reply or goes_on else text

    def _sequence(self, sequence: str) -> Iterator[events.Event | str]:
        # Enter may come as CR LF or CR NUL, and the two bytes may be in different packets.
        is_rest_of_enter = self._after_return and sequence in "\n\0"
        self._after_return = sequence == "\r"
        if sequence == _PASTE_START:
            self._pasting = True
        elif _REPLY.fullmatch(sequence):
            yield sequence
        elif sequence.startswith("\x1b[<"):
            mouse = _PARSER.parse_mouse_code(sequence)
            if isinstance(mouse, _MOUSE):
                yield mouse
        elif not is_rest_of_enter:
            yield from _keys("\r" if sequence.startswith("\r") else sequence)


def _keys(sequence: str) -> list[events.Key]:
    if sequence in _RENAMED:
        return [events.Key(_RENAMED[sequence], None)]
    keys = list(_PARSER._sequence_to_key_events(sequence))
    if not keys and len(sequence) == 2:
        return [events.Key(f"alt+{sequence[1].lower()}", None)]
    return keys


def as_a_shortcut(key: events.Key) -> events.Key:
    """The same key with Caps Lock off, on a Latin layout, and not full-width."""
    if not key.character or not key.character.isprintable():
        return key
    character = unicodedata.normalize("NFKC", key.character).lower().translate(_SAME_KEY)
    if len(character) != 1:
        return key
    if character.isdecimal():  # A digit of any script becomes an ASCII digit.
        character = str(int(character))
    if character == key.character:
        return key
    return next(iter(_keys(character)), key)
