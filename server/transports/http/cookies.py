"""Recognising a browser. One cookie identifies it, as a key does over SSH. Another says that it gave the password.

A browser sends its cookies to every port of a machine, so each server gives its cookies different names.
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

# Release 1 gave the browser's cookie this name. It is still read, so that such a browser keeps its seats and albums.
_OLD_BROWSER_COOKIE = "misremember"


class Cookies:
    def __init__(self, options: Options) -> None:
        self._password = options.password
        self._secret = _secret(options)
        self._browser_cookie = f"misremember_{self._signature('name')[:8]}"
        self._admitted_cookie = f"{self._browser_cookie}_admitted"
        self._language_cookie = f"{self._browser_cookie}_lang"

    def key(self, request: web.Request) -> str | None:
        """The browser's key, if it has one. It is a digest, so nothing that is stored can be made into the cookie."""
        if not self.admitted(request):
            raise Refusal("not_admitted", msg("This server needs its password. Load the page again."))
        browser_id = self._browser_id(request)
        if browser_id is None:
            return None
        return f"browser:{sha256(browser_id.encode()).hexdigest()[:32]}"

    def language(self, request: web.Request) -> str | None:
        return request.cookies.get(self._language_cookie)

    def admitted(self, request: web.Request) -> bool:
        if self._password is None:
            return True
        browser_id = self._browser_id(request)
        if browser_id is None:
            return False
        given = request.cookies.get(self._admitted_cookie, "").encode(errors="replace")
        return hmac.compare_digest(given, self._proof_of_password(browser_id).encode())

    def give(
        self, request: web.Request, response: web.StreamResponse, path: str, secure: bool, admit: bool = False
    ) -> None:
        browser_id = self._browser_id(request) or secrets.token_hex(16)
        cookies = {self._browser_cookie: browser_id}
        if admit:
            cookies[self._admitted_cookie] = self._proof_of_password(browser_id)
        language = languages.chosen(request)
        # The language in a TV's link is the host's choice and not this browser's, so it is not remembered.
        if language and "tv" not in request.match_info:
            cookies[self._language_cookie] = language
        for name, value in cookies.items():
            # With SameSite=Strict, a browser that follows a link from a chat would send no cookie, and get a new one.
            response.set_cookie(
                name, value, max_age=albums.KEPT_FOR, path=path, httponly=True, samesite="Lax", secure=secure or None
            )
        # The old cookie's path is "/", so other sites behind the same proxy would receive it too.
        if path != "/" and _OLD_BROWSER_COOKIE in request.cookies:
            response.del_cookie(_OLD_BROWSER_COOKIE)

    def _browser_id(self, request: web.Request) -> str | None:
        value = request.cookies.get(self._browser_cookie) or request.cookies.get(_OLD_BROWSER_COOKIE, "")
        return value if re.fullmatch("[0-9a-f]{32}", value) else None

    def _proof_of_password(self, browser_id: str) -> str:
        """It depends on the password, so after a change of password every browser must log in again."""
        return self._signature(f"{browser_id} {self._password}")

    def _signature(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(errors="replace"), "sha256").hexdigest()


def _secret(options: Options) -> bytes:
    path = options.data / "cookie_key"
    try:
        if not path.exists() or not path.stat().st_size:
            write_whole(path, secrets.token_bytes(32))
        return path.read_bytes()
    except OSError as error:
        raise CannotStart(f"Can't use {path}: {error.strerror}. Remove it to get a new one.") from None
