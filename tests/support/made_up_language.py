"""A language with no Latin letters, made from the source as a translator's catalogue would be."""

import io
import re
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.support import Translations

from words.translation import Translation

ROOT = Path(__file__).parents[2]
PACKAGES = ("server", "tui", "web", "games", "decks", "words")
_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ"
)


def made_up(text):
    """Its placeholders stay as they are."""
    return "".join(part if part.startswith("{") else part.translate(_LETTERS) for part in re.split(r"(\{\w*\})", text))


@cache
def templates():
    """Each is a string, or the singular and the plural."""
    keywords = {"msg": (1,), "plural": (1, 2)}
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    return {found[2] for package in PACKAGES for found in extract_from_dir(ROOT / package, methods, keywords=keywords)}


@cache
def language():
    """Its lists, numbers and three plural forms are Russian's."""
    catalogue = Catalog("ru")
    for template in templates():
        one, many = (template, None) if isinstance(template, str) else template
        catalogue.add(template, (made_up(one), made_up(many), made_up(many)) if many else made_up(one))
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return Translation("ru", Translations(io.BytesIO(compiled.getvalue())))
