"""How long guests wait for their photos and lists, and whether a long deck is slower to scroll."""

import asyncio
import io
import os
import secrets
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter

import aiohttp
from PIL import Image, ImageOps

from decks.limits import LONGEST_PICTURE_SIDE, MAX_PHOTOS
from tools.bench.figures import Samples
from tools.bench.phones import Phone
from tools.bench.servers import LOOPBACK, OURS, running

GUESTS = 16
DECK_SIZES = (200, 20_000)
_ROUNDS = 5
_TRIES = 15
_TWELVE_MEGAPIXELS = (4000, 3000)


@dataclass
class Uploads:
    all_at_once: Samples = field(default_factory=Samples)
    bare_pillow: Samples = field(default_factory=Samples)
    # By what is sent, and whether a zip is being read meanwhile.
    waits: dict[tuple[str, bool], Samples] = field(default_factory=dict)
    # By the number of cards.
    first_preview: dict[int, Samples] = field(default_factory=dict)
    more_cards: dict[int, Samples] = field(default_factory=dict)


async def measure_photos(found: Uploads) -> None:
    photos = [_photo(seed) for seed in range(GUESTS)]
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        list(pool.map(_bare_pillow, photos))
        for _ in range(_ROUNDS):
            began = perf_counter()
            list(pool.map(_bare_pillow, photos))
            found.bare_pillow.add_time(began, perf_counter())
    for _ in range(_ROUNDS):  # A fresh server each time, so that it has none of the photos yet.
        async with running(OURS) as server, _client(await server.web_port()) as http:
            host = await Phone.arrive(http, "", "new:memoria", "p0")
            await host.request()
            table = [host, *[await Phone.arrive(http, host.state["table"], f"p{at}") for at in range(1, GUESTS)]]
            await asyncio.sleep(3)  # People take longer than this to find a photo.
            began = perf_counter()
            await asyncio.gather(
                *(_post(http, "photos?tab=1", photo, phone.cookie) for phone, photo in zip(table, photos, strict=True))
            )
            found.all_at_once.add_time(began, perf_counter())
            await asyncio.gather(*(phone.hang_up() for phone in table))


async def measure_beside_a_zip(found: Uploads) -> None:
    photo = _photo(0)
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "photos.zip")
        _write_zip(archive, _photo(1, quality=50))
        async with running(OURS) as server, _client(await server.web_port()) as http:
            await _time_small_things(http, photo, Uploads(), False)
            await _time_small_things(http, photo, found, False)
            cookie = _cookie()
            with archive.open("rb") as file:
                reading = asyncio.create_task(_post(http, "decks/file?file=photos.zip", file, cookie))
                while not await (await http.get("decks/progress", headers=cookie)).text():
                    await asyncio.sleep(0.1)
                await _time_small_things(http, photo, found, True)
                if reading.done():
                    raise RuntimeError(f"The zip did not last to the end of the measuring: {reading.result()}")
                reading.cancel()


async def measure_long_lists(found: Uploads) -> None:
    async with running(OURS) as server, _client(await server.web_port()) as http:
        cookie = _cookie()
        await _post(http, "decks/file", b"The workers start with this", cookie)
        for size in DECK_SIZES * _ROUNDS:
            cards = "".join(f"Mug number {at} has always been mine\n" for at in range(size)).encode()
            began = perf_counter()
            page = (await _post(http, "decks/file?file=mugs.txt", cards, cookie))["go"]
            await (await http.get(page, headers=cookie)).read()
            found.first_preview.setdefault(size, Samples()).add_time(began, perf_counter())
            for _ in range(_TRIES):
                began = perf_counter()
                await (await http.get(f"{page}&after={size - 100}", headers=cookie)).read()
                found.more_cards.setdefault(size, Samples()).add_time(began, perf_counter())


async def _time_small_things(http: aiohttp.ClientSession, photo: bytes, found: Uploads, beside_a_zip: bool) -> None:
    for _ in range(_TRIES):
        phone = await Phone.arrive(http, "", "new:memoria", "Ana")
        for what, path, body in (("photo", "photos?tab=1", photo), ("list", "decks/file", b"One\nTwo\nThree")):
            began = perf_counter()
            await _post(http, path, body, phone.cookie)
            found.waits.setdefault((what, beside_a_zip), Samples()).add_time(began, perf_counter())
        await phone.hang_up()


def _client(port: int) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(f"http://{LOOPBACK}:{port}/", connector=aiohttp.TCPConnector(limit=0))


def _cookie() -> dict[str, str]:
    return {"Cookie": f"misremember={secrets.token_hex(16)}"}


async def _post(http: aiohttp.ClientSession, path: str, body: object, cookie: dict[str, str]) -> dict[str, str]:
    async with http.post(path, data=io.BytesIO(body) if isinstance(body, bytes) else body, headers=cookie) as response:
        if not response.ok:
            raise RuntimeError(await response.text())
        return await response.json() if response.status == 200 else {}


def _photo(seed: int, quality: int = 90) -> bytes:
    """Smooth shapes with grain, which make a file of about a camera's size."""
    luck = Random(seed)
    shapes = Image.frombytes("RGB", (40, 30), luck.randbytes(3600)).resize(_TWELVE_MEGAPIXELS, Image.Resampling.BICUBIC)
    grain = Image.frombytes("L", _TWELVE_MEGAPIXELS, luck.randbytes(12_000_000)).convert("RGB")
    Image.blend(shapes, grain, 0.07).save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def _write_zip(path: Path, photo: bytes) -> None:
    """Bytes after a JPEG's end make it another file, which has to be decoded too."""
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(MAX_PHOTOS):
            archive.writestr(f"Day {number}.jpg", photo + str(number).encode())


def _bare_pillow(photo: bytes) -> int:
    """Pillow's quickest way, which decodes only as much as is needed. The copy is not written to the disk."""
    with Image.open(io.BytesIO(photo)) as image:
        image.draft(None, (LONGEST_PICTURE_SIDE, LONGEST_PICTURE_SIDE * 3 // 4))
        image.thumbnail((LONGEST_PICTURE_SIDE, LONGEST_PICTURE_SIDE), Image.Resampling.LANCZOS)
        ImageOps.exif_transpose(image).save(file := io.BytesIO(), "JPEG", quality=85)
    return file.tell()
