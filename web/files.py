"""The stylesheet, the scripts and the icon. Each is named by its content, so no browser keeps an old one."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

_STATIC = Path(__file__).with_name("static")
# Joined in this order, which the cascade depends on, so that the stylesheet is one request.
_STYLES = (
    "base frame controls players lobby cards speech track reveal gallery votes ending audience sheets sizes triangle"
    " tv tv_stage slides motion"
)
# Each module comes after those that it imports.
_PAGE = (
    "dom post storage patch sound switches zoom pages sizes address trouble socket overlays drafts late_taps clocks"
    " photos remote awake draw controls main"
)
_DECKS = "dom post cards decks"
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)
# Indentation, and lines of comment.
_NOT_NEEDED = re.compile(r"^ *(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)?", re.MULTILINE)


class File(NamedTuple):
    name: str
    content_type: str
    plain: bytes
    gzipped: bytes


@cache
def files() -> dict[str, File]:
    """By their plain names."""
    styles = "".join(_read(f"css/{name}.css") for name in _STYLES.split())
    return {
        "page.css": _file("page.css", "text/css", _NOT_NEEDED.sub("", styles)),
        "page.js": _file("page.js", "text/javascript", _joined(_PAGE)),
        "decks.js": _file("decks.js", "text/javascript", _joined(_DECKS)),
        "too_old.js": _file("too_old.js", "text/javascript", _read("too_old.js")),
        "album.js": _file("album.js", "text/javascript", _read("album.js")),
        "icon.svg": _file("icon.svg", "image/svg+xml", _read("icon.svg")),
    }


@cache
def version() -> str:
    """A page that was loaded with another reloads itself."""
    shell = Path(__file__).with_name("templates").joinpath("page/shell.html").read_bytes()
    return sha256(shell + "".join(sorted(file.name for file in files().values())).encode()).hexdigest()[:10]


def _joined(names: str) -> str:
    """One request, since each costs a round trip on a slow link. So no two modules may define the same name."""
    modules = "".join(_read(f"js/{name}.js") for name in names.split())
    return _NOT_NEEDED.sub("", _IMPORT.sub("", modules))


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _file(name: str, content_type: str, text: str) -> File:
    data = text.encode()
    digest = sha256(data).hexdigest()[:10]
    return File(name.replace(".", f".{digest}."), content_type, data, gzip.compress(data))
