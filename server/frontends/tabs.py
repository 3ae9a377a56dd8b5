"""All the open tabs: finding the one that a socket is for, or starting it."""

import logging
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from games.protocol.frames import Frame
from games.protocol.requests import Reason
from games.table import owners
from server.frontends.tab import Socket, Tab, say_goodbye
from server.hub.hub import Guest
from server.hub.seat_connection import TAKEN_OVER
from server.session.directions import Directions
from server.session.guest_session import GuestSession
from server.session.intent import Intent
from server.session.services import Services
from web.page import View
from words.language import Language
from words.message import msg

NO_COOKIE = Reason("no_cookie", msg("This page remembers your seat with a cookie. Allow cookies, and load it again."))

_ShortText = Annotated[str, Meta(max_length=64)]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Browser:
    """What a transport knows of whoever has connected."""

    address: str
    key: str | None
    directions: Directions
    language: Language


class Hello(Struct, frozen=True):
    """What a tab says of itself as it connects. None of it proves anything: only its browser's key does."""

    tab: _ShortText
    table: _ShortText = ""
    seat: _ShortText | None = None  # The name that it last played under there.
    watching: _ShortText | None = None  # The name that it last watched under there.
    transfer: _ShortText | None = None
    tv: bool = False
    new_player: bool = False
    again: bool = False  # It is reconnecting by itself, and has not just been loaded.

    def intent(self) -> Intent:
        if self.tv:
            return Intent("tv", self.table)
        if self.transfer:
            return Intent("rejoin", self.transfer)
        name = self.seat or self.watching
        reconnects_without_a_seat = self.again and not name
        new_player = self.new_player or reconnects_without_a_seat
        return Intent("link", self.table, seat=name, watching=bool(self.watching), new_player=new_player)


class Tabs:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[tuple[str | None, str, bool], Tab] = {}  # By browser, tab, and whether it is a TV.

    def of(self, key: str | None) -> list[Tab]:
        return [tab for (browser, _, _), tab in self._open.items() if browser == key and not tab.session.over]

    def find(self, key: str | None, tab_id: str, tv: bool = False) -> Tab | None:
        tab = self._open.get((key, tab_id, tv))
        return tab if tab and not tab.session.over else None

    async def serve(self, browser: Browser, hello: Hello, socket: Socket) -> None:
        tab = self.find(browser.key, hello.tab, hello.tv)
        if tab and not hello.again and _wants_another_table(hello, tab):
            tab.end()
            tab = None
        if tab is None and (reason := self._why_refused(browser, hello)):
            log.warning("Refused a page at %s: %s", browser.address, reason.code)
            frame = Frame(hello.table.upper() if hello.table.isalpha() else None, None, "home")
            await say_goodbye(socket, View(frame, tv=hello.tv, goodbye=reason), browser.language)
        else:
            tab = tab or self._start(browser, hello)
            tab.session.languages.use(browser.language.code)
            await tab.serve(socket)

    def _why_refused(self, browser: Browser, hello: Hello) -> Reason | None:
        if browser.key is None:
            return NO_COOKIE
        # Only a person's own reload takes a seat from elsewhere. Otherwise two tabs or devices would fight over it.
        if hello.again and hello.seat and self._seat_is_in_use_elsewhere(browser.key, hello.table, hello.seat):
            return TAKEN_OVER.reason
        return self._services.connection_limit.why_no_room(browser.address)

    def _seat_is_in_use_elsewhere(self, key: str, code: str, name: str) -> bool:
        in_tabs = (tab.session.frame() for tab in self.of(key) if tab.connected)
        if any(frame.table == code and name in (frame.you, *frame.sharing) for frame in in_tabs):
            return True
        seats = (seat for live, seat in self._services.hub.seats_with_key(key) if live.table.code == code)
        return any(seat.name == name and not owners.had_it_last(seat, key) for seat in seats)

    def _start(self, browser: Browser, hello: Hello) -> Tab:
        services = self._services
        tab_key = (browser.key, hello.tab, hello.tv)

        def forget() -> None:
            services.connection_limit.count(tab, browser.address, 0)
            if self._open.get(tab_key) is tab:
                del self._open[tab_key]

        guest = Guest(browser.address, browser.key, "web")
        session = GuestSession(services, guest, browser.directions)
        tab = self._open[tab_key] = Tab(session, hello.intent(), services.options, forget)
        services.connection_limit.count(tab, browser.address, 1)
        return tab


def _wants_another_table(hello: Hello, tab: Tab) -> bool:
    """Whether a tab that has just been loaded wants something other than the table that it was at."""
    if hello.transfer:  # The same link comes again if the first socket closed before the page got a reply.
        return tab.intent != hello.intent()
    if hello.tv and not hello.table:  # It has not had its new table's code yet, unless it has been loaded anew.
        return tab.session.frame().table is None or hello.new_player
    return hello.new_player or tab.session.frame().table != hello.table.upper()
