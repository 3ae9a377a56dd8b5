import base64
import io
import shutil
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from decks.library.workers import FOR_MANY_FILES
from decks.limits import MAX_PHOTOS
from decks.model import DeckError
from decks.parsing import photo_files
from decks.pictures import PictureStore
from tests.decks.saving import english, jpeg, read_album, zipped


@pytest.fixture
def read(tmp_path_factory):
    def read_zip(data):
        path = tmp_path_factory.mktemp("zip") / "trip.zip"
        path.write_bytes(data)
        return read_album(path)

    return read_zip


def only_photo(folder) -> Image.Image:
    store = PictureStore(folder / ".pictures")
    [card] = read_album(folder, pictures=store).pictures
    uri = store.thumbnail(card.white.asset)
    return Image.open(io.BytesIO(base64.b64decode(uri.removeprefix("data:image/png;base64,"))))


def test_each_image_is_a_card_labelled_by_its_files_name(tmp_path):
    for name in ("Aunt_Jo.JPG", "beach.png", "cat.webp", "dog.gif", "elk.avif", ".hidden.png"):
        Image.new("RGB", (50, 40), "red").save(tmp_path / name)
    (tmp_path / "clip.mov").touch()
    deck = read_album(tmp_path)
    assert deck.game == "memoria"
    assert [card.blue.label for card in deck.pictures] == ["Aunt Jo", "beach", "cat", "dog", "elk"]
    assert english(deck.notes) == ("'clip.mov' is left out: it is not a PNG, JPEG, WebP, GIF, HEIC or AVIF image.",)


@pytest.mark.parametrize("name", ["photo.jpg", "photo.png", "photo.webp"])
def test_a_photo_is_turned_as_the_camera_meant_and_loses_its_metadata(tmp_path, name):
    sideways = Image.new("RGB", (1200, 600), "black")
    sideways.paste("white", (0, 0, 600, 600))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways.save(tmp_path / name, exif=exif)
    photo = only_photo(tmp_path).convert("L")
    assert photo.getpixel((28, 3)) > 200
    assert photo.getpixel((3, 28)) < 50
    assert not photo.info


def test_a_wide_photo_is_cropped_to_its_middle(tmp_path):
    wide = Image.new("RGB", (300, 100), "red")
    wide.paste("blue", (80, 0, 220, 100))
    wide.save(tmp_path / "wide.png")
    assert only_photo(tmp_path).getcolors() == [(32 * 32, (0, 0, 255))]


@pytest.mark.parametrize(("mode", "level"), [("L", 128), ("I;16", 128 * 256), ("LA", (128, 255))])
def test_grey_stays_grey_at_any_depth(tmp_path, mode, level):
    Image.new(mode, (40, 40), level).save(tmp_path / "grey.png")
    assert only_photo(tmp_path).convert("RGB").getpixel((5, 5)) == (128, 128, 128)


def test_a_photo_is_stored_once_and_is_a_repeat_only_under_the_same_label(tmp_path):
    for name, colour in {"Aunt Jo.png": "red", "Aunt_Jo.png": "red", "Aunt Jo.gif": "blue", "Jo.png": "red"}.items():
        Image.new("RGB", (50, 40), colour).save(tmp_path / name)
    store = PictureStore(tmp_path / ".pictures")
    deck = read_album(tmp_path, pictures=store)
    assert [card.white.label for card in deck.pictures] == ["Aunt Jo", "Aunt Jo", "Jo"]
    assert english(deck.notes) == ("'Aunt_Jo.png': 'Aunt Jo' is a repeat ('Aunt Jo.png'), and is kept once.",)
    assert len(deck.assets) == 2
    assert {path.stem for path in store.folder.iterdir()} == deck.assets


def test_with_no_store_the_names_are_the_same_and_nothing_is_written(tmp_path):
    Image.new("RGB", (50, 40), "red").save(tmp_path / "Jo.png")
    deck = read_album(tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / "Jo.png"]
    assert read_album(tmp_path, pictures=PictureStore(tmp_path / ".pictures")) == deck


def png_claiming(side: int) -> bytes:
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    png = file.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_every_bad_image_is_named(tmp_path):
    (tmp_path / "absurd.png").write_bytes(png_claiming(100_000))
    (tmp_path / "big.png").write_bytes(png_claiming(9_000))
    (tmp_path / "fake.jpg").write_text("Not a photo")
    with pytest.raises(DeckError, match=r"absurd.*too many pixels.*big.png.*\n.*fake.*damaged"):
        read_album(tmp_path)


@pytest.mark.parametrize(("count", "cause"), [(0, "has no PNG"), (MAX_PHOTOS + 1, "Keep 500 at most")])
def test_a_folder_holds_some_photos_but_not_too_many(tmp_path, count, cause):
    for number in range(count):
        (tmp_path / f"{number}.png").touch()
    with pytest.raises(DeckError, match=cause):
        read_album(tmp_path)


