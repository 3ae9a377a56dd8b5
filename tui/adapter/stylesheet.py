"""Parsing each theme's styles once for the whole process. It would otherwise be most of the cost of starting an app."""

from typing import Any, ClassVar

from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet


class SharedStylesheet(Stylesheet):
    _parsed: ClassVar[dict[object, list[RuleSet]]] = {}

    def _parse_rules(self, *source: Any, **how: Any) -> list[RuleSet]:
        key = self._variables["background"], source, tuple(how.items())
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source, **how)
        return self._parsed[key]

    def reparse(self) -> None:
        """Textual's version parses with a new, plain `Stylesheet`, which would not use the shared rules."""
        self.parse()
