"""A language other than English: a gettext catalogue, with Babel's rules for its lists and numbers."""

from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from words.language import Language
from words.message import ListStyle


class Translation(Language):
    def __init__(self, locale: str, catalogue: NullTranslations) -> None:
        """A message that the catalogue lacks stays in English."""
        super().__init__()
        self._locale, self._catalogue = Locale.parse(locale), catalogue

    def _number(self, number: int) -> str:
        return format_decimal(number, locale=self._locale)

    def _list(self, items: list[str], style: ListStyle) -> str:
        return format_list(items, style, self._locale)
