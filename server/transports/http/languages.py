"""Which language a request is answered in."""

import re

from aiohttp import web

from words import catalogues
from words.language import Language

_WEIGHT = re.compile(r";\s*q=([01](?:\.\d*)?)")


def chosen(request: web.Request) -> str | None:
    """The language in the query, which the page's language links put there."""
    return catalogues.first_known([request.query.get("lang")])


def language_of(request: web.Request, remembered: str | None, usual: str) -> Language:
    code = catalogues.first_known([chosen(request), remembered, *_accepted(request)])
    return catalogues.language(code or usual)


def _accepted(request: web.Request) -> list[str]:
    """The tags in Accept-Language, the most wanted first."""
    weights = {}
    for entry in request.headers.get("Accept-Language", "").split(","):
        tag = entry.partition(";")[0]
        weight = _WEIGHT.search(entry)
        weights[tag] = float(weight[1]) if weight else 1
    accepted = [tag for tag in weights if weights[tag] > 0]
    return sorted(accepted, key=lambda tag: weights[tag], reverse=True)
