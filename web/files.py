"""The stylesheet, the script and the icon. Each is named by its content, so no browser keeps an old one."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class File(NamedTuple):
    name: str
    content_type: str
    plain: bytes
    gzipped: bytes


@cache
def files() -> dict[str, File]:
    """By their names in the source."""
    found = {}
    for path in Path(__file__).with_name("static").iterdir():
        if path.suffix in _TYPES:
            data = path.read_bytes()
            name = f"{path.stem}.{sha256(data).hexdigest()[:10]}{path.suffix}"
            found[path.name] = File(name, _TYPES[path.suffix], data, gzip.compress(data))
    return found


@cache
def version() -> str:
    """A page that was loaded with another reloads itself."""
    shell = Path(__file__).with_name("templates").joinpath("page/shell.html").read_bytes()
    return sha256(shell + "".join(sorted(file.name for file in files().values())).encode()).hexdigest()[:10]
