"""The templates. They escape whatever they are given, and say a message in their own language."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from types import CodeType

import jinja2
from jinja2.bccache import Bucket
from jinja2.runtime import Macro

from decks import art
from games.protocol.reactions import REACTIONS
from games.protocol.stage import CHARACTERS_A_SECOND, SHORTEST_PAGE
from words import catalogues, qr
from words.language import Language
from words.message import Listing, Message, listing, msg, plural

# A line break beside a tag is only indentation, and would be sent with every move.
_INDENTATION = re.compile(r"(?:(?<=>)|(?<=%})|(?<=#}))\n\s*|\n\s*(?=<|{%|{#)")


class _Loader(jinja2.PackageLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        source, path, up_to_date = super().get_source(environment, template)
        if template.startswith("page/"):
            source = re.sub(r"\n\s*", " ", _INDENTATION.sub("", source))
        return source, path, up_to_date


class _SharedBytecode(jinja2.BytecodeCache):
    """Each language has its own environment. They share compiled templates, since compiling blocks every table."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_SHARED_BYTECODE = _SharedBytecode()


@cache
def environment(language: Language) -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=_Loader("web"),
        bytecode_cache=_SHARED_BYTECODE,
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: language.say(value) if isinstance(value, Message | Listing) else value,
    )
    jinja.globals |= {
        "msg": msg,
        "plural": plural,
        "listing": listing,
        "drawing": art.drawing_name,
        "qr_code": _qr_code,
        "REACTIONS": REACTIONS,
        "CHARACTERS_A_SECOND": CHARACTERS_A_SECOND,
        "SHORTEST_PAGE": SHORTEST_PAGE,
    }
    jinja.filters["said"] = language.say
    jinja.globals |= {"language": language.code, "languages": catalogues.names()}
    return jinja


@cache
def macros(language: Language) -> dict[str, Macro]:
    """The page's macros, by name. The macro that draws a block has the name of the block's class."""
    templates = environment(language)
    names = templates.list_templates(filter_func=lambda name: name.startswith("page/") and name != "page/shell.html")
    found: dict[str, Macro] = {}
    for template_name in names:
        module = templates.get_template(template_name).module
        found |= {name: value for name, value in vars(module).items() if isinstance(value, Macro)}
    return found


def _qr_code(link: str) -> tuple[int, str]:
    """The QR code's width in modules, and an SVG path with a stroke for each run of dark modules."""
    rows = qr.modules(link)
    strokes = []
    for y, row in enumerate(rows):
        runs = (f"h{len(list(run))}" if dark else f"m{len(list(run))} 0" for dark, run in groupby(row))
        strokes.append(f"M0 {y}.5{''.join(runs)}")
    return len(rows), "".join(strokes)
