"""What each path answers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from decks import art
from games.protocol.requests import Refusal
from server.frontends.lines import LONGEST_LINE
from server.frontends.tabs import Browser, Hello, Tabs
from server.session.services import Services
from server.transports.http import bodies
from server.transports.http.albums import AlbumRoutes
from server.transports.http.decks import DeckRoutes
from server.transports.http.guard import Guard
from server.transports.http.photos import PhotoRoute
from web import files, page
from words.language import ENGLISH
from words.message import Message, msg
from words.text import excerpt

HEARTBEAT_SECONDS = 12  # aiohttp waits half as long again for the answer, which makes 18 seconds, as over SSH.
SMALL_PHOTO = 240
_CACHE_FOR_EVER = "max-age=31536000, immutable"
_NO_UPGRADE = msg(
    "Something between this page and the server is stopping WebSockets. A proxy must pass on the Upgrade and"
    " Connection headers."
)
_TABLE_CODE = "{code:[^/.]{1,40}}"


class _WebSocket:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket

    async def receive(self) -> bytes | None:
        message = await self._socket.receive()
        if message.type is WSMsgType.TEXT:
            return str(message.data).encode()
        return bytes(message.data) if message.type is WSMsgType.BINARY else None

    async def send(self, message: bytes) -> None:
        await self._socket.send_frame(message, WSMsgType.TEXT)


class Routes:
    def __init__(self, services: Services, guard: Guard) -> None:
        self._services = services
        self._guard = guard
        self._cookies = guard.cookies
        self._tabs = Tabs(services)
        # SSH logins need the event loop's own threads, so slow work on pictures must not fill those.
        self._threads = ThreadPoolExecutor(1, "pictures")
        self._photos = PhotoRoute(services, guard, self._tabs)
        self._albums = AlbumRoutes(services, guard, self._threads)
        self._decks = DeckRoutes(services, guard, self._threads)

    def under(self, root: str) -> list[web.RouteDef]:
        redirects = [] if root == "/" else [web.get(root.rstrip("/"), self._add_slash)]
        return [
            *redirects,
            web.get(root, self._shell),
            web.get(root + "socket", self._socket),
            web.post(root + "socket", self._why_no_socket),
            web.get(root + "too-old", self._too_old),
            web.post(root + "login", self._log_in),
            web.post(root + "photos", self._photos.add),
            web.get(root + "decks", self._behind_password(self._decks.page)),
            web.get(root + "decks/progress", self._decks.progress),
            web.get(root + "decks/download", self._decks.download),
            web.get(root + "decks/photos/{asset}", self._decks.photo),
            web.post(root + "decks/file", self._decks.add_file),
            web.post(root + "decks/photo", self._decks.add_photo),
            web.post(root + "decks/{action}", self._decks.change),
            web.get(root + "albums", self._behind_password(self._albums.albums)),
            web.post(root + "albums", self._albums.take_story_out),
            web.get(root + "static/{name}", self._file),
            web.get(root + r"emoji/{name:[0-9a-f-]{1,100}\.svg}", self._emoji),
            web.get(root + "pictures/{asset}", self._picture),
            web.get(root + "{tv:[tT][vV]}", self._shell),
            web.get(root + "{code:[A-Za-z]{4}}{punctuation:[.,;:!)]+}", self._drop_punctuation),
            web.get(root + _TABLE_CODE, self._shell),
            web.get(root + _TABLE_CODE + "/{tv:[tT][vV]}", self._shell),
            web.get(root + _TABLE_CODE + "/{album:album}", self._behind_password(self._albums.album)),
            web.get(root + _TABLE_CODE + "/", self._drop_slash),
            web.get(root + _TABLE_CODE + "/{tv:[tT][vV]}/", self._drop_slash),
        ]

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _shell(self, request: web.Request) -> web.Response:
        html = page.shell(
            self._guard.language(request),
            tv="tv" in request.match_info,
            asks_password=not self._cookies.admitted(request),
            base="../" if len(request.match_info) > 1 else "./",  # There is a part after the table's code.
        )
        response = web.Response(text=html, content_type="text/html")
        response.enable_compression()
        self._guard.give_cookies(request, response)
        return response

    def _behind_password(self, handler: Handler) -> Handler:
        """A browser that has not given the password gets the page that asks for it."""

        async def answer(request: web.Request) -> web.StreamResponse:
            if self._cookies.admitted(request):
                return await handler(request)
            return await self._shell(request)

        return answer

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(request.rel_url.raw_name + "/")

    async def _drop_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound("../" + request.rel_url.raw_parts[-2])

    async def _drop_punctuation(self, request: web.Request) -> web.Response:
        """A link at the end of a sentence may take the full stop with it."""
        raise web.HTTPFound(request.match_info["code"])

    async def _why_no_socket(self, request: web.Request) -> web.Response:
        """The page asks this when its sockets fail. If the guard has not refused it, only sockets are being stopped."""
        self._cookies.key(request)
        return web.Response(text=self._guard.language(request).say(_NO_UPGRADE))

    async def _too_old(self, request: web.Request) -> web.Response:
        browser = excerpt(request.headers.get("User-Agent", ""), 160)
        self._guard.warn(request, f"The script did not start, so its browser may be too old: {browser}")
        return web.Response(status=204)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        key = self._cookies.key(request)
        try:
            hello = msgspec.convert(dict(request.query), Hello, strict=False)
        except msgspec.ValidationError as error:
            raise Refusal("bad_line", msg("That line has the wrong shape: {detail}", detail=str(error))) from None
        directions = self._guard.directions(request)
        browser = Browser(self._guard.address(request), key, directions, self._guard.language(request))
        # Compression would take 300 KB of memory for each socket.
        # aiohttp's size limit is above ours, so that a message that is too long gets our refusal, which explains it.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=4 * LONGEST_LINE
        )
        if not socket.can_prepare(request):
            self._guard.warn(request, ENGLISH.say(_NO_UPGRADE))
            raise Refusal("no_upgrade", _NO_UPGRADE)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await self._tabs.serve(browser, hello, _WebSocket(socket))
        return socket

    async def _log_in(self, request: web.Request) -> web.Response:
        form = await bodies.form(request, self._services.hub.clock)
        address = self._guard.address(request)
        notices: list[Message] = []  # Such as why the guest had to wait.
        if not await self._services.admission.admits_password(form.get("answer", ""), address, notices.append):
            raise Refusal("not_admitted", msg("That is not the password. {why}", why=notices[0] if notices else ""))
        response = web.Response(status=204)
        self._guard.give_cookies(request, response, admit=True)
        return response

    async def _file(self, request: web.Request) -> web.Response:
        file = next((file for file in files.files().values() if file.name == request.match_info["name"]), None)
        if file is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": _CACHE_FOR_EVER, "Vary": "Accept-Encoding"}
        body = file.plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            body = file.gzipped
        return web.Response(body=body, content_type=file.content_type, charset="utf-8", headers=headers)

    async def _emoji(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(art.drawings() / request.match_info["name"], headers={"Cache-Control": "max-age=86400"})

    async def _picture(self, request: web.Request) -> web.Response:
        asset = request.match_info["asset"]
        side = SMALL_PHOTO if "small" in request.query else None
        open_tabs = self._tabs.of(self._cookies.key(request))
        if not any(each.session.pictures.may_see(asset) for each in open_tabs):
            raise web.HTTPNotFound
        pictures = self._services.hub.store.pictures
        image = await asyncio.get_running_loop().run_in_executor(self._threads, pictures.image, asset, side)
        if image is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "private, max-age=3600"}
        return web.Response(body=image.data, content_type=f"image/{image.kind}", headers=headers)
