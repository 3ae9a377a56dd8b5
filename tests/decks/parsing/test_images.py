import io

import pytest
from PIL import ExifTags, Image, ImageCms

from decks.parsing.images import image_and_thumbnail


def stored(path):
    return [Image.open(io.BytesIO(data)) for data in image_and_thumbnail(io.BytesIO(path.read_bytes()))]


def red_for_blue_profile() -> bytes:
    """sRGB with two of its primaries exchanged, so that there is no doubt whether it was applied."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "RGB"), ("a.png", "RGB"), ("a.png", "RGBA"), ("a.webp", "RGBA")])
def test_no_metadata_is_stored(tmp_path, name, mode):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"SECRET street"
    metadata = {
        "exif": exif.tobytes(),
        "xmp": b"SECRET xmp",
        "comment": b"SECRET comment",
        "icc_profile": red_for_blue_profile(),
    }
    Image.new(mode, (60, 40)).save(tmp_path / name, **metadata)
    assert b"SECRET street" in (tmp_path / name).read_bytes()
    assert b"SECRET" not in b"".join(image_and_thumbnail(io.BytesIO((tmp_path / name).read_bytes())))
    for image in stored(tmp_path / name):
        assert not image.getexif()
        assert [key for key in image.info if not key.startswith("jfif")] == []


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize(
    ("size", "stored_size"),
    [((4000, 3000), (1280, 960)), ((700, 1400), (640, 1280)), ((20, 10), (20, 10)), ((9000, 1), (1280, 1))],
)
def test_a_picture_is_shrunk_to_fit_and_never_cropped_or_enlarged(tmp_path, name, size, stored_size):
    Image.new("L", size).save(tmp_path / name)
    image, thumbnail = stored(tmp_path / name)
    assert image.size == stored_size
    assert (thumbnail.format, thumbnail.size) == ("PNG", (32, 32))


@pytest.mark.parametrize("name", ["a.heic", "a.avif"])
def test_a_file_that_names_only_the_container_finds_its_decoder(tmp_path, name):
    Image.new("RGB", (60, 40)).save(path := tmp_path / name)
    data = path.read_bytes()
    path.write_bytes(data[:8] + b"mif1" + data[12:])
    assert stored(path)[0].size == (60, 40)


def test_the_whole_picture_is_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (2000, 1000)).save(tmp_path / "a.jpg", exif=exif)
    assert stored(tmp_path / "a.jpg")[0].size == (640, 1280)


@pytest.mark.parametrize(
    ("name", "mode", "colour", "options", "kind"),
    [
        ("a.png", "RGBA", (9, 9, 9, 128), {}, "PNG"),
        ("a.png", "LA", (9, 128), {}, "PNG"),
        ("a.png", "L", 9, {"transparency": 9}, "PNG"),
        ("a.png", "RGB", (9, 9, 9), {"transparency": (9, 9, 9)}, "PNG"),
        ("a.png", "1", 0, {"transparency": 0}, "PNG"),
        ("a.gif", "P", 0, {"transparency": 0}, "PNG"),
        ("a.png", "RGBA", (9, 9, 9, 255), {}, "JPEG"),
        ("a.png", "1", 1, {}, "JPEG"),
        ("a.jpg", "CMYK", (9, 9, 9, 9), {}, "JPEG"),
    ],
)
def test_only_transparency_makes_a_png(tmp_path, name, mode, colour, options, kind):
    Image.new(mode, (40, 40), colour).save(tmp_path / name, **options)
    image, thumbnail = stored(tmp_path / name)
    assert image.format == kind
    assert image.mode == thumbnail.mode == ("RGBA" if kind == "PNG" else "RGB")


@pytest.mark.parametrize(("mode", "alpha"), [("RGB", ()), ("RGBA", (128,))])
@pytest.mark.parametrize(
    ("profile", "seen"), [(red_for_blue_profile(), (0, 0, 255)), (b"damaged", (255, 0, 0))], ids=["sound", "damaged"]
)
def test_a_colour_profile_is_applied_if_it_can_be(tmp_path, mode, alpha, profile, seen):
    Image.new(mode, (40, 40), (255, 0, 0, *alpha)).save(tmp_path / "a.png", icc_profile=profile)
    for image in stored(tmp_path / "a.png"):
        assert image.getpixel((5, 5)) == pytest.approx((*seen, *alpha), abs=3)
