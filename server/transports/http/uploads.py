"""The paths that take a guest's photos and decks."""

from pathlib import Path

from aiohttp import web

from decks.library import report, uploads
from decks.library.uploads import Upload
from decks.limits import MAX_BYTES, MAX_PHOTO_BYTES, MAX_ZIP_BYTES, MEGABYTE
from decks.model import KINDS, DeckError
from games.protocol.requests import Refusal
from server.frontends.tabs import NO_COOKIE, Tabs
from server.hub.seat_connection import NOT_SEATED
from server.session.services import Services
from server.transports.http import bodies
from server.transports.http.guard import Guard
from words.message import Message, listing, msg

_DECK_TOO_LARGE = msg(
    "The file is too large: a list may be {list} MB at most, and a zip of photos {zip} MB. Split it.",
    list=MAX_BYTES // MEGABYTE,
    zip=MAX_ZIP_BYTES // MEGABYTE,
)
_PHOTO_TOO_LARGE = msg("That is too large: a photo may be {most} MB at most.", most=MAX_PHOTO_BYTES // MEGABYTE)


class Uploads:
    def __init__(self, services: Services, guard: Guard, tabs: Tabs) -> None:
        self._services = services
        self._guard = guard
        self._tabs = tabs
        self._decks = services.guest_decks
        self._clock = services.hub.clock
        self._progress: dict[str | None, Message] = {}  # The latest news of each browser's upload, by its key.

    async def add_photo(self, request: web.Request) -> web.Response:
        """`left` counts this photo and those that are to follow it."""
        query = request.query
        sender = self._tabs.find(self._guard.cookies.key(request), query.get("tab", ""))
        if sender is None:
            raise Refusal(*NOT_SEATED)
        left = query.get("left", "")[:4]
        count = max(1, int(left)) if left.isdecimal() else 1
        with sender.session.photos.expecting(count, private=query.get("keep") == "no") as add:
            bodies.check_size(request, MAX_PHOTO_BYTES, _PHOTO_TOO_LARGE)
            async with self._decks.upload_slots:
                try:
                    with uploads.temporary_file(self._services.options.incoming) as file:
                        await bodies.receive(request, self._clock, MAX_PHOTO_BYTES, _PHOTO_TOO_LARGE, file.write)
                        file.flush()
                        await add(Path(file.name))
                except OSError as error:
                    failed = msg("The pictures could not be saved: {cause}.", cause=str(error.strerror))
                    raise Refusal("cannot_save", failed) from None
        return web.Response(status=204)

    async def add_deck(self, request: web.Request) -> web.Response:
        """With `check` in the query, this only says whether the name can be used.

        A browser reads no answer until it has sent the whole file, so the page checks the name first.
        """
        key = self._guard.cookies.key(request)
        query = request.query
        self._decks.require_uploads()
        if key is None:
            raise Refusal(*NO_COOKIE)
        bodies.check_size(request, MAX_ZIP_BYTES, _DECK_TOO_LARGE)
        upload = Upload(query.get("name", ""), key, game=query.get("game") or None, column=query.get("column") or None)
        if upload.game not in (None, *KINDS):
            raise Refusal("bad_value", msg("A deck is for {games}.", games=listing(KINDS, "or")))
        old = await self._decks.check(upload, query.get("if_taken"))
        if "check" in query:
            return web.Response(status=204)

        def tell(news: Message) -> None:
            self._progress[key] = news

        def tell_progress(number: int, total: int) -> None:
            tell(report.progress(number, total))

        try:
            async with self._decks.incoming(tell) as file:
                self._progress.pop(key, None)  # Remove the news that it is waiting for its turn.
                try:
                    await bodies.receive(request, self._clock, MAX_ZIP_BYTES, _DECK_TOO_LARGE, file.write)
                except DeckError:
                    raise Refusal("too_long", _DECK_TOO_LARGE) from None
                deck = await self._decks.add_file(upload, query.get("if_taken"), file, tell_progress)
        finally:
            self._progress.pop(key, None)
        audience = report.audience(upload.will_be_shared(old))
        lines = [*report.summary(deck), audience, msg("The host can pick it in the lobby, under Deck.")]
        return web.Response(text="\n".join(map(self._guard.language(request).say, lines)))

    async def progress(self, request: web.Request) -> web.Response:
        news = self._progress.get(self._guard.cookies.key(request), "")
        return web.Response(text=self._guard.language(request).say(news))
