"""One guest's stay, from the home screen to a table and out again. This is all that a front end sees."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from decks.library.uploads import Upload
from games.engine import asking, controls, events, seating, view
from games.kit import owners
from games.kit.table import Seat
from games.protocol.frames import Chapter, Frame, Prompt
from games.protocol.panels import Welcome
from games.protocol.requests import Answer, Command, Reason, Refusal, Request, check_lengths
from games.protocol.session import DisplayPreferences
from server.hub.connection import NOT_SEATED, STOPPING, Goodbye, SeatConnection
from server.hub.hub import Guest
from server.session.directions import Directions
from server.session.home_flow import HomeFlow
from server.session.intent import Intent
from server.session.limits import RateLimit
from server.session.photos import PhotoSender
from server.session.profile import GuestProfile
from server.session.rules import rule_pages
from server.session.services import Services
from words import catalogues
from words.language import Language
from words.message import NOTHING, Message, in_lines, msg

_WELCOME = Welcome(msg("Party games of memory and bluffing."))
_LEFT_FROM_HOME = Goodbye(Reason("left", msg("Goodbye.")))

log = logging.getLogger(__name__)


@dataclass
class _Question:
    prompt: Callable[[], Prompt]
    token: str
    answer: asyncio.Future[str]


class GuestSession:
    def __init__(self, services: Services, guest: Guest, directions: Directions) -> None:
        self._services, self._guest, self.directions = services, guest, directions
        self.clock = services.hub.clock
        self._language_is_chosen = False
        self._rate, self._profile = RateLimit(self.clock), GuestProfile(services.hub, guest)
        self._home_flow: asyncio.Task[None] | None = None
        self._question: _Question | None = None
        self._questions = 0
        self._notice: Message | None = None
        self._explain_early_wait: Callable[[Message], None] | None = None
        self._has_frame = asyncio.Event()  # Clear while the home flow works out what to show next.
        self._connection: SeatConnection | None = None
        self._photos: PhotoSender | None = None
        self._goodbye: Goodbye | None = None
        self.version = 0
        self.ended = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None

    async def begin(self, intent: Intent, explain_wait: Callable[[Message], None]) -> None:
        """Returns once the guest is seated or has a question to answer. Until then there is no frame to say why
        they wait, so `explain_wait` does. Whoever calls this must call `end`."""
        if self._services.closed:
            raise Refusal(*STOPPING.reason)
        self._services.on_close.add(self.end)
        self._explain_early_wait = explain_wait
        self._go_home(intent)
        await self._has_frame.wait()
        self._explain_early_wait = None
        if self.goodbye:
            raise Refusal(*self.goodbye.reason)

    def end(self, goodbye: Goodbye | None = None) -> None:
        """The connection is closing. A seat is kept."""
        self._services.on_close.discard(self.end)
        self._goodbye = self.goodbye or goodbye or (None if self._connection else _LEFT_FROM_HOME)
        if self._home_flow:
            self._home_flow.cancel()
        if self._connection:
            self._connection.hang_up()
        self._changed()

    @property
    def goodbye(self) -> Goodbye | None:
        return self._goodbye or (self._connection.goodbye if self._connection else None)

    @property
    def over(self) -> bool:
        return self.goodbye is not None

    @property
    def name(self) -> str | None:
        return self._seat.name if self._seat else None

    @property
    def _seat(self) -> Seat | None:
        """None at the home screen, and for a TV."""
        return self._connection.live.table.seat(self._connection.seat) if self._connection else None

    @property
    def language(self) -> Language:
        may_follow_host = not self._language_is_chosen and self._guest.client != "json"
        if may_follow_host and self._connection and view.is_screen(self._connection.seat):
            return catalogues.language(self._connection.live.table.language)
        return catalogues.language(self._guest.language)

    def choose_language(self, code: str, remember: bool = True) -> None:
        self._language_is_chosen = True
        if remember and self._is_at_a_terminal:
            self._profile.remember_language(code)
        self.use_language(code)

    def use_language(self, code: str) -> None:
        """The table is told, because its TV and its choice of deck follow the host."""
        changed = code != self._guest.language  # The seat may not show the last change yet.
        self._guest.language, seat = code, self._seat
        if self._connection and seat and (changed or seat.language != code) and not self.over:
            self._connection.live.post(events.ChangeLanguage(seat.id, code))

    def recall_language(self) -> None:
        """A guest with no key is known only once they have a name."""
        last_choice = self._profile.language() if self._is_at_a_terminal and not self._language_is_chosen else None
        self.use_language(last_choice or self._guest.language)

    @property
    def _is_at_a_terminal(self) -> bool:
        """A program's sentences never follow a person's choice, and a browser keeps its own in a cookie."""
        return self._guest.client in ("app", "plain")

    def farewell(self) -> Message:
        """For a session that has ended."""
        assert self.goodbye is not None
        seat = self.about_rejoining() if self.goodbye.seat_kept else NOTHING
        return in_lines([self.goodbye.reason.message, seat, self.about_the_album()])

    def about_rejoining(self) -> Message:
        token = self._connection.frame().rejoin if self._connection else None
        if token is None:
            return NOTHING
        command = self.directions.to_rejoin(token, self._guest.client)
        return msg("Your seat is kept. To take it back, from any device:\n  {command}", command=command)

    def about_the_album(self) -> Message:
        command = self.frame().album
        if command is None:
            return NOTHING
        return msg("The night's album is kept for a year. To save it:\n  {command}", command=command)

    def lost_by_leaving(self) -> Message:
        seat = self._seat
        return in_lines(seating.lost_by_leaving(self._connection.live.table, seat) if self._connection and seat else [])

    def frame(self) -> Frame:
        if self._connection:
            frame = self._connection.frame()
        else:
            prompt = replace(self._question.prompt(), token=self._question.token) if self._question else None
            frame = Frame(None, None, "home", panels=(_WELCOME,), prompt=prompt, notice=self._notice)
        where = self.directions
        album = self._album_command(frame)
        return replace(frame, invite=where.to_join(frame.table), link=where.to_page(frame.table), album=album)

    def _album_command(self, frame: Frame) -> str | None:
        """It holds the rejoin token only if there is no key to open the album with."""
        if self._connection is None or frame.rejoin is None:
            return None
        table, key = self._connection.live.table, self._guest.key
        if table.album.blank and frame.status != "over":
            return None
        if key and owners.may_open(table.album, {owners.key_claim(table.code, key)}):
            return self.directions.to_album(table.code)
        if owners.may_open(table.album, {owners.token_claim(frame.rejoin)}):
            return self.directions.to_album(frame.rejoin)
        return None

    def rules(self) -> tuple[Chapter, ...]:
        return rule_pages(self._connection.live.table.game if self._connection else None)

    def may_see(self, asset: str) -> bool:
        panels = self._connection.frame().panels if self._connection and not self.over else ()
        return any(asset in panel.assets() for panel in panels)

    def thumbnail(self, asset: str) -> str | None:
        return self._services.hub.store.pictures.thumbnail(asset) if self.may_see(asset) else None

    def picture_file(self, asset: str) -> str | None:
        return str(self._services.hub.store.pictures.folder / asset) if self.may_see(asset) else None

    def preferences(self) -> DisplayPreferences:
        return self._profile.preferences()

    def remember(self, preferences: DisplayPreferences) -> None:
        self._profile.remember(preferences)

    async def send(self, request: Request) -> None:
        check_lengths(request)
        if not isinstance(request, Answer):
            self._rate.spend()
        connection = self._connection
        if connection is None:
            await self._answer_at_home(request)
        elif isinstance(request, Command):
            await connection.send(await self._do_deck_work(connection, request))
            if request.command == "rename":
                self._guest.name = self.name
                self._profile.note_seated(self._guest.name)
        else:
            await connection.send(request)

    async def offer_link(self) -> tuple[str, str]:
        """A token that moves this seat, once, and the command that uses it from a terminal."""
        if self._connection and self.frame().rejoin:
            await self._services.hub.offer_link(self._connection)
        link = self._seat.moving_link if self._seat else None
        if link is None:
            raise Refusal(*NOT_SEATED)
        return link.token, self.directions.to_rejoin(link.token, "app")

    @property
    def photos(self) -> PhotoSender:
        if self._connection is None:
            raise Refusal(*NOT_SEATED)
        self._photos = self._photos or PhotoSender(self._services, self._connection)
        return self._photos

    async def caught_up(self) -> None:
        """Returns once the frame shows all that has happened at the table so far."""
        if self._connection:
            await self._connection.live.caught_up()

    def set_dormant(self, dormant: bool) -> None:
        if self._connection:
            self._connection.dormant = dormant

    def go_home(self) -> None:
        left = self._connection
        # With no key, the album's command is their only way back to it.
        parting_words = None if self._guest.key else self.about_the_album()
        if left:
            left.on_change, self._connection, self._photos = lambda: None, None, None
            left.leave()
        self._guest.name = self._question = self._notice = None
        self._go_home(Intent("home"), left, parting_words or None)

    async def ask(self, prompt: Callable[[], Prompt], notice: Message | None) -> str:
        self._questions += 1
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._question, self._notice = _Question(prompt, f"home-{self._questions}", answer), notice
        self._services.hub.on_listing.add(self._changed)
        self._changed()
        try:
            return await answer
        finally:
            self._services.hub.on_listing.discard(self._changed)

    def explain_wait(self, notice: Message) -> None:
        if self._explain_early_wait:
            self._explain_early_wait(notice)
        else:
            self._question, self._notice = None, notice
            self._changed()

    def _go_home(self, intent: Intent, left: SeatConnection | None = None, notice: Message | None = None) -> None:
        if self._home_flow:
            self._home_flow.cancel()
        self._home_flow = asyncio.create_task(self._find_a_seat(intent, left, notice))

    async def _find_a_seat(self, intent: Intent, left: SeatConnection | None, notice: Message | None) -> None:
        try:
            if left:  # Or the menu would offer the seat that has just been given up.
                await left.live.caught_up()
            connection = await HomeFlow(self._services, self._guest, self, notice).enter(intent)
        except Refusal as refusal:
            self._goodbye = Goodbye(Reason(refusal.code, refusal.message), 1)
        except Exception:
            log.exception("Seating a guest crashed")
            self._goodbye = Goodbye(Reason("fault", msg("Sorry: the server hit a fault while seating you.")), 1)
        else:
            self._connection, connection.on_change = connection, self._changed
            typed_name = self._guest.name
            self._guest.name = typed_name or self.name
            self._profile.note_seated(typed_name)
            self.recall_language()
        self._changed()

    async def _answer_at_home(self, request: Request) -> None:
        question = self._question
        if not isinstance(request, Answer) or question is None:
            raise Refusal(*NOT_SEATED)
        if request.token != question.token or question.answer.done():
            raise Refusal(*asking.CLOSED["answered"])
        question.answer.set_result(str(asking.checked(question.prompt(), request.answer)))
        self._has_frame.clear()
        await self._has_frame.wait()

    async def _do_deck_work(self, connection: SeatConnection, command: Command) -> Command:
        """Do the part of a command that needs the disk, which the rules never touch."""
        table = connection.live.table
        seat, definition = table.seat(connection.seat), controls.definitions(table).get(command.command)
        if command.command == "set" and command.key == "deck":
            await self._services.decks.refresh_for(str(command.value))
        elif definition and definition.takes_photo:
            raise Refusal("bad_command", msg("Photos are added from the page, in a browser."))
        elif seat and definition and definition.keeps:
            controls.allowed(table, seat, command.command)
            upload = Upload(command.text or "", self._guest.key or owners.seat_key(table, seat))
            deck = await self._services.guest_decks.keep(upload, str(command.value), definition.keeps(table))
            return replace(command, text=deck.name)
        return command

    def _changed(self) -> None:
        self.version += 1
        self._has_frame.set()
        if self.over:
            self.ended.set()
        self.on_change()
