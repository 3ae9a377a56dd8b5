"""The checks on requests that come through the tunnel of `--share`."""

from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from server.session.services import Services
from server.transports import addresses
from server.transports.directions import Endpoints, ServerDirections
from server.transports.http.guard import Guard


class TunnelGuard(Guard):
    """For the port that only the tunnel of `--share` uses. Its paths all start with a secret, which is the way in."""

    def __init__(self, services: Services, endpoints: Endpoints, secret: str) -> None:
        super().__init__(services, endpoints)
        self._public = None
        self.roots = [f"/{secret}/"]
        self.is_behind_a_proxy = True

    def address(self, request: web.Request) -> str:
        """Cloudflare sets this header. Nobody who comes this way may pass for the machine itself."""
        with suppress(ValueError):
            address = addresses.without_mapping(str(ip_address(request.headers.get("CF-Connecting-IP", ""))))
            if not addresses.is_loopback(address):
                return address
        return "the tunnel"

    def directions(self, request: web.Request) -> ServerDirections:
        return ServerDirections(None, 0, f"https://{request.host}{self.roots[0]}")

    def give_cookies(self, request: web.Request, response: web.StreamResponse, admit: bool = False) -> None:
        self.cookies.give(request, response, self.roots[0], secure=True, admit=admit)

    def _require_nearby(self, request: web.Request) -> None:
        """The secret admits a guest from anywhere."""

    async def _is_our_host(self, host: URL | None) -> bool:
        return host is not None
