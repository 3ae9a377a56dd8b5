import asyncio
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from decks import limits
from decks.library import loading
from decks.library.loading import PhotoSink
from decks.library.workers import COUNT, Workers
from decks.model import DeckError
from decks.pictures import PictureStore
from tests.decks.saving import jpeg, read, read_album, zipped
from tests.support.process import server_process
from tests.support.ssh_json import PATIENCE, eventually
from tests.support.ssh_lines import run, ssh, started

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limits, or its /proc.")


@pytest.fixture
def workers(monkeypatch):
    """New ones, which start with this test's folder and modules."""
    workers = Workers(niceness=0)
    monkeypatch.setattr(loading, "FOR_ONE_FILE", workers)
    monkeypatch.setattr(loading, "FOR_MANY_FILES", workers)
    yield workers
    pool = workers.start()
    pool.stop()
    pool.join()


def test_workers_stay_up(workers):
    processes = {workers.run(os.getpid) for _ in range(3 * COUNT)}
    assert len(processes) <= COUNT and os.getpid() not in processes


@only_on_linux
@pytest.mark.parametrize(
    "misbehaviour", [(os._exit, 1), (signal.pause,), (bytes, 2**30)], ids=["crash", "hang", "swell"]
)
def test_a_file_that_crashes_hangs_or_swells_its_worker_fails_alone(workers, monkeypatch, tmp_path, misbehaviour):
    os.mkfifo(slow := tmp_path / "slow")
    with ThreadPoolExecutor() as threads:
        beside = threads.submit(workers.run, Path.read_text, slow)
        with slow.open("w") as pipe, monkeypatch.context() as patch:
            if misbehaviour == (signal.pause,):
                patch.setattr(limits, "SECONDS_FOR_A_FILE", 0.1)
            with pytest.raises(DeckError, match="too much time or memory"):
                workers.run(*misbehaviour)
            pipe.write("Sit")
    assert beside.result() == "Sit"
    assert loading.read_bytes(b"Stay", "after", "", {}).deck().size == 1


def test_a_readers_own_crash_does_not_quote_the_file(workers):
    with pytest.raises(DeckError, match="could not be read") as raised:
        workers.run(int, "a secret")
    assert "secret" not in str(raised.value)


def test_messages_come_back_as_they_were_made():
    noted = b"Sit\n" * 60
    assert loading.read_bytes(noted, "party", "", {}).deck().notes == read(noted).notes != ()
    with pytest.raises(DeckError, match="The same is true of: Line 2") as raised:
        read(b"?\n!")
    assert loading.read_bytes(b"?\n!", "party", "", {}).outcome.problems == raised.value.problems


def save_sideways(path, size, options) -> None:
    """Red on the left and blue on the right, to be turned a quarter clockwise, with a place in its metadata."""
    register_heif_opener()
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, image.width // 2, image.height))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "Secret Street"
    image.save(path, exif=exif.tobytes(), xmp=b"Secret Town", quality=10, **options)


@pytest.mark.parametrize("size", [(4032, 3024), (8064, 6048)], ids=["12 megapixels", "48 megapixels"])
@pytest.mark.parametrize(
    ("name", "options"),
    [("Jo.heic", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}), ("Jo.avif", {"speed": 10})],
    ids=["HEIC in tiles", "AVIF"],
)
def test_a_phones_photo_is_read_within_the_limit_on_many_cores(workers, monkeypatch, tmp_path, size, name, options):
    (tmp_path / "sitecustomize.py").write_text("import os\nos.sched_getaffinity = lambda process: range(256)\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    save_sideways(path := tmp_path / name, size, options)
    assert b"Secret Street" in path.read_bytes()
    store = PictureStore(tmp_path / ".pictures")
    with store.arrival() as arrival:
        asset = loading.store_photo(path, arrival)
    image = Image.open(stored := store.folder / asset)
    assert image.size == (960, 1280)
    assert image.getpixel((480, 100)) == pytest.approx((255, 0, 0), abs=20)
    assert image.getpixel((480, 1180)) == pytest.approx((0, 0, 255), abs=20)
    assert b"Secret" not in stored.read_bytes()
    assert not image.getexif()


def test_a_list_and_a_heic_leave_the_workers_memory_to_the_next_photo(workers, monkeypatch, tmp_path):
    monkeypatch.setattr("decks.library.workers.COUNT", 1)
    save_sideways(tmp_path / "Al.heic", (1024, 1024), {"tile_size": 512, "enc_params": {"preset": "ultrafast"}})
    save_sideways(tmp_path / "Jo.avif", (9248, 6936), {"speed": 10, "subsampling": "4:4:4"})
    assert loading.read_bytes("Un café noir".encode("cp1252"), "list", "", {}).deck().size == 1
    assert len(read_album(tmp_path).pictures) == 2


@pytest.mark.parametrize("module", ["csv", "pickle"])
def test_a_worker_ignores_modules_in_the_working_folder(workers, monkeypatch, tmp_path, module):
    (tmp_path / f"{module}.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert loading.read_bytes(b"Sit", "party", "", {}).deck().size == 1


def test_progress_is_told_for_each_photo(tmp_path):
    told = []
    (tmp_path / "trip.zip").write_bytes(zipped({"a.jpg": jpeg("red"), "b.mov": b"", "c.jpg": jpeg("blue")}))
    loading.read_path(tmp_path / "trip.zip", "trip", {}, PhotoSink(progress=lambda *each: told.append(each)))
    assert told == [(1, 2), (2, 2)]


def living_in(session):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session, *_ = path.read_text().rpartition(")")[2].split()
        except OSError:  # It has just ended.
            continue
        if int(its_session) == session and state != "Z":
            found.append(path.parent.name)
    return found


async def last_words(process):
    """What it and its workers print as errors, once they have all gone."""
    _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    await eventually(lambda: not living_in(process.pid))
    return errors.decode()


@only_on_linux
@pytest.mark.parametrize(("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
async def test_no_worker_outlives_a_kill_or_ctrl_c_and_nothing_ugly_is_printed(tmp_path, send, number):
    async with server_process(tmp_path) as server:
        assert (await ssh(server.port, "deck add trip --shared", input=zipped({"Jo.jpg": jpeg("red")})))[0] == 0
        assert len(living_in(server.pid)) > 2 * COUNT
        send(server.pid, number)
        errors = await last_words(server)
    assert "Traceback" not in errors and "Warning" not in errors, errors


HELD_UP = """
import sys
from pathlib import Path
from decks.library.workers import FOR_ONE_FILE

FOR_ONE_FILE.run(Path.read_text, Path(sys.argv[1]))
"""


@only_on_linux
async def test_a_worker_in_the_middle_of_a_file_does_not_outlive_a_kill(tmp_path):
    os.mkfifo(slow := tmp_path / "slow")
    async with started(sys.executable, "-c", HELD_UP, slow) as process:
        with await asyncio.to_thread(slow.open, "w"):
            process.kill()
            assert await last_words(process) == ""


INTERRUPTED_AS_THEY_START = """
import os, signal
from concurrent.futures import wait
from decks.library.workers import FOR_ONE_FILE

signal.signal(signal.SIGINT, lambda *_: None)
reading = FOR_ONE_FILE.start().schedule(int, ["7"])
while not reading.done():
    os.killpg(0, signal.SIGINT)
    wait([reading], 0.01)
print(reading.result())
"""


@only_on_linux
async def test_ctrl_c_is_not_for_a_worker_even_while_it_starts():
    assert await run(sys.executable, "-c", INTERRUPTED_AS_THEY_START) == (0, "7\n", "")
