"""Turning messages into one language's words."""

from functools import lru_cache
from gettext import NullTranslations

from babel.lists import format_list
from babel.numbers import format_decimal

from words.message import Listing, Message, Value, msg

_NOBODY = msg("nobody")


class Language:
    def __init__(self, locale: str, catalogue: NullTranslations) -> None:
        """`locale` says how lists and numbers are written. A message that the catalogue lacks stays in English."""
        self._locale, self._catalogue = locale, catalogue
        # Everyone at a table is told much the same things, frame after frame.
        self._cached = lru_cache(maxsize=1024)(self._words)

    def say(self, value: Value) -> str:
        return value if isinstance(value, str) else self._cached(value)

    def _words(self, value: Message | Listing | int) -> str:
        if isinstance(value, int):
            return format_decimal(value, locale=self._locale)
        if isinstance(value, Listing):
            return format_list([self.say(item) for item in value.items or [_NOBODY]], value.style, self._locale)
        if not value:  # gettext answers the empty template with the catalogue's header.
            return ""
        count = value.values.get("count")
        if value.plural is not None and isinstance(count, int):
            template = self._catalogue.ngettext(value.template, value.plural, count)
        else:
            template = self._catalogue.gettext(value.template)
        # Values go in after the template is parsed, so braces in a player's text stay as they are.
        return template.format_map({name: self.say(each) for name, each in value.values.items()})


ENGLISH = Language("en_GB", NullTranslations())
