"""The paths of a browser's own albums."""

import asyncio
from concurrent.futures import Executor

from aiohttp import web

from server.session import own_albums
from server.session.services import Services
from server.transports.http import bodies
from server.transports.http.guard import Guard
from web import album

# The styles and pictures of these pages are inside their HTML.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; form-action 'self';"
    " frame-ancestors 'none'"
)


class AlbumRoutes:
    def __init__(self, services: Services, guard: Guard, threads: Executor) -> None:
        self._hub = services.hub
        self._guard = guard
        self._threads = threads

    async def album(self, request: web.Request) -> web.Response:
        """With `file` in the query, this is the version to download, which has no buttons."""
        key = self._guard.cookies.key(request)
        has_buttons = "file" not in request.query
        view = await own_albums.by_key(self._hub, key or "", request.match_info["code"])
        language = self._guard.language(request)
        pictures = self._hub.store.pictures
        loop = asyncio.get_running_loop()
        html = await loop.run_in_executor(self._threads, album.page, view, language, pictures, has_buttons)
        return self._page(request, html)

    async def albums(self, request: web.Request) -> web.Response:
        listed = await own_albums.listed(self._hub, own_albums.of_key(self._guard.cookies.key(request)))
        return self._page(request, album.list_page(listed, self._guard.language(request)))

    async def take_story_out(self, request: web.Request) -> web.Response:
        key = self._guard.cookies.key(request)
        form = await bodies.form(request, self._hub.clock)
        await own_albums.take_story_out(self._hub, own_albums.of_key(key), form.get("code", ""), form.get("story", ""))
        raise web.HTTPSeeOther("albums")

    def _page(self, request: web.Request, html: str) -> web.Response:
        response = web.Response(text=html, content_type="text/html", headers={"Content-Security-Policy": _POLICY})
        self._guard.give_cookies(request, response)  # Renew the cookies, so that they last as long as the album.
        return response