def labels(deck) -> list[str]:
    return [card.white.label for card in deck.pictures]


def test_a_phones_folder_is_read_with_its_subfolders_and_past_its_bad_files(tmp_path):
    (tmp_path / "2023/May").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "server/transports/http/sideways.heic", tmp_path / "2023/May/Beach.HEIC")
    for name, content in {"2023/Tent.jpg": jpeg("red"), "Bad.jpg": b"no", "a.mov": b"", "b.aae": b""}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "2023/loop").symlink_to(tmp_path)
    deck = read_album(tmp_path)
    assert labels(deck) == ["Beach", "Tent"]
    not_images, damaged = english(deck.notes)
    assert not_images.endswith("The same is true of: 'a.mov', 'b.aae'.") and damaged.startswith("'Bad.jpg' is left out")


@pytest.mark.parametrize(
    "name",
    [
        *("IMG_2041", "IMG_E2041", "DSC00017", "_DSC0017", "DSCF1234", "P1010023", "GOPR0042", "DJI_0007"),
        *("PXL_20250704_101112345.MP", "IMG-20240101-WA0003", "20240101_120000", "IMG_2041 (1)", "IMG_2041-edited"),
        *("Screenshot 2024-01-01 at 10.11.12", "WhatsApp Image 2024-01-01 at 1.02.03 PM", "photo_2024-01-01_10-11-12"),
        *("3F2504E0-4F89-41D3-9A0C-0305E82C3301", "signal-2024-01-01-101112", "FB_IMG_1700000000000"),
        *("FullSizeRender", "image0", "0K5A1234", "mmexport1710272462000", "微信图片_20240312194102"),
        *("WhatsApp Bild 2024-03-12 um 19.41.02_a1b2c3d4", "Imagen de WhatsApp 2024-03-12 a las 19.41.02"),
    ],
)
def test_a_cameras_name_is_no_label(read, name):
    assert labels(read(zipped({f"{name}.jpg": jpeg("red")}))) == ["Photo 1"]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        *((name, name) for name in ("1984", "Route 66", "Sam 2024", "Picnic 2019", "Image of Jo", "Zoë", "Photo 12")),
        ("IMG_2041 Beach day", "Beach day"),
        ("2024-07-01 Amsterdam", "Amsterdam"),
        ("2024-07-01 At the zoo", "At the zoo"),
    ],
)
def test_a_name_that_somebody_gave_is_kept(read, name, label):
    assert labels(read(zipped({f"{name}.jpg": jpeg("red")}))) == [label]


def test_a_zip_may_hold_only_avifs(read):
    Image.new("RGB", (50, 40), "red").save(file := io.BytesIO(), "AVIF")
    assert labels(read(zipped({"Jo.AVIF": file.getvalue()}))) == ["Jo"]


def test_a_zips_paths_lead_nowhere(tmp_path):
    files = {"../../out.jpg": jpeg("red"), f"{tmp_path}/abs.jpg": jpeg("blue"), "a\\b.jpg": jpeg("tan"), "x.xml": b""}
    (tmp_path / "in/side").mkdir(parents=True)
    (tmp_path / "in/side/trip.zip").write_bytes(zipped(files))
    assert labels(read_album(tmp_path / "in/side/trip.zip")) == ["out", "abs", "b"]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["trip.zip"]


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_ZIP_BYTES", "MB"), ("MAX_PHOTOS", "Keep 1"), ("MAX_FILES", "files")]
)
def test_a_zips_limits_are_checked_before_anything_is_unpacked(monkeypatch, tmp_path, limit, cause):
    (tmp_path / "trip.zip").write_bytes(zipped({"a.jpg": jpeg("red"), "b.jpg": jpeg("blue")}))
    monkeypatch.setattr(photo_files, limit, 1)
    monkeypatch.setattr(zipfile.ZipFile, "open", pytest.fail)
    with pytest.raises(DeckError, match=cause):
        photo_files.in_zip(tmp_path / "trip.zip")


def test_an_album_is_decoded_only_once(tmp_path, monkeypatch):
    (tmp_path / "Jo.jpg").write_bytes(jpeg("red"))
    deck = read_album(tmp_path, PictureStore(tmp_path / ".pictures"))
    done = []
    run = FOR_MANY_FILES.run
    monkeypatch.setattr(FOR_MANY_FILES, "run", lambda work, file: done.append(work) or run(work, file))
    store = PictureStore(tmp_path / ".pictures")
    assert read_album(tmp_path, store) == deck
    assert done == [photo_files.digest]
    store.start_counting_uses()
    store.keep_only(())
    assert not list(store.folder.iterdir())


def test_the_thumbnails_that_a_nas_keeps_are_not_photos(read, tmp_path):
    files = {"Tent.jpg": jpeg("red"), "@eaDir/Tent.jpg/SYNOPHOTO_THUMB_M.jpg": jpeg("blue")}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert labels(read_album(tmp_path)) == labels(read(zipped(files))) == ["Tent"]
