"""The path that takes a guest's photos for the night."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from decks.limits import MAX_PHOTO_BYTES, MEGABYTE
from decks.model import DeckError
from games.protocol.requests import Refusal
from server.frontends.tabs import Tabs
from server.hub.seat_connection import NOT_SEATED
from server.session.services import Services
from server.transports.http import bodies
from server.transports.http.guard import Guard
from words.message import msg

_TOO_LARGE = msg("That is too large: a photo may be {most} MB at most.", most=MAX_PHOTO_BYTES // MEGABYTE)


@asynccontextmanager
async def received_photo(request: web.Request, services: Services) -> AsyncIterator[Path]:
    try:
        with services.inbox.new_file() as file:
            await bodies.receive(request, services.hub.clock, MAX_PHOTO_BYTES, _TOO_LARGE, file.write)
            yield file.path
    except DeckError as error:
        raise Refusal("cannot_save", error.message) from None


class PhotoRoute:
    def __init__(self, services: Services, guard: Guard, tabs: Tabs) -> None:
        self._services = services
        self._guard = guard
        self._tabs = tabs

    async def add(self, request: web.Request) -> web.Response:
        """`left` counts this photo and those that are to follow it."""
        query = request.query
        sender = self._tabs.find(self._guard.cookies.key(request), query.get("tab", ""))
        if sender is None:
            raise Refusal(*NOT_SEATED)
        left = query.get("left", "")[:4]
        count = max(1, int(left)) if left.isdecimal() else 1
        with sender.session.photos.expecting(count, private=query.get("keep") == "no") as add:
            async with received_photo(request, self._services) as path:
                await add(path)
        return web.Response(status=204)
