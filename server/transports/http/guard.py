"""The checks on every request. They keep out guests who are not nearby, and the pages of other sites."""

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
from server.transports.directions import Endpoints, ServerDirections
from server.transports.http.cookies import Cookies
from server.transports.http.languages import language_of
from words.language import ENGLISH, Language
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
_STATUSES = {  # By a refusal's code. Any other is 400.
    "not_admitted": 401,
    "no_key": 403,
    "no_uploads": 403,
    "not_at_table": 403,
    "not_nearby": 403,
    "too_slow": 408,
    "deck_exists": 409,
    "too_long": 413,
}
_LONGEST_HOST = 300
_LONGEST_HOST_SHOWN = 80
_UNKNOWN_HOST = msg(
    "This server does not answer to the name {host}. Use its address, or have its owner start it with"
    " --public-url http://{host}/"
)
_ANOTHER_ORIGIN = msg(
    "Only this server's own page may do that. A proxy must pass on the Host header, or the server needs --public-url."
)
_NO_SUCH_PAGE = msg("There is no such page. A table's address ends with its four-letter code.")
_WARN_EVERY = 600  # Seconds.
_MOST_WARNINGS = 20

log = logging.getLogger(__name__)


class Guard:
    def __init__(self, services: Services, endpoints: Endpoints) -> None:
        self._endpoints = endpoints
        options = services.options
        self._admission = services.admission
        self.cookies = Cookies(options)
        self._public = URL(options.public_url) if options.public_url else None
        # A proxy may take the public address's path off, or leave it on.
        self.roots = list(dict.fromkeys([self._public.path if self._public else "/", "/"]))
        self.is_behind_a_proxy = self._public is not None
        self._clock = services.hub.clock
        self._warned: dict[str, float] = {}
        self._usual_language = options.lang
        machine = socket.gethostname().lower()
        short_name = machine.partition(".")[0]
        self._own_names = {"localhost", machine, short_name, f"{short_name}.local"}
        if options.bind:
            self._own_names.add(options.bind.lower())
        if self._public and self._public.raw_host:
            self._own_names.add(self._public.raw_host.lower())
        self._full_name: asyncio.Future[str] | None = None

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site could point its own name at this machine, and its pages would then count as ours.
        if not await self._is_our_host(_host(request)):
            unknown = _UNKNOWN_HOST.filled(host=excerpt(request.host, _LONGEST_HOST_SHOWN))
            self.warn(request, ENGLISH.say(unknown))
            return self._refusal(request, 403, unknown)
        if not self._from_our_page(request):
            self.warn(request, ENGLISH.say(_ANOTHER_ORIGIN))
            return self._refusal(request, 403, _ANOTHER_ORIGIN)
        try:
            self._require_nearby(request)
            return await handler(request)
        except Refusal as refusal:
            response = self._refusal(request, _STATUSES.get(refusal.code, 400), refusal.message)
            response.headers["Misremember-Code"] = refusal.code
            return response
        except web.HTTPNotFound:
            return self._refusal(request, 404, _NO_SUCH_PAGE)

    def warn(self, request: web.Request, cause: str) -> None:
        """A page keeps trying, so each cause is logged once in a while."""
        now = self._clock.now()
        self._warned = {said: at for said, at in self._warned.items() if at + _WARN_EVERY > now}
        if cause not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned[cause] = now
            log.warning("A page at %s can't play. %s", self.address(request), cause)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older browsers do not count a socket as 'self'.
        hosts = {url.raw_authority for url in (_host(request), self._public) if url and _is_plain(url)}
        sockets = "".join(f" ws://{host} wss://{host}" for host in sorted(hosts))
        response.headers.setdefault("Content-Security-Policy", _POLICY.format(sockets=sockets))
        for name, value in _HEADERS.items():
            if name == "Server" or name not in response.headers:
                response.headers[name] = value

    def address(self, request: web.Request) -> str:
        """The guest's address. X-Forwarded-For is trusted only from a proxy on this machine."""
        peer = _peer(request)
        forwarded = _forwarded_for(request)
        if self._public and forwarded and addresses.is_loopback(peer):
            with suppress(ValueError):
                return str(ip_address(forwarded))
        return peer

    def directions(self, request: web.Request) -> ServerDirections:
        return self._endpoints.directions(request.get_extra_info("sockname", [None])[0])

    def give_cookies(self, request: web.Request, response: web.StreamResponse, admit: bool = False) -> None:
        host = _host(request)
        public = self._public
        by_public_name = bool(host and public and host.raw_authority == public.raw_authority)
        path = "/"
        secure = request.headers.get("X-Forwarded-Proto") == "https"
        if public and (by_public_name or _forwarded_for(request) or request.path.startswith(public.path)):
            path = public.path
            if by_public_name and public.scheme == "https":
                secure = True
        self.cookies.give(request, response, path, secure, admit)

    def language(self, request: web.Request) -> Language:
        return language_of(request, self.cookies.language(request), self._usual_language)

    def _require_nearby(self, request: web.Request) -> None:
        """X-Forwarded-For is checked whoever sent it, because a false one can only keep its sender out."""
        for address in filter(None, (_peer(request), _forwarded_for(request))):
            if reason := self._admission.why_not_from(address):
                log.warning("Refused a page at %s: it is not nearby. See --allow-anyone.", excerpt(address))
                raise Refusal(*reason)

    def _refusal(self, request: web.Request, status: int, message: Message) -> web.Response:
        return web.Response(status=status, text=f"{self.language(request).say(message)}\n")

    async def _is_our_host(self, host: URL | None) -> bool:
        if host is None or host.raw_host is None:
            return False
        name = host.raw_host.rstrip(".")
        if _is_ip_address(name) or name in self._own_names:
            return True
        if self._full_name is None:  # getfqdn may wait for a name server, so it is called once, and only if needed.
            self._full_name = asyncio.ensure_future(asyncio.to_thread(socket.getfqdn))
        full_name = await asyncio.shield(self._full_name)
        return name == full_name.lower()

    def _from_our_page(self, request: web.Request) -> bool:
        """A browser sends Origin with each post and each socket. A request without it is from a program."""
        origin = request.headers.get("Origin")
        is_a_static_file = request.method == "GET" and request.rel_url.parent.name == "static"
        if origin is None or is_a_static_file:  # The script must load, so that it can say what is wrong.
            return True
        ours = [f"http://{request.host}", f"https://{request.host}"]
        if self._public:
            ours.append(str(self._public.origin()))
        return origin.lower() in map(str.lower, ours)


def _is_ip_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _peer(request: web.Request) -> str:
    return addresses.without_mapping(request.remote or "unknown")


def _forwarded_for(request: web.Request) -> str:
    """The last address is the one that the proxy added. The guest could have made up any before it."""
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
    """Whether its host and port have only characters that are safe to copy into a header."""
    return bool(url.raw_host) and all(char.isalnum() or char in ".-_:[]" for char in url.raw_authority)
