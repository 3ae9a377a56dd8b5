"""The stylesheet, the scripts and the icon. Each is named by its content, so no browser keeps an old one."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

_STATIC = Path(__file__).with_name("static")
# Joined in this order, which the cascade depends on, so that the stylesheet is one request.
_STYLES = (
    "base frame controls players lobby cards speech track reveal gallery votes ending sheets sizes triangle tv motion"
)


class File(NamedTuple):
    name: str
    content_type: str
    plain: bytes
    gzipped: bytes


@cache
def files() -> dict[str, File]:
    """By their plain names."""
    return {
        "page.css": _file("page.css", "text/css", [f"css/{name}.css" for name in _STYLES.split()]),
        "page.js": _file("page.js", "text/javascript", ["page.js"]),
        "album.js": _file("album.js", "text/javascript", ["album.js"]),
        "icon.svg": _file("icon.svg", "image/svg+xml", ["icon.svg"]),
    }


@cache
def version() -> str:
    """A page that was loaded with another reloads itself."""
    shell = Path(__file__).with_name("templates").joinpath("page/shell.html").read_bytes()
    return sha256(shell + "".join(sorted(file.name for file in files().values())).encode()).hexdigest()[:10]


def _file(name: str, content_type: str, sources: list[str]) -> File:
    data = b"".join((_STATIC / source).read_bytes() for source in sources)
    return File(name.replace(".", f".{sha256(data).hexdigest()[:10]}."), content_type, data, gzip.compress(data))
