"""One guest's session, from the home screen to a table and out again. This is all that a front end sees."""

import asyncio
import logging
from collections.abc import Callable

from msgspec.structs import replace

from games.engine import seating, staging
from games.protocol.frames import Chapter, Frame
from games.protocol.reactions import is_reaction
from games.protocol.requests import Answer, Command, Reason, Refusal, Request, check_lengths
from games.protocol.stage import Stage
from server.hub.hub import Guest
from server.hub.seat_connection import STOPPING, Goodbye, SeatConnection
from server.session import deck_work
from server.session.directions import Directions
from server.session.home_flow import HomeFlow
from server.session.home_screen import HomeScreen
from server.session.intent import Intent
from server.session.languages import GuestLanguage
from server.session.limits import RateLimit
from server.session.own_decks import OwnDecks
from server.session.photos import PhotoSender
from server.session.pictures import GuestPictures
from server.session.profile import GuestProfile
from server.session.rules import rule_pages
from server.session.services import Services
from server.session.visit import Visit
from server.session.ways_back import GuestWaysBack
from words.message import NOTHING, Message, in_lines, msg

_LEFT_FROM_HOME = Goodbye(Reason("left", msg("Goodbye.")))
_FAULT = Goodbye(Reason("fault", msg("Sorry, there was a fault in the server while you were joining.")), 1)

log = logging.getLogger(__name__)


class GuestSession:
    def __init__(self, services: Services, guest: Guest, directions: Directions) -> None:
        self._visit = Visit(services, guest, directions)
        self.clock = services.hub.clock
        self.profile = GuestProfile(services.hub, guest)
        self.languages = GuestLanguage(self._visit, self.profile)
        self.ways_back = GuestWaysBack(self._visit)
        self.pictures = GuestPictures(self._visit)
        self.decks = OwnDecks(services, guest.key)
        self.version = 0  # Counts changes.
        self.ended = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None
        self._rate_limit = RateLimit(self.clock)
        self._home_screen = HomeScreen(services.hub, self._changed)
        self._home_flow: asyncio.Task[None] | None = None
        self._has_frame = asyncio.Event()  # Clear while the home flow works out what to show next.
        self._photos: PhotoSender | None = None
        self._goodbye: Goodbye | None = None

    async def begin(self, intent: Intent, explain_wait: Callable[[Message], None]) -> None:
        """Returns once the guest is seated or has a question to answer. Whoever calls this must call `end`."""
        services = self._visit.services
        if services.closed:
            raise Refusal(*STOPPING.reason)
        services.on_close.add(self.end)
        self._home_screen.explain_wait_instead = explain_wait
        self._start_home_flow(intent)
        await self._has_frame.wait()
        self._home_screen.explain_wait_instead = None
        if self.goodbye:
            raise Refusal(*self.goodbye.reason)

    def end(self, goodbye: Goodbye | None = None) -> None:
        """The connection is closing. The guest still has their seat."""
        connection = self._visit.connection
        self._visit.services.on_close.discard(self.end)
        self._goodbye = self.goodbye or goodbye
        if self._goodbye is None and connection is None:
            self._goodbye = _LEFT_FROM_HOME
        if self._home_flow:
            self._home_flow.cancel()
        if connection:
            connection.hang_up()
        self._changed()

    def go_home(self) -> None:
        visit = self._visit
        old_connection = visit.connection
        # A guest with no key can open the album only with this command, so show it before they lose the token.
        album_notice = None if visit.guest.key else self.ways_back.about_the_album()
        visit.connection = None
        visit.guest.name = None
        self._photos = None
        if old_connection:
            old_connection.on_change = lambda: None
            old_connection.leave()
        self._home_screen.clear()
        self._start_home_flow(Intent("home"), old_connection, album_notice or None)

    @property
    def goodbye(self) -> Goodbye | None:
        if self._goodbye:
            return self._goodbye
        connection = self._visit.connection
        return connection.goodbye if connection else None

    @property
    def over(self) -> bool:
        return self.goodbye is not None

    @property
    def name(self) -> str | None:
        seat = self._visit.seat
        return seat.name if seat else None

    def frame(self) -> Frame:
        connection = self._visit.connection
        directions = self._visit.directions
        frame = connection.frame() if connection else self._home_screen.frame()
        if frame.code_is_hidden:
            return frame
        return replace(
            frame,
            invite=directions.to_join(frame.table),
            link=directions.to_page(frame.table),
            network_advice=directions.network_advice,
            album=self.ways_back.album_command(),
        )

    def stage(self, frame: Frame) -> Stage:
        return staging.stage_of(frame)

    def rules(self) -> tuple[Chapter, ...]:
        table = self._visit.table
        return rule_pages(table.game if table else None)

    def lost_by_leaving(self) -> Message:
        table = self._visit.table
        seat = self._visit.seat
        return in_lines(seating.lost_by_leaving(table, seat)) if table and seat else NOTHING

    async def send(self, request: Request) -> None:
        check_lengths(request)
        if not (isinstance(request, Answer) or is_reaction(request)):  # The table merges a flood of reactions.
            self._rate_limit.spend()
        connection = self._visit.connection
        if connection is None:
            self._home_screen.answer(request)
            self._has_frame.clear()
            await self._has_frame.wait()
        elif isinstance(request, Command):
            command = await deck_work.prepare_command(self._visit, request)
            await connection.send(command)
            if request.command == "rename" and not connection.last_frame.sharing:
                self._visit.guest.name = self.name
                self.profile.save_when_seated(self.name)
        else:
            await connection.send(request)

    def post(self, request: Request) -> None:
        if self._visit.connection:
            self._visit.connection.post(request)

    @property
    def photos(self) -> PhotoSender:
        connection = self._visit.connected()
        self._photos = self._photos or PhotoSender(self._visit.services, connection)
        return self._photos

    async def caught_up(self) -> None:
        """Returns once the frame shows all that has happened at the table so far."""
        if self._visit.connection:
            await self._visit.connection.live.caught_up()

    def set_asleep(self, asleep: bool) -> None:
        if self._visit.connection:
            self._visit.connection.asleep = asleep

    def _start_home_flow(
        self, intent: Intent, old_connection: SeatConnection | None = None, notice: Message | None = None
    ) -> None:
        if self._home_flow:
            self._home_flow.cancel()
        self._home_flow = asyncio.create_task(self._find_a_seat(intent, old_connection, notice))

    async def _find_a_seat(self, intent: Intent, old_connection: SeatConnection | None, notice: Message | None) -> None:
        try:
            if old_connection:  # Wait for the leave, so that the menu does not offer the seat that was just given up.
                await old_connection.live.caught_up()
            connection = await HomeFlow(self._visit, self._home_screen, self.languages, notice).enter(intent)
        except Refusal as refusal:
            self._goodbye = Goodbye(Reason(refusal.code, refusal.message), 1)
        except Exception:
            log.exception("Seating a guest crashed")
            self._goodbye = _FAULT
        else:
            self._sit_down(connection)
        self._changed()

    def _sit_down(self, connection: SeatConnection) -> None:
        self._visit.connection = connection
        connection.on_change = self._changed
        typed_name = self._visit.guest.name
        self._visit.guest.name = typed_name or self.name
        self.profile.save_when_seated(typed_name)
        self.languages.use_saved()

    def _changed(self) -> None:
        self.version += 1
        self._has_frame.set()
        if self.over:
            self.ended.set()
        self.on_change()
