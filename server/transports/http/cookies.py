"""Recognising a browser. One cookie stands for it as a key does over SSH, and another says that it has the password.

A browser sends its cookies to every port of a machine, so each server's have names of their own.
"""

import hmac
import re
import secrets
from hashlib import sha256

from aiohttp import web

from decks.files import write_whole
from games.protocol.requests import Refusal
from server.config import CannotStart, Options
from server.hub import albums
from server.transports.http import languages
from words.message import msg

_FIRST_NAME = "misremember"  # A browser that has this cookie, from release 1, keeps its seats and albums by it.


class Cookies:
    def __init__(self, options: Options) -> None:
        self._password, self._secret = options.password, _secret(options)
        self._browser = f"misremember_{self._signed('name')[:8]}"
        self._admitted, self._language = f"{self._browser}_admitted", f"{self._browser}_lang"

    def key(self, request: web.Request) -> str | None:
        """The browser's key, if it has one. It is a digest, so nothing that is stored can be made into the cookie."""
        if not self.admitted(request):
            raise Refusal("not_admitted", msg("This server needs its password. Load the page again."))
        browser = self._browser_of(request)
        return browser and f"browser:{sha256(browser.encode()).hexdigest()[:32]}"

    def language(self, request: web.Request) -> str | None:
        return request.cookies.get(self._language)

    def admitted(self, request: web.Request) -> bool:
        if self._password is None:
            return True
        browser, given = self._browser_of(request), request.cookies.get(self._admitted, "").encode(errors="replace")
        return browser is not None and hmac.compare_digest(given, self._proof(browser).encode())

    def give(
        self, request: web.Request, response: web.StreamResponse, path: str, secure: bool, admit: bool = False
    ) -> None:
        browser = self._browser_of(request) or secrets.token_hex(16)
        cookies = {self._browser: browser, **({self._admitted: self._proof(browser)} if admit else {})}
        # A TV is sent to its host's language, which is no choice of this browser's.
        if (language := languages.chosen(request)) and "tv" not in request.match_info:
            cookies[self._language] = language
        for name, value in cookies.items():
            # With Strict, a link from a chat would arrive without the cookie, and so replace it.
            response.set_cookie(
                name, value, max_age=albums.KEPT_FOR, path=path, httponly=True, samesite="Lax", secure=secure or None
            )
        if path != "/" and _FIRST_NAME in request.cookies:  # It goes to the host's other paths too.
            response.del_cookie(_FIRST_NAME)

    def _browser_of(self, request: web.Request) -> str | None:
        value = request.cookies.get(self._browser) or request.cookies.get(_FIRST_NAME, "")
        return value if re.fullmatch("[0-9a-f]{32}", value) else None

    def _proof(self, browser: str) -> str:
        """A new password makes every old proof worthless."""
        return self._signed(f"{browser} {self._password}")

    def _signed(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(errors="replace"), "sha256").hexdigest()


def _secret(options: Options) -> bytes:
    path = options.data / "cookie_key"
    try:
        if not path.exists() or not path.stat().st_size:
            write_whole(path, secrets.token_bytes(32))
        return path.read_bytes()
    except OSError as error:
        raise CannotStart(f"Can't use {path}: {error.strerror}. Remove it to get a new one.") from None
