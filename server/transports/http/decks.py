"""The paths of a browser's own decks: the list, the editor and the preview.

Each post is answered with JSON for `js/decks.js`: an address to `go` to, or `html` whose elements take the place of
those with their ids.
"""

import asyncio
from concurrent.futures import Executor
from functools import partial
from tempfile import TemporaryFile
from urllib.parse import quote, urlencode

from aiohttp import web

from decks.library import download, edits, report
from decks.library.catalog import GuestDeck
from decks.limits import MAX_BYTES, MAX_ZIP_BYTES, MEGABYTE
from games.protocol.requests import Refusal
from server.frontends.tabs import NO_COOKIE
from server.hub.guest_decks import deck_errors_as_refusals
from server.session.own_decks import OwnDecks
from server.session.services import Services
from server.transports.http import bodies
from server.transports.http.guard import Guard
from server.transports.http.photos import received_photo
from web.decks import DeckPages
from words.message import Message, msg

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:; connect-src 'self';"
    " form-action 'self'; frame-ancestors 'none'"
)
_TOO_LARGE = msg(
    "The file is too large: a list may be {list} MB at most, and a zip of photos {zip} MB. Split it.",
    list=MAX_BYTES // MEGABYTE,
    zip=MAX_ZIP_BYTES // MEGABYTE,
)
_PHOTO_SIDE = 360
_CHUNK = 256 * 1024


