"""How long guests wait for their photos and lists."""

import asyncio
import io
import os
import secrets
import tempfile
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter

import aiohttp
from PIL import Image, ImageOps

from decks.limits import LONGEST_PICTURE_SIDE, MAX_PHOTOS
from tools.bench.figures import Figure, Samples
from tools.bench.phones import Phone
from tools.bench.servers import LOOPBACK, OURS, running

GUESTS = 16
_ROUNDS = 10
_TRIES = 15
_TWELVE_MEGAPIXELS = (4000, 3000)


async def measure_photos() -> list[Figure]:
    ours = Samples()
    pillow = Samples()
    photos = [_photo(seed) for seed in range(GUESTS)]
    with ProcessPoolExecutor(os.cpu_count(), get_context("spawn")) as pool:
        list(pool.map(_bare_pillow, photos))
        for _ in range(_ROUNDS):
            began = perf_counter()
            list(pool.map(_bare_pillow, photos))
            pillow.add_time(began, perf_counter())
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
            ours.add_time(began, perf_counter())
            await asyncio.gather(*(phone.hang_up() for phone in table))
    return [ours.figure(f"{GUESTS} photos sent at once, ms", 1.5, ("Pillow alone", pillow))]


async def measure_beside_a_zip() -> list[Figure]:
    photo = _photo(0)
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "photos.zip")
        _write_zip(archive, _photo(1, quality=50))
        async with running(OURS) as server, _client(await server.web_port()) as http:
            await _time_photos(http, photo)  # This starts the workers.
            alone = await _time_photos(http, photo)
            cookie = _cookie()
            with archive.open("rb") as file:
                reading = asyncio.create_task(_post(http, "decks/file?file=photos.zip", file, cookie))
                while not await (await http.get("decks/progress", headers=cookie)).text():
                    await asyncio.sleep(0.1)
                beside_it = await _time_photos(http, photo)
                if reading.done():
                    raise RuntimeError(f"The zip did not last to the end of the measuring: {reading.result()}")
                reading.cancel()
    return [beside_it.figure("A photo while somebody's zip of 500 is read, ms", 2, ("alone", alone))]


async def measure_long_list() -> list[Figure]:
    async with running(OURS) as server, _client(await server.web_port()) as http:
        await _time_previews(http, 1)  # This starts the workers.
        short = await _time_previews(http, 200)
        long = await _time_previews(http, 20_000)
    return [long.figure("The preview of 20,000 cards, ms", 1.25, ("200 cards", short))]


async def _time_previews(http: aiohttp.ClientSession, count: int) -> Samples:
    times = Samples()
    cookie = _cookie()
    cards = "".join(f"Mug number {at} has always been mine\n" for at in range(count)).encode()
    for _ in range(_ROUNDS):
        began = perf_counter()
        page = (await _post(http, "decks/file?file=mugs.txt", cards, cookie))["go"]
        await (await http.get(page, headers=cookie)).read()
        times.add_time(began, perf_counter())
    return times


async def _time_photos(http: aiohttp.ClientSession, photo: bytes) -> Samples:
    times = Samples()
    for _ in range(_TRIES):
        phone = await Phone.arrive(http, "", "new:memoria", "Ana")
        began = perf_counter()
        await _post(http, "photos?tab=1", photo, phone.cookie)
        times.add_time(began, perf_counter())
        await phone.hang_up()
    return times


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
