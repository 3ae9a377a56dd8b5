"""Turning messages into one language's words."""

import logging
from functools import lru_cache
from gettext import NullTranslations

from words.message import CONTEXT, Listing, ListStyle, Message, Value, msg

_NOBODY = msg("nobody")


class Language:
    """English, as the messages are written. It needs none of Babel's locale data, which takes 5 MB."""

    code = "en"

    def __init__(self) -> None:
        self._catalogue = NullTranslations()
        # Everyone at a table is told much the same things, frame after frame.
        self._cached = lru_cache(maxsize=1024)(self._words)

    def say(self, value: Value) -> str:
        return value if isinstance(value, str) else self._cached(value)

    def _words(self, value: Message | Listing | int) -> str:
        if isinstance(value, int):
            return self._number(value)
        if isinstance(value, Listing):
            return self._list([self.say(item) for item in value.items or [_NOBODY]], value.style)
        if not value:  # gettext answers the empty template with the catalogue's header.
            return ""
        count = value.values.get("count")
        if value.plural is not None and isinstance(count, int):
            template = self._catalogue.ngettext(value.template, value.plural, count)
        else:
            template = self._catalogue.gettext(value.template).rpartition(CONTEXT)[2]
        # Values go in after the template is parsed, so braces in a player's text stay as they are.
        try:
            return template.format_map({name: self.say(each) for name, each in value.values.items()})
        except (LookupError, ValueError):  # A mistake in one template must not crash a guest's screen.
            logging.getLogger(__name__).exception("The message %r does not fit its values", value.template)
            return template

    def _number(self, number: int) -> str:
        return f"{number:,}"

    def _list(self, items: list[str], style: ListStyle) -> str:
        *others, last = items
        if not others:
            return last
        before_last = {"standard": " and ", "or": " or ", "commas": ", "}[style]
        return ", ".join(others) + before_last + last


ENGLISH = Language()