class DeckRoutes:
    def __init__(self, services: Services, guard: Guard, threads: Executor) -> None:
        self._services = services
        self._guard = guard
        self._threads = threads
        self._progress: dict[str | None, Message] = {}  # The latest news of each browser's zip, by its key.

    async def page(self, request: web.Request) -> web.Response:
        """With `after` in the query, it gives only the next cards."""
        decks = OwnDecks(self._services, self._guard.cookies.key(request))
        try:
            html = await self._page(request, decks)
        except Refusal as refusal:
            if "after" in request.query:
                raise
            own = await self._services.guest_decks.owned_by(self._guard.cookies.key(request))
            html = self._pages(request).list(own, refusal.message if request.query else None)
        response = web.Response(text=html, content_type="text/html", headers={"Content-Security-Policy": _POLICY})
        self._guard.give_cookies(request, response)  # Renew the cookies, so that they last as long as the decks.
        return response

    async def _page(self, request: web.Request, decks: OwnDecks) -> str:
        pages = self._pages(request)
        query = request.query
        after = _number(query["after"]) if "after" in query else None
        if "preview" in query:
            return pages.preview(decks.preview(query["preview"]), after)
        if "deck" not in query:
            return pages.list(await decks.all())
        if preview := await decks.preview_original(query["deck"]):
            raise web.HTTPSeeOther(_address(preview=preview.id))
        with deck_errors_as_refusals():
            return pages.editor(decks.one(query["deck"]), after, query.get("find", "")[:100])

    async def change(self, request: web.Request) -> web.Response:
        decks = self._decks(request)
        form = await bodies.form(request, self._services.hub.clock)
        action = request.match_info["action"]
        if "preview" in form:
            return web.json_response(await self._change_preview(request, decks, action, form))
        if "card" in form or action == "add":
            return web.json_response(await self._change_card(request, decks, action, form))
        deck_id = form.get("deck", "")
        match action:
            case "new":
                deck = await decks.create(form.get("name", ""), form.get("game", ""))
                return web.json_response({"go": _address(deck=deck.id)})
            case "remove":
                await decks.remove(deck_id)
                return web.json_response({"go": "decks"})
            case "rename":
                deck = await decks.rename(deck_id, form.get("text", ""))
            case "share":
                deck = await decks.share(deck_id, "shared" in form)
            case _:
                raise web.HTTPNotFound
        return web.json_response({"html": self._pages(request).changes(deck), "saved": deck.name})

    async def _change_card(
        self, request: web.Request, decks: OwnDecks, action: str, form: dict[str, str]
    ) -> dict[str, str]:
        pages = self._pages(request)
        deck_id = form.get("deck", "")
        number = _number(form.get("card", ""))
        text = form.get("text", "")
        match action:
            case "add":
                deck = await decks.change(
                    deck_id, partial(edits.add_card, text=text, category=form.get("category", ""))
                )
                return {"html": pages.changes(deck, deck.upload.last_number)}
            case "field":
                field = form.get("field", "")
                change = partial(
                    edits.change_card, number=number, field=field, before=form.get("before", ""), text=text
                )
                try:
                    deck = await decks.change(deck_id, change)
                except Refusal as refusal:
                    if not isinstance(refusal.__cause__, edits.ChangedMeanwhile):
                        raise
                    return {"problem": pages.say(refusal.message), "saved": refusal.__cause__.text}
                saved = edits.fields_of(deck.upload.cards[number])[field]
                return {"html": pages.changes(deck) + pages.buttons(deck, number), "saved": saved}
            case "level":
                above = _number(form.get("above", ""))
                deck = await decks.change(deck_id, partial(edits.change_level, number=number, above=above))
                changed = [number] if number in deck.upload.cards else [number, above]
                return {"html": pages.changes(deck, *changed)}
            case "delete":
                with deck_errors_as_refusals():
                    card = decks.one(deck_id).upload.cards.get(number)
                deck = await decks.delete_card(deck_id, number)
                return {"html": pages.changes(deck) + pages.deleted(deck, number, card)}
            case "undo":
                return {"html": pages.changes(await decks.put_back(deck_id, number), number)}
        raise web.HTTPNotFound

    async def _change_preview(
        self, request: web.Request, decks: OwnDecks, action: str, form: dict[str, str]
    ) -> dict[str, str]:
        preview_id = form["preview"]
        match action:
            case "choose":
                preview = await decks.choose(preview_id, form.get("choice", ""), form.get("answer", ""))
                return {"html": self._pages(request).preview_changes(preview)}
            case "confirm":
                deck = await decks.confirm(preview_id, form.get("name", ""), form.get("if_taken"))
                return {"go": _address(deck=deck.id)}
            case "discard":
                decks.discard(preview_id)
                return {"go": _address(deck=form["deck"]) if form.get("deck") else "decks"}
        raise web.HTTPNotFound

    async def add_file(self, request: web.Request) -> web.Response:
        """The body is the file. `file` is its name, and `deck` is the deck that it is for, if it is not a new one."""
        decks = self._decks(request)
        key = self._guard.cookies.key(request)
        self._services.guest_decks.require_uploads()

        def tell(number: int, total: int) -> None:
            self._progress[key] = report.progress(number, total)

        try:
            with deck_errors_as_refusals(), self._services.inbox.new_file() as file:
                await bodies.receive(request, self._services.hub.clock, MAX_ZIP_BYTES, _TOO_LARGE, file.write_deck)
                preview = await decks.preview_file(
                    file.path, request.query.get("file", ""), request.query.get("deck"), tell
                )
        finally:
            self._progress.pop(key, None)
        return web.json_response({"go": _address(preview=preview.id)})

    async def add_photo(self, request: web.Request) -> web.Response:
        decks = self._decks(request)
        self._services.guest_decks.require_uploads()
        deck_id = decks.one(request.query.get("deck", "")).id
        async with received_photo(request, self._services) as path:
            deck = await decks.add_photo(deck_id, path, request.query.get("file", "")[:200])
        return web.json_response({"html": self._pages(request).changes(deck, deck.upload.last_number)})

    async def progress(self, request: web.Request) -> web.Response:
        news = self._progress.get(self._guard.cookies.key(request), "")
        return web.Response(text=self._guard.language(request).say(news))

    async def photo(self, request: web.Request) -> web.Response:
        asset = request.match_info["asset"]
        if not self._decks(request).may_see(asset):
            raise web.HTTPNotFound
        shrink = partial(self._services.decks.pictures.image, asset, _PHOTO_SIDE)
        image = await asyncio.get_running_loop().run_in_executor(self._threads, shrink)
        if image is None:
            raise web.HTTPNotFound
        return web.Response(
            body=image.data, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
        )

    async def download(self, request: web.Request) -> web.StreamResponse:
        decks = self._decks(request)
        deck: GuestDeck = decks.one(request.query.get("deck", ""))
        with TemporaryFile(dir=self._services.options.data) as file:
            await decks.download(deck.id, file)
            name = quote(download.file_name(deck.upload.deck), safe="")
            response = web.StreamResponse(headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"})
            response.content_length = file.tell()
            await response.prepare(request)
            file.seek(0)
            while chunk := file.read(_CHUNK):
                await response.write(chunk)
        return response

    def _decks(self, request: web.Request) -> OwnDecks:
        key = self._guard.cookies.key(request)
        if key is None:
            raise Refusal(*NO_COOKIE)
        return OwnDecks(self._services, key)

    def _pages(self, request: web.Request) -> DeckPages:
        return DeckPages(self._guard.language(request), takes_uploads=not self._services.options.no_uploads)


def _address(**query: str) -> str:
    return f"decks?{urlencode(query)}"


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0
