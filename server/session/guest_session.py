"""One guest's stay, from the door to a table and out again. This is all that a front end sees."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from decks.library.library import BUILT_IN
from games.engine import asking, controls
from games.engine.registry import GAMES
from games.protocol.frames import Chapter, Frame, Prompt
from games.protocol.panels import Welcome
from games.protocol.requests import Answer, Command, Refusal, Request
from games.protocol.session import DisplayPreferences
from server.hub.hub import Guest
from server.hub.live_table import Goodbye, SeatConnection
from server.session.home_flow import HomeFlow
from server.session.intent import Intent
from server.session.limits import RateLimit
from server.session.profile import GuestProfile
from server.session.services import Services
from server.transports.addresses import ssh_line

_WELCOME = Welcome("Party games of memory and bluffing.")

log = logging.getLogger(__name__)


@dataclass
class _Question:
    prompt: Callable[[], Prompt]
    notice: str | None
    token: str
    answer: asyncio.Future[str]


class GuestSession:
    def __init__(self, services: Services, guest: Guest, reached_at: str) -> None:
        self._services, self._guest, self._reached_at = services, guest, reached_at
        self.clock = services.hub.clock
        self._pace = RateLimit(self.clock)
        self._door: asyncio.Task[None] | None = None
        self._question: _Question | None = None
        self._questions = 0
        self._settled = asyncio.Event()  # Set while there is something to show.
        self._link: SeatConnection | None = None
        self._goodbye: Goodbye | None = None
        self._book = GuestProfile(services.hub.store, guest)
        self.version = 0
        self.ended = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None

    async def begin(self, entry: Intent) -> None:
        """Returns once the guest is seated, refused, or has a question to answer."""
        self._knock(entry)
        await self._settled.wait()

    @property
    def goodbye(self) -> Goodbye | None:
        return self._goodbye or (self._link.goodbye if self._link else None)

    @property
    def over(self) -> bool:
        return self.goodbye is not None

    def frame(self) -> Frame:
        if self._link:
            return replace(self._link.frame(), invite=self._ssh(self._link.live.table.code))
        question = self._question
        prompt = replace(question.prompt(), token=question.token) if question else None
        notice = question.notice if question else None
        return Frame(None, None, "home", panels=(_WELCOME,), prompt=prompt, notice=notice, invite=self._ssh("game"))

    def rules(self) -> tuple[Chapter, ...]:
        if self._link:
            return GAMES[self._link.live.table.game].rules
        return tuple(Chapter(game.title, (game.blurb,)) for game in GAMES.values())

    async def send(self, request: Request) -> None:
        if not isinstance(request, Answer):
            self._pace.spend()
        if self._link is None:
            await self._answer_the_door(request)
            return
        link = self._link
        if isinstance(request, Command):
            request = await self._see_to_decks(link, request)
        link.send(request)

    def go_home(self) -> None:
        if link := self._link:
            link.on_change, self._link = lambda: None, None
            with suppress(Refusal):
                link.send(Command("leave"))
            link.hang_up()
        self._guest.name = None
        self._knock(Intent("home"))

    def end(self, goodbye: Goodbye | None = None) -> None:
        """The connection is closing. A seat is kept."""
        self._goodbye = self.goodbye or goodbye
        if self._door:
            self._door.cancel()
        if self._link:
            self._link.hang_up()
        self._changed()

    def farewell(self) -> str:
        goodbye = self.goodbye or Goodbye("Goodbye.")
        token = self._link.frame().rejoin if self._link and goodbye.seat_kept else None
        if token is None:
            return goodbye.message
        line = self._ssh("game").replace("ssh", "ssh -t", 1) if self._guest.client == "app" else self._ssh("game")
        return f"{goodbye.message} Your seat is kept. To take it back, from any device:\n  {line} rejoin {token}"

    def preferences(self) -> DisplayPreferences:
        return self._book.preferences()

    def remember(self, preferences: DisplayPreferences) -> None:
        self._book.remember(preferences)

    def _ssh(self, user: str) -> str:
        return ssh_line(user, self._reached_at, self._services.port)

    def _knock(self, entry: Intent) -> None:
        if self._door:
            self._door.cancel()
        self._door = asyncio.create_task(self._pass_the_door(entry))

    async def _pass_the_door(self, entry: Intent) -> None:
        try:
            link = await HomeFlow(self._services, self._guest, self._ask).enter(entry)
        except Refusal as refusal:
            self._goodbye = Goodbye(str(refusal), 1)
        except Exception:
            log.exception("Seating a guest crashed")
            self._goodbye = Goodbye("Sorry: the server hit a fault while seating you.", 1)
        else:
            self._link, link.on_change = link, self._changed
            typed_name, self._guest.name = self._guest.name, self._guest.name or link.live.table.name(link.seat)
            self._book.sign(typed_name)
        self._changed()

    async def _ask(self, prompt: Callable[[], Prompt], notice: str | None) -> str:
        self._questions += 1
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._question = _Question(prompt, notice, f"door-{self._questions}", answer)
        listener = self._changed
        self._services.hub.on_listing.add(listener)
        self._changed()
        try:
            return await answer
        finally:
            self._services.hub.on_listing.discard(listener)

    async def _answer_the_door(self, request: Request) -> None:
        question = self._question
        if not isinstance(request, Answer) or question is None:
            raise Refusal("Sit down at a table first.")
        if request.token != question.token or question.answer.done():
            raise Refusal("You have already answered that.")
        question.answer.set_result(str(asking.checked(question.prompt(), request.answer)))
        self._settled.clear()
        await self._settled.wait()

    async def _see_to_decks(self, link: SeatConnection, command: Command) -> Command:
        """Do the part of a command that needs the disk, which the rules never touch."""
        table = link.live.table
        if command.command == "set" and command.key == "deck" and command.value not in BUILT_IN:
            await self._services.decks.refresh()
        elif command.command == "keep" and (seat := table.seat(link.seat)):
            controls.require_allowed(table, seat, "keep")
            deck = await self._services.decks.keep(table, command.text or "", self._guest.key)
            return replace(command, text=deck.name)
        return command

    def _changed(self) -> None:
        self.version += 1
        self._settled.set()
        if self.over:
            self.ended.set()
        self.on_change()
