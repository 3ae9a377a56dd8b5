"""Real pictures, by kitty's protocol or as sixel."""

import asyncio
import base64
import io
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from textual.geometry import Region

from decks import art
from tui.adapter.abilities import Abilities
from tui.adapter.colours import Colour

_LONGEST_SIDE = {"kitty": 640, "sixel": 1000}  # In pixels. Kitty scales a picture up by itself.
_USUAL_CELL = (10, 20)
_KITTY_CHUNK = 4096
_REPEATS = re.compile(rb"(.)\1{3,}")
_thread = ThreadPoolExecutor(1, "pictures")


class TerminalPicture(NamedTuple):
    file: str
    paper: Colour
    columns: int
    rows: int
    whole: bool = False  # A photo is not cropped to fill its place.


class Place(NamedTuple):
    picture: TerminalPicture
    x: int
    y: int

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, self.picture.columns, self.picture.rows)


class Graphics:
    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self.wanted: set[Place] = set()
        self._shown: set[Place] = set()
        self._kitty_ids: dict[TerminalPicture, int] = {}  # Those that the terminal has.
        self._next_id = count(1)
        self._awaited: Future[str] | None = None

    @property
    def has_more(self) -> bool:
        return self.wanted != self._shown

    def want(self, places: set[Place]) -> tuple[str, set[int]]:
        """Remove any picture that is not among these. Gives what to send, and the rows to paint afresh."""
        self.wanted = places
        gone = self._shown - self.wanted
        self._shown -= gone
        if not self._kitty_ids:  # A sixel goes only when its cells are written over.
            dirty = {y for place in gone for y in place.region.line_range}
            self._shown = {place for place in self._shown if dirty.isdisjoint(place.region.line_range)}
            return "", dirty
        still_wanted = {place.picture for place in self.wanted}
        out = []
        for picture in {place.picture for place in gone}:
            number = self._kitty_ids[picture]
            if picture in still_wanted:
                how = "i"  # It has only moved, so the terminal keeps its data.
            else:
                how = "I"
                del self._kitty_ids[picture]
            out.append(f"\x1b_Ga=d,d={how},i={number},q=2\x1b\\")
            self._shown = {place for place in self._shown if place.picture != picture}
        return "".join(out), set()

    def next_picture(self, abilities: Abilities) -> str:
        """What to send for the next missing picture, if it is ready. A thread encodes it, so typing never waits."""
        missing = sorted(self.wanted - self._shown, key=lambda place: (place.y, place.x))
        if not missing or not abilities.pictures:
            return ""
        place = missing[0]
        made = _encoded(place.picture, abilities.pictures, abilities.cell or _USUAL_CELL)
        if not made.done():
            if made is not self._awaited:
                self._awaited = made
                asyncio.wrap_future(made).add_done_callback(lambda _: self._on_ready())
            return ""
        self._shown.add(place)
        self._on_ready()
        drawn = self._kitty(place.picture, made.result()) if abilities.pictures == "kitty" else made.result()
        return f"\x1b[{place.y + 1};{place.x + 1}H{drawn}"

    def _kitty(self, picture: TerminalPicture, png: str) -> str:
        out = []
        if picture not in self._kitty_ids:
            number = self._kitty_ids[picture] = next(self._next_id)
            for at in range(0, len(png), _KITTY_CHUNK):
                keys = "" if at else f"a=t,f=100,i={number},"
                out.append(f"\x1b_G{keys}q=2,m={at + _KITTY_CHUNK < len(png):d};{png[at : at + _KITTY_CHUNK]}\x1b\\")
        size = f"c={picture.columns},r={picture.rows}"
        return "".join([*out, f"\x1b_Ga=p,i={self._kitty_ids[picture]},{size},C=1,q=2\x1b\\"])


@lru_cache(maxsize=48)
def _encoded(picture: TerminalPicture, protocol: str, cell: tuple[int, int]) -> Future[str]:
    return _thread.submit(_encode, picture, protocol, cell)


def _encode(picture: TerminalPicture, protocol: str, cell: tuple[int, int]) -> str:
    width, height = picture.columns * cell[0], picture.rows * cell[1]
    scale = min(1, _LONGEST_SIDE[protocol] / max(width, height))
    width, height = round(width * scale), round(height * scale)
    if protocol == "sixel":
        height -= height % 6  # Sixel draws in bands of six pixels.
    image = art.drawn(Path(picture.file), (width, max(6, height)), picture.paper, picture.whole)
    image = image.quantize(32, Image.Quantize.FASTOCTREE) if picture.file.endswith(".svg") else image.quantize(160)
    if protocol == "sixel":
        return sixel(image)
    png = io.BytesIO()
    image.save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def sixel(image: Image.Image) -> str:
    """From an image with a palette, whose height is a multiple of six."""
    width, pixels, palette = image.width, image.tobytes(), image.getpalette() or []
    used = sorted(set(pixels))
    out = [b'\x1bP0;1q"1;1;%d;%d' % image.size]
    out += (b"#%d;2;%d;%d;%d" % (n, *(round(v / 2.55) for v in palette[3 * n : 3 * n + 3])) for n in used)
    # A character is a column of six pixels. Adding whole rows as long numbers does all the columns at once.
    bits = {n: [bytes(n) + bytes([1 << row]) + bytes(255 - n) for row in range(6)] for n in used}
    blank = int.from_bytes(b"?" * width)
    for top in range(0, len(pixels), 6 * width):
        rows = [pixels[top + row * width : top + (row + 1) * width] for row in range(6)]
        for colour in sorted(set(pixels[top : top + 6 * width])):
            columns = sum(int.from_bytes(row.translate(bit)) for row, bit in zip(rows, bits[colour], strict=True))
            drawn = (blank + columns).to_bytes(width).rstrip(b"?")
            out.append(b"#%d%b$" % (colour, _REPEATS.sub(lambda run: b"!%d%b" % (len(run[0]), run[1]), drawn)))
        out.append(b"-")
    return b"".join(out[:-1]).decode() + "\x1b\\"
