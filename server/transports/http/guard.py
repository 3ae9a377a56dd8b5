"""Keeping out those who are not nearby, and other sites' pages: those may not name, frame, post to or call us."""

import asyncio
import logging
import socket
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from games.protocol.requests import Refusal
from server.session.services import Services
from server.transports import addresses
from server.transports.http.cookies import Cookies
from server.transports.http.languages import language_of
from words.language import Language
from words.message import Message, msg
from words.text import excerpt

_HEADERS = {
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Misremember",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets};"
    " form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
)
_STATUSES = {"too_long": 413, "too_slow": 408, "not_admitted": 401, "deck_exists": 409}
_STATUSES |= dict.fromkeys(("no_uploads", "not_at_table", "not_nearby", "no_key"), 403)
_LONGEST_HOST, _LONGEST_HOST_SHOWN = 300, 80
_UNKNOWN_HOST = msg(
    "This server does not answer to the name {host}. Use its address, or have its owner start it with"
    " --public-url http://{host}/"
)

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, services: Services) -> None:
        options, self._admission = services.options, services.admission
        self.cookies = Cookies(options)
        self._public = URL(options.public_url) if options.public_url else None
        self._usual_language = options.lang
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        given = (options.bind, self._public and self._public.raw_host)
        self._names = {"localhost", machine, short, f"{short}.local", *(name.lower() for name in given if name)}
        self._full_name: asyncio.Future[str] | None = None

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not await self._is_ours(_host(request)):  # Or a site could point a name of its own at this machine.
            return self._refusal(request, 403, _UNKNOWN_HOST.filled(host=excerpt(request.host, _LONGEST_HOST_SHOWN)))
        if not self._from_our_page(request):
            return self._refusal(
                request, 403, msg("Only this server's own page may do that. Behind a proxy, set --public-url.")
            )
        try:
            self._require_nearby(request)
            return await handler(request)
        except Refusal as refusal:
            response = self._refusal(request, _STATUSES.get(refusal.code, 400), refusal.message)
            response.headers["Misremember-Code"] = refusal.code
            return response

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older browsers do not count a socket as 'self'.
        hosts = {url.raw_authority for url in (_host(request), self._public) if url and _is_plain(url)}
        sockets = "".join(f" ws://{host} wss://{host}" for host in sorted(hosts))
        response.headers.setdefault("Content-Security-Policy", _POLICY.format(sockets=sockets))
        for name, value in _HEADERS.items():
            if name == "Server" or name not in response.headers:
                response.headers[name] = value

    def address(self, request: web.Request) -> str:
        """The guest's own. Only a proxy on this machine is believed about whom it speaks for."""
        peer, forwarded = _peer(request), _forwarded_for(request)
        if self._public and forwarded and addresses.is_loopback(peer):
            with suppress(ValueError):
                return str(ip_address(forwarded))
        return peer

    def give_cookies(self, request: web.Request, response: web.StreamResponse, admit: bool = False) -> None:
        host, public = _host(request), self._public
        by_public_name = bool(host and public and host.raw_authority == public.raw_authority)
        path, secure = "/", request.headers.get("X-Forwarded-Proto") == "https"
        if public and (by_public_name or _forwarded_for(request) or request.path.startswith(public.path)):
            path = public.path
            secure |= by_public_name and public.scheme == "https"
        self.cookies.give(request, response, path, secure, admit)

    def language(self, request: web.Request) -> Language:
        return language_of(request, self.cookies.language(request), self._usual_language)

    def _require_nearby(self, request: web.Request) -> None:
        """Any proxy is believed here, since what it says can only keep its guest out."""
        for address in filter(None, (_peer(request), _forwarded_for(request))):
            if reason := self._admission.why_not_from(address):
                log.warning("Refused a page at %s: it is not nearby. See --allow-anyone.", excerpt(address))
                raise Refusal(*reason)

    def _refusal(self, request: web.Request, status: int, message: Message) -> web.Response:
        return web.Response(status=status, text=f"{self.language(request).say(message)}\n")

    async def _is_ours(self, host: URL | None) -> bool:
        name = ((host and host.raw_host) or "").rstrip(".")
        with suppress(ValueError):
            return bool(ip_address(name))
        if name in self._names:
            return True
        # It may ask a name server, so it is found out once, and only if it is needed.
        self._full_name = self._full_name or asyncio.ensure_future(asyncio.to_thread(socket.getfqdn))
        return name == (await asyncio.shield(self._full_name)).lower()

    def _from_our_page(self, request: web.Request) -> bool:
        """A browser names the page behind each post and each socket. A program may name none."""
        origin = request.headers.get("Origin")
        ours = [f"http://{request.host}", f"https://{request.host}", str(self._public and self._public.origin())]
        return origin is None or origin.lower() in (each.lower() for each in ours if "://" in each)


def _peer(request: web.Request) -> str:
    return addresses.without_mapping(request.remote or "unknown")


def _forwarded_for(request: web.Request) -> str:
    """The last address is the one that the proxy added. Any before it are the guest's own say-so."""
    last = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")[-1]
    return addresses.without_mapping(last.strip())


def _host(request: web.Request) -> URL | None:
    if len(request.host) > _LONGEST_HOST:
        return None
    try:
        url = URL(f"//{request.host}")
        return url if _is_plain(url) and not url.raw_path.strip("/") else None
    except ValueError:
        return None


def _is_plain(url: URL) -> bool:
    return bool(url.raw_host) and all(char.isalnum() or char in ".-_:[]" for char in url.raw_authority)
