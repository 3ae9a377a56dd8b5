"""One guest's stay, from the door to a table and out again. This is all that a front end sees."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from decks.library import BUILT_IN
from games import asking, controls
from games.frames import Chapter, Frame, Prompt
from games.panels import Welcome
from games.registry import GAMES
from games.requests import Answer, Command, Refusal, Request
from server.addresses import ssh_line
from server.door import Door
from server.entry import Entry
from server.guest_book import GuestBook
from server.hub import Guest
from server.limits import Pace
from server.live_table import Link, Parting
from server.venue import Venue
from tui.ports import Taste

_WELCOME = Welcome("Party games of memory and bluffing.")

log = logging.getLogger(__name__)


@dataclass
class _Question:
    prompt: Callable[[], Prompt]
    notice: str | None
    token: str
    answer: asyncio.Future[str]


class Visit:
    def __init__(self, venue: Venue, guest: Guest, reached_at: str) -> None:
        self._venue, self._guest, self._reached_at = venue, guest, reached_at
        self.clock = venue.hub.clock
        self._pace = Pace(self.clock)
        self._door: asyncio.Task[None] | None = None
        self._question: _Question | None = None
        self._questions = 0
        self._settled = asyncio.Event()  # Set while there is something to show.
        self._link: Link | None = None
        self._parting: Parting | None = None
        self._book = GuestBook(venue.hub.store, guest)
        self.version = 0
        self.ended = asyncio.Event()
        self.on_change: Callable[[], None] = lambda: None

    async def begin(self, entry: Entry) -> None:
        """Returns once the guest is seated, refused, or has a question to answer."""
        self._knock(entry)
        await self._settled.wait()

    @property
    def parting(self) -> Parting | None:
        return self._parting or (self._link.parting if self._link else None)

    @property
    def over(self) -> bool:
        return self.parting is not None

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
        self._knock(Entry("home"))

    def end(self, parting: Parting | None = None) -> None:
        """The connection is closing. A seat is kept."""
        self._parting = self.parting or parting
        if self._door:
            self._door.cancel()
        if self._link:
            self._link.hang_up()
        self._changed()

    def farewell(self) -> str:
        parting = self.parting or Parting("Goodbye.")
        token = self._link.frame().rejoin if self._link and parting.seat_kept else None
        if token is None:
            return parting.message
        line = self._ssh("game").replace("ssh", "ssh -t", 1) if self._guest.client == "app" else self._ssh("game")
        return f"{parting.message} Your seat is kept. To take it back, from any device:\n  {line} rejoin {token}"

    def taste(self) -> Taste:
        return self._book.taste()

    def remember(self, taste: Taste) -> None:
        self._book.remember(taste)

    def _ssh(self, user: str) -> str:
        return ssh_line(user, self._reached_at, self._venue.port)

    def _knock(self, entry: Entry) -> None:
        if self._door:
            self._door.cancel()
        self._door = asyncio.create_task(self._pass_the_door(entry))

    async def _pass_the_door(self, entry: Entry) -> None:
        try:
            link = await Door(self._venue, self._guest, self._ask).enter(entry)
        except Refusal as refusal:
            self._parting = Parting(str(refusal), 1)
        except Exception:
            log.exception("Seating a guest crashed")
            self._parting = Parting("Sorry: the server hit a fault while seating you.", 1)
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
        self._venue.hub.on_listing.add(listener)
        self._changed()
        try:
            return await answer
        finally:
            self._venue.hub.on_listing.discard(listener)

    async def _answer_the_door(self, request: Request) -> None:
        question = self._question
        if not isinstance(request, Answer) or question is None:
            raise Refusal("Sit down at a table first.")
        if request.token != question.token or question.answer.done():
            raise Refusal("You have already answered that.")
        question.answer.set_result(str(asking.checked(question.prompt(), request.answer)))
        self._settled.clear()
        await self._settled.wait()

    async def _see_to_decks(self, link: Link, command: Command) -> Command:
        """Do the part of a command that needs the disk, which the rules never touch."""
        table = link.live.table
        if command.command == "set" and command.key == "deck" and command.value not in BUILT_IN:
            await self._venue.shelf.refresh()
        elif command.command == "keep" and (seat := table.seat(link.seat)):
            controls.require_allowed(table, seat, "keep")
            deck = await self._venue.shelf.keep(table, command.text or "", self._guest.key)
            return replace(command, text=deck.name)
        return command

    def _changed(self) -> None:
        self.version += 1
        self._settled.set()
        if self.over:
            self.ended.set()
        self.on_change()
