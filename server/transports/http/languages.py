"""Which language a request is answered in."""

import re

from aiohttp import web

from words import catalogues
from words.language import Language

_WEIGHT = re.compile(r";\s*q=([01](?:\.\d*)?)")


def chosen(request: web.Request) -> str | None:
    """By following one of the page's links."""
    return catalogues.first_known([request.query.get("lang")])


def language_of(request: web.Request, remembered: str | None, usual: str) -> Language:
    wanted = {
        entry.partition(";")[0]: float(weight[1]) if (weight := _WEIGHT.search(entry)) else 1
        for entry in request.headers.get("Accept-Language", "").split(",")
    }
    accepted = sorted((tag for tag in wanted if wanted[tag] > 0), key=lambda tag: -wanted[tag])
    code = catalogues.first_known([chosen(request), remembered, *accepted])
    return catalogues.language(code or usual)
