"""Where the photos on cards are kept. Each is stored once, under a name made from its bytes."""

import base64
import hashlib
import io
import re
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from decks.files import write_whole
from decks.model import DeckError
from words.message import msg

Progress = Callable[[int, int], object]  # It is called with the number of the photo being read, and the total.

_NAME = re.compile("[0-9a-f]{32}")
_THUMBNAIL_SUFFIX = ".thumbnail"
_THUMBNAILS_CACHED = 1024  # About 4 KB each.


class PictureStoreError(DeckError):
    """The fault is the disk's and not the deck's, so the same deck may be read later."""


class Encoded(NamedTuple):
    kind: str  # "png" or "jpeg".
    data: bytes

    @property
    def uri(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.data).decode()}"


def picture_name(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:32]


class PictureStore:
    """A folder with two files for each picture, NAME and NAME.thumbnail, and an empty NAME.HASH for each original."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A missing file raises, and so is never cached.
        self._cached_thumbnail = lru_cache(_THUMBNAILS_CACHED)(self._read_thumbnail)
        self._deleting = threading.Lock()
        self._arrivals: dict[int, set[str]] = {}  # The pictures of each job that is under way.
        self._arrived: set[str] = set()  # Those of the jobs that have ended since `start_counting_uses`.

    @contextmanager
    def arrival(self) -> Iterator["Arrival"]:
        """For adding pictures. They are not deleted as unused until this ends, when something must be using them."""
        names: set[str] = set()
        with self._deleting:
            self._arrivals[id(names)] = names
        try:
            yield Arrival(self, names)
        finally:
            with self._deleting:
                self._arrived |= self._arrivals.pop(id(names))

    def reserve(self, name: str, names: set[str]) -> bool:
        """Adds it to an arrival's names, and says whether it is stored already."""
        with self._deleting:
            names.add(name)
            return (self.folder / name).is_file()

    def add(self, image: bytes, thumbnail: bytes) -> str:
        """Store both or neither, and give the picture's name once they are on the disk."""
        name = picture_name(image)
        begun = []
        try:
            # The image goes last, so that even a crash never leaves one without its thumbnail.
            for path, data in ((self._thumbnail_path(name), thumbnail), (self.folder / name, image)):
                if not path.exists():
                    begun.append(path)
                    write_whole(path, data)
        except OSError as error:
            for path in reversed(begun):
                _delete(path)
            problem = msg("The pictures could not be saved: {cause}.", cause=str(error.strerror))
            raise PictureStoreError(problem) from error
        return name

    def files(self, name: str) -> tuple[bytes, bytes]:
        """Its image and its thumbnail. Raises OSError if there is no such picture."""
        return (self.folder / name).read_bytes(), self._thumbnail_path(name).read_bytes()

    def note_original(self, name: str, original: str) -> None:
        """Record the digest of the file that a picture was made from, so that it is not decoded at every start."""
        with suppress(OSError):
            (self.folder / f"{name}.{original}").touch(0o600)

    def names_by_original(self) -> dict[str, str]:
        return {path.suffix[1:]: path.stem for path in self.folder.glob("*.*")}

    def thumbnail(self, name: str) -> str | None:
        """A small square PNG as a data URI, or None if there is no such picture."""
        try:
            return self._cached_thumbnail(name) if _NAME.fullmatch(name) else None
        except OSError:
            return None

    def image(self, name: str, side: int | None = None) -> Encoded | None:
        """As it is stored, or a copy no larger than `side`. None if there is no such picture."""
        from PIL import Image  # It is slow to import, and most commands never need it.

        if not _NAME.fullmatch(name):
            return None
        jpeg = io.BytesIO()
        try:
            data = (self.folder / name).read_bytes()
            if side is None:
                return Encoded("png" if data.startswith(b"\x89PNG") else "jpeg", data)
            with Image.open(io.BytesIO(data)) as image:
                image.thumbnail((side, side))
                on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        except OSError:
            return None
        on_white.convert("RGB").save(jpeg, "JPEG", quality=80)
        return Encoded("jpeg", jpeg.getvalue())

    def shrunk(self, name: str, side: int) -> str | None:
        """A copy no larger than `side`, as a data URI."""
        image = self.image(name, side)
        return image.uri if image else None

    def start_counting_uses(self) -> None:
        """Call this before finding the names for `keep_only`. A picture that arrives in between then stays."""
        with self._deleting:
            self._arrived = set()

    def keep_only(self, names: Collection[str]) -> None:
        with self._deleting, suppress(OSError):
            kept = self._arrived.union(names, *self._arrivals.values())
            for path in self.folder.iterdir():
                is_thumbnail_or_note = path.suffix == _THUMBNAIL_SUFFIX or _NAME.fullmatch(path.suffix[1:])
                name = path.stem if is_thumbnail_or_note else path.name
                if _NAME.fullmatch(name) and name not in kept:
                    _delete(path)
        self._cached_thumbnail.cache_clear()

    def _thumbnail_path(self, name: str) -> Path:
        return self.folder / (name + _THUMBNAIL_SUFFIX)

    def _read_thumbnail(self, name: str) -> str:
        return Encoded("png", self._thumbnail_path(name).read_bytes()).uri


def _delete(path: Path) -> None:
    with suppress(OSError):  # A file that stays only takes up room.
        path.unlink()


class Arrival(NamedTuple):
    """One job's way into the store."""

    store: PictureStore
    names: set[str]

    def has(self, name: str) -> bool:
        return self.store.reserve(name, self.names)

    def add(self, image: bytes, thumbnail: bytes) -> str:
        self.has(picture_name(image))
        return self.store.add(image, thumbnail)
