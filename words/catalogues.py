"""Which languages there are, and choosing one. Each is a gettext catalogue in po/."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from words.language import ENGLISH, Language

FOLDER = Path(__file__).parent / "po"
LANGUAGE_TAG = r"[a-z]{2}(?:[-_][a-z0-9]{2,4})?"
_NAME_HEADER = re.compile(r'^"Language-Team: (.+)\\n"$', re.MULTILINE)


@cache
def names() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    found = {ENGLISH.code: "English"}
    for path in sorted(FOLDER.glob("*.po")):
        header = _NAME_HEADER.search(path.read_text(encoding="utf-8"))
        found[path.stem] = header[1] if header else path.stem
    return found


@cache
def language(code: str) -> Language:
    """A catalogue is read when it is first wanted, so a server with only English guests never loads Babel's data."""
    if code == ENGLISH.code or code not in names():
        return ENGLISH
    from words.translation import read

    return read(FOLDER / f"{code}.po")


def code_in(tag: str) -> str:
    """The language of a tag or a locale, such as fr-CA or fr_FR.UTF-8."""
    return re.split(r"[-_.@]", tag.strip().lower(), maxsplit=1)[0]


def first_known(tags: Iterable[str | None]) -> str | None:
    """The code of the first of these tags whose language there is a catalogue for."""
    for tag in tags:
        if tag and code_in(tag) in names():
            return code_in(tag)
    return None
