"""From a photo's file to the two images that are stored: one fit for a TV, and a thumbnail."""

import io
import math
import warnings
from contextlib import suppress
from typing import IO

from PIL import AvifImagePlugin, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from decks.limits import LONGEST_PICTURE_SIDE, MAX_JPEG_PIXELS, MAX_PIXELS, PHOTO_FORMATS
from decks.model import DeckError
from words.message import msg

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")  # HEIF is last, since it claims some AVIFs and fails on them.
_THUMBNAIL_SIZE = (32, 32)
_THUMBNAIL_FROM = 128  # Pixels.
_JPEG_QUALITY = 85
_TOO_MANY_PIXELS = msg("the image is too large: it has too many pixels. Save a smaller copy.")

# Each decoding thread's memory would count against the reader's limit.
register_heif_opener(decode_threads=1, thumbnails=False)
AvifImagePlugin.DEFAULT_MAX_THREADS = 1


def image_and_thumbnail(source: IO[bytes]) -> tuple[bytes, bytes]:
    """The whole picture as JPEG, or as PNG if it has transparency, and its middle as a square PNG."""
    image = _load(source)
    image.info.clear()  # Pillow would save some of it again, and metadata may say where a photo was taken.
    whole, thumbnail = io.BytesIO(), io.BytesIO()
    if image.mode == "RGBA":
        image.save(whole, "PNG", compress_level=1)  # Higher levels take several times as long, and save little.
    else:
        image.save(whole, "JPEG", quality=_JPEG_QUALITY)
    small = image.reduce(max(1, min(image.size) // _THUMBNAIL_FROM))  # Far quicker than resampling it all.
    ImageOps.fit(small, _THUMBNAIL_SIZE, Image.Resampling.LANCZOS).save(thumbnail, "PNG", optimize=True)
    return whole.getvalue(), thumbnail.getvalue()


def _load(source: IO[bytes]) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_FORMATS) as image:
            if image.width * image.height > (MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS):
                raise DeckError(_TOO_MANY_PIXELS)
            return _in_srgb(ImageOps.exif_transpose(_shrunk(image)))
    except (Image.DecompressionBombError, MemoryError):
        raise DeckError(_TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):  # Pillow calls a malformed file a SyntaxError.
        problem = msg("the file is damaged, or is not really {formats}. Save it again, or remove it.")
        raise DeckError(problem.filled(formats=PHOTO_FORMATS)) from None


def _shrunk(image: Image.Image) -> Image.Image:
    """No larger than a stored picture. Grey stays grey and CMYK stays CMYK, to match any colour profile."""
    scale = LONGEST_PICTURE_SIDE / max(image.size)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))  # Decode less of a JPEG.
    if image.mode.startswith("I"):  # 16-bit grey, which would be clipped to white.
        image = image.point(lambda level: level / 256).convert("L")
    mode = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    if image.mode != mode:
        image = image.convert(mode)
    if (factor := max(image.size) // LONGEST_PICTURE_SIDE) > 1:
        image = image.reduce(factor)  # Far quicker than resampling it all.
    image.thumbnail((LONGEST_PICTURE_SIDE, LONGEST_PICTURE_SIDE), Image.Resampling.LANCZOS)
    return image


def _in_srgb(image: Image.Image) -> Image.Image:
    """RGB, or RGBA if any of it is transparent. Screenshots often have an alpha channel that they don't use."""
    colours = image.convert(image.mode.removesuffix("A"))
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # Slightly wrong colours are better than no photo.
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if image.mode.endswith("A") and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        colours.putalpha(alpha)
    return colours
