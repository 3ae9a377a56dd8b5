import base64
import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from decks.library.loading import read_path
from decks.limits import MAX_PHOTOS
from decks.model import DeckError
from decks.pictures import PictureStore
from tests.decks.saving import english


def only_photo(folder) -> Image.Image:
    store = PictureStore(folder / ".pictures")
    [card] = read_path("family", folder, pictures=store).pictures
    uri = store.thumbnail(card.white.asset)
    return Image.open(io.BytesIO(base64.b64decode(uri.removeprefix("data:image/png;base64,"))))


def test_each_image_is_a_card_labelled_by_its_files_name(tmp_path):
    for name in ("Aunt_Jo.JPG", "beach.png", "cat.webp", "dog.gif", ".hidden.png"):
        Image.new("RGB", (50, 40), "red").save(tmp_path / name)
    (tmp_path / "clip.mov").touch()
    deck = read_path("family", tmp_path)
    assert deck.game == "memoria"
    assert [card.blue.label for card in deck.pictures] == ["Aunt Jo", "beach", "cat", "dog"]
    assert english(deck.notes) == ("'clip.mov' is not a PNG, JPEG, WebP or GIF image, and is ignored.",)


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
    deck = read_path("family", tmp_path, pictures=store)
    assert [card.white.label for card in deck.pictures] == ["Aunt Jo", "Aunt Jo", "Jo"]
    assert english(deck.notes) == ("'Aunt_Jo.png': 'Aunt Jo' is a repeat ('Aunt Jo.png'), and is kept once.",)
    assert len(deck.assets) == 2
    assert {path.stem for path in store.folder.iterdir()} == deck.assets


def test_with_no_store_the_names_are_the_same_and_nothing_is_written(tmp_path):
    Image.new("RGB", (50, 40), "red").save(tmp_path / "Jo.png")
    deck = read_path("family", tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / "Jo.png"]
    assert read_path("family", tmp_path, pictures=PictureStore(tmp_path / ".pictures")) == deck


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
    with pytest.raises(DeckError, match=r"absurd.*too many pixels.*\n.*big.*too many pixels.*\n.*fake.*damaged"):
        read_path("family", tmp_path)


@pytest.mark.parametrize(("count", "cause"), [(0, "has no PNG"), (MAX_PHOTOS + 1, "Keep 200 at most")])
def test_a_folder_holds_some_photos_but_not_too_many(tmp_path, count, cause):
    for number in range(count):
        (tmp_path / f"{number}.png").touch()
    with pytest.raises(DeckError, match=cause):
        read_path("family", tmp_path)
