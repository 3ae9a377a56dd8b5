"""A language other than English: a gettext catalogue, with Babel's rules for its lists and numbers."""

import re
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from words.language import Language
from words.message import ListStyle

_STARTS_WITH_I = re.compile("h?[ií](?![aeo])", re.IGNORECASE)


class Translation(Language):
    def __init__(self, locale: str, catalogue: NullTranslations) -> None:
        """A message that the catalogue lacks stays in English."""
        super().__init__()
        self._locale = Locale.parse(locale)
        self._catalogue = catalogue
        self.code = locale

    def _number(self, number: int) -> str:
        return format_decimal(number, locale=self._locale)

    def _list(self, items: list[str], style: ListStyle) -> str:
        if style == "commas":
            return ", ".join(items)
        joined = format_list(items, style, self._locale)
        # Spanish writes "Ana e Inés", which Unicode's list patterns leave to the program.
        if self.code == "es" and len(items) > 1 and style == "standard" and _STARTS_WITH_I.match(items[-1]):
            last = items[-1]
            return joined.removesuffix(f"y {last}") + f"e {last}"
        return joined


def read(path: Path) -> Translation:
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(path.read_bytes()), path.stem))
    return Translation(path.stem, GNUTranslations(BytesIO(compiled.getvalue())))
