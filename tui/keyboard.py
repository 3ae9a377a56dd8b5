"""From a terminal's bytes to Textual's input events."""

from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

LONGEST_PASTE = 256 * 1024
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"


class Keyboard:
    """Pastes are cut out here, because Textual's parser presses an escape sequence inside one as keys."""

    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._held = ""  # A paste so far, or what may be the start of one.
        self._pasting = False

    def feed(self, data: bytes) -> Iterator[Message]:
        self._held += self._decoder.decode(data)
        while True:
            before, marker, after = self._held.partition(_PASTE_END if self._pasting else _PASTE_START)
            if not marker:
                break
            yield from [events.Paste(before)] if self._pasting else self._keys(before)
            self._parser, self._held, self._pasting = XTermParser(), after, not self._pasting
        if not self._pasting:
            cut = self._held.rfind("\x1b")
            cut = cut if cut >= 0 and _PASTE_START.startswith(self._held[cut:]) else len(self._held)
            keys, self._held = self._held[:cut], self._held[cut:]
            yield from self._keys(keys)
        elif len(self._held) > LONGEST_PASTE:
            self._held, self._pasting = "", False

    def silence(self) -> Iterator[Message]:
        """Nothing has come for a while, so a lone Esc is known to be one."""
        yield from self._parser.tick()
        if not self._pasting:
            held, self._held = self._held, ""
            if held == "\x1b":
                yield events.Key("escape", held)

    def _keys(self, text: str) -> Iterator[Message]:
        if text:  # The parser takes an empty string for the end of input.
            yield from self._parser.feed(text)
