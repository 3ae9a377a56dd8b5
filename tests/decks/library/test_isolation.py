import sys

import pytest
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from decks.library import isolation
from decks.library.isolation import Job
from decks.model import DeckError
from decks.pictures import PictureStore
from tests.decks.saving import jpeg, read, zipped


def stand_in(monkeypatch, tmp_path, misbehaviour: str) -> None:
    """Have the child misbehave on the deck called "bad", since no small file makes it."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, decks.library.loading as reading\n"
        "read_bytes = reading.read_bytes\n"
        "def misread(data, draft, *args, **options):\n"
        f"    if draft.name == 'bad': {misbehaviour}\n"
        "    return read_bytes(data, draft, *args, **options)\n"
        "reading.read_bytes = misread\n"
    )
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces both limits.")
@pytest.mark.parametrize("misbehaviour", ["os._exit(1)", "signal.pause()", "bytes(2**30)"])
def test_a_deck_that_crashes_hangs_or_swells_the_reader_fails_alone(monkeypatch, tmp_path, misbehaviour):
    stand_in(monkeypatch, tmp_path, misbehaviour)
    before, bad, after = isolation.read_all(
        [Job("before", data=b"Sit"), Job("bad", data=b"Sit", seconds=1), Job("after", data=b"Sit")]
    )
    assert (before.name, after.name) == ("before", "after")
    assert "too much time or memory" in str(bad)


def test_problems_come_back_as_a_deck_error():
    with pytest.raises(DeckError) as raised:
        isolation.read(Job("party", data=b"?\n!"))
    assert str(raised.value).endswith("The same goes for: Line 2.")


def test_messages_come_back_as_they_were_made():
    noted, refused = b"Sit\n" * 60, b"easy,phrase\nSit,Stay"
    deck, error = isolation.read_all([Job("party", data=noted), Job("party", data=refused)])
    assert deck.notes == read(noted).notes
    with pytest.raises(DeckError) as raised:
        read(refused)
    assert error.problems == raised.value.problems


def test_the_child_stores_the_pictures(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "Jo.png")
    store = PictureStore(tmp_path / ".pictures")
    [name] = isolation.read(Job.for_path("family", tmp_path, pictures=store)).assets
    assert store.thumbnail(name).startswith("data:image/png;base64,")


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
def test_a_phones_photo_is_read_within_the_limit_on_many_cores(monkeypatch, tmp_path, size, name, options):
    (tmp_path / "sitecustomize.py").write_text("import os\nos.sched_getaffinity = lambda process: range(256)\n")
    monkeypatch.syspath_prepend(tmp_path)
    save_sideways(path := tmp_path / name, size, options)
    assert b"Secret Street" in path.read_bytes()
    store = PictureStore(tmp_path / ".pictures")
    job = Job("trip", data=zipped({name: path.read_bytes()}), pictures_folder=bytes(store.folder))
    [asset] = isolation.read(job).assets
    image = Image.open(stored := store.folder / asset)
    assert image.size == (960, 1280)
    assert image.getpixel((480, 100)) == pytest.approx((255, 0, 0), abs=20)
    assert image.getpixel((480, 1180)) == pytest.approx((0, 0, 255), abs=20)
    assert b"Secret" not in stored.read_bytes()
    assert not image.getexif()


def test_a_heic_leaves_the_readers_memory_to_the_next_photo(tmp_path):
    save_sideways(tmp_path / "Al.heic", (1024, 1024), {"tile_size": 512, "enc_params": {"preset": "ultrafast"}})
    save_sideways(tmp_path / "Jo.avif", (9248, 6936), {"speed": 10, "subsampling": "4:4:4"})
    assert len(isolation.read(Job.for_path("trip", tmp_path)).pictures) == 2


def test_the_reader_ignores_modules_in_the_working_folder(monkeypatch, tmp_path):
    (tmp_path / "csv.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert isolation.read(Job("party", data=b"Sit")).size == 1


def test_progress_comes_before_each_photo_and_with_its_decks_name(tmp_path):
    told = []
    album = zipped({"a.jpg": jpeg("red"), "b.mov": b"", "c.jpg": jpeg("blue")})
    isolation.read_all([Job("list", data=b"Sit"), Job("trip", data=album)], lambda *each: told.append(each))
    assert told == [("trip", 1, 2), ("trip", 2, 2)]
