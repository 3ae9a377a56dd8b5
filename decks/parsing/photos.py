"""A folder of photos, each labelled by its file's name."""

import base64
import io
import warnings
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageOps

from decks.limits import LONGEST_LABEL, MAX_JPEG_PIXELS, MAX_PHOTO_BYTES, MAX_PHOTOS, MAX_PIXELS, MEGABYTE
from decks.model import MEMORIA, DeckError, Picture
from decks.parsing.draft import Draft, quoted, tidy
from decks.parsing.places import Place
from words.message import listing, msg, verbatim

SIDE = 32

_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"}
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_FORMAT_NAMES = listing(("PNG", "JPEG", "WebP", "GIF"), "or")
_WORKING_SIZE = (SIDE * 8, SIDE * 8)
_TOO_MANY_PIXELS = msg("the image is too large: it has too many pixels. Save a smaller copy.")


def read(paths: Iterable[Path], draft: Draft) -> None:
    draft.declare_game(MEMORIA)
    photos = []
    for path in paths:
        if path.suffix.lower() in _SUFFIXES and path.is_file():
            photos.append(path)
        else:
            draft.note(
                msg("{file} is not a {formats} image, and is ignored.", file=quoted(path.name), formats=_FORMAT_NAMES)
            )
    if not photos:
        raise DeckError(
            msg(
                "The folder has no {formats} images. Put some in it; export HEIC photos as JPEG.", formats=_FORMAT_NAMES
            )
        )
    if len(photos) > MAX_PHOTOS:
        raise DeckError(
            msg("The folder has {count} images. Keep {most} at most, or split it.", count=len(photos), most=MAX_PHOTOS)
        )
    for path in photos:
        place = Place(verbatim(quoted(path.name)))
        try:
            draft.add_photo(place, Picture(_label(path), image=_data_uri(_thumbnail(path))))
        except DeckError as error:
            draft.problem(place, error.message)


def _label(path: Path) -> str:
    return tidy(path.stem.replace("_", " "))[:LONGEST_LABEL].strip() or "photo"


def _thumbnail(path: Path) -> Image.Image:
    try:
        if path.stat().st_size > MAX_PHOTO_BYTES:
            raise DeckError(
                msg("the file is larger than {most} MB. Save a smaller copy.", most=MAX_PHOTO_BYTES // MEGABYTE)
            )
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > (MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS):
                raise DeckError(_TOO_MANY_PIXELS)
            upright = ImageOps.exif_transpose(_shrunk(image))
            return ImageOps.fit(upright, (SIDE, SIDE), Image.Resampling.LANCZOS)
    except (Image.DecompressionBombError, MemoryError):
        raise DeckError(_TOO_MANY_PIXELS) from None
    except PermissionError:
        raise DeckError(msg("permission to read it is denied. Make the file readable.")) from None
    except (OSError, SyntaxError, ValueError, EOFError):  # Pillow calls a malformed file a SyntaxError.
        raise DeckError(
            msg("the file is damaged, or is not really {formats}. Save it again, or remove it.", formats=_FORMAT_NAMES)
        ) from None


def _shrunk(image: Image.Image) -> Image.Image:
    """Small and in full colour. A JPEG is never decoded at its full size."""
    image.draft(None, _WORKING_SIZE)
    if image.mode.startswith("I"):  # 16-bit grey, which would be clipped to white.
        image = image.point(lambda level: level / 256).convert("L")
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image.reduce(max(1, min(image.size) // _WORKING_SIZE[0]))


def _data_uri(image: Image.Image) -> str:
    image.info.clear()  # A colour profile would outweigh the picture, and EXIF may say where it was taken.
    png = io.BytesIO()
    image.save(png, "PNG", optimize=True)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
