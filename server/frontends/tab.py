"""One browser tab. It outlasts its sockets, which a phone drops whenever it is locked."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import msgspec
from msgspec.structs import replace

from games.presenter.presenter import Presenter
from games.protocol.reactions import is_reaction
from games.protocol.requests import Reason, Refusal, Request, Value
from server.config import Options
from server.frontends import json_lines
from server.frontends.lines import LONGEST_LINE
from server.frontends.sheets import Sheets, Use
from server.frontends.sleeping_phones import until_it_counts_as_away
from server.frontends.tasks import first_to_finish
from server.hub.seat_connection import SCREEN_FAULT, STOPPING, TAKEN_OVER, Goodbye
from server.session.guest_session import GuestSession
from server.session.intent import Intent
from web import page
from web.page import State, View
from words.language import Language
from words.message import NOTHING, Message


class DraftChanged(msgspec.Struct, frozen=True):
    token: str
    draft: Value


_KINDS: dict[str, type[Request | Use | DraftChanged]] = {**json_lines.KINDS, "use": Use, "draft": DraftChanged}
_PRESSES_REMEMBERED = 8
_NOTHING_TO_DRAW = b'{"refused":null}'

log = logging.getLogger(__name__)


class Socket(Protocol):
    async def receive(self) -> bytes | None:
        """None once it has closed."""

    async def send(self, message: bytes) -> None:
        """Waits while the link is full."""


async def say_goodbye(socket: Socket, view: View, language: Language) -> None:
    """If the server is stopping, nothing is sent. The page then keeps reconnecting until the server is back."""
    if view.goodbye and view.goodbye.code != STOPPING.reason.code:
        update = page.update({}, page.state(view, language))
        await socket.send(msgspec.json.encode(update | {"ended": True}))


@dataclass
class _OpenSocket:
    """One socket, and what has been sent down it."""

    socket: Socket
    replaced: asyncio.Event = field(default_factory=asyncio.Event)  # Set when the tab opens a newer socket.
    state: State = field(default_factory=dict)
    version: int = -1


class Tab:
    def __init__(self, session: GuestSession, intent: Intent, options: Options, on_end: Callable[[], None]) -> None:
        self.session = session
        self.intent = intent
        self._options = options
        self._on_end = on_end
        self._tv = intent.verb == "tv"
        self._changed = asyncio.Event()
        self._presenter = Presenter(session, self._changed.set)
        self._sheets = Sheets(session, self._presenter)
        self._connection: _OpenSocket | None = None
        self._sleeping: asyncio.Task[None] | None = None
        self._complaint = NOTHING
        self._complaint_about = ""  # The complaint is shown until `_current_question` differs from this.
        self._presses: dict[str, asyncio.Task[None]] = {}  # The last few, by id.
        self._wait_notice: Message | None = None  # Why the guest is waiting, before the session has a frame.
        self._beginning = asyncio.create_task(self._begin())

    @property
    def connected(self) -> bool:
        return self._connection is not None

    async def serve(self, socket: Socket) -> None:
        """Returns when the socket closes, a newer one comes, or the session ends."""
        if self._connection:
            self._connection.replaced.set()
        if self._sleeping:
            self._sleeping.cancel()
        connection = self._connection = _OpenSocket(socket)
        self.session.set_asleep(False)
        try:
            await first_to_finish(self._listen(connection), self._send_changes(connection), connection.replaced.wait())
        except ConnectionError:
            pass
        except Exception:
            log.exception("A page crashed")
            self.session.end(SCREEN_FAULT)
        finally:
            if self._connection is connection:
                self._connection = None
                self._sleeping = asyncio.create_task(self._wait_for_a_socket())
        goodbye = self.session.goodbye
        if goodbye is None and connection.replaced.is_set():
            goodbye = TAKEN_OVER
        if goodbye:
            view = View(self._presenter.frame, tv=self._tv, goodbye=goodbye.reason)
            await say_goodbye(socket, view, self.session.languages.current)

    def end(self) -> None:
        self._presenter.draft.save()
        self.session.end()
        self._presenter.close()
        self._on_end()

    async def _begin(self) -> None:
        def explain_wait(notice: Message) -> None:
            self._wait_notice = notice
            self._changed.set()

        try:
            await self.session.begin(self.intent, explain_wait)
        except Refusal as refusal:
            self.session.end(Goodbye(Reason(refusal.code, refusal.message), 1))
        self._wait_notice = None
        self._changed.set()

    async def _wait_for_a_socket(self) -> None:
        self.session.set_asleep(True)
        self._presenter.set_attention("asleep")
        try:
            await until_it_counts_as_away(self._presenter, self._changed)
        except Exception:
            log.exception("A page crashed")
        self.end()

    async def _send_changes(self, connection: _OpenSocket) -> None:
        while not self.session.over:
            self._changed.clear()
            has_new_frame = self._beginning.done() and connection.version != self.session.version
            if self._wait_notice or has_new_frame:
                await connection.socket.send(self._update(connection))
            await self._changed.wait()

    async def _listen(self, connection: _OpenSocket) -> None:
        """Each message gets one reply, which comes with whatever it has changed."""
        while (message := await connection.socket.receive()) is not None:
            reply = await self._reply_to(message, connection)
            if self.session.over:
                return
            await connection.socket.send(reply)
            await asyncio.sleep(0)  # A guest who sends a flood of input must not block everyone else.

    async def _reply_to(self, message: bytes, connection: _OpenSocket) -> bytes:
        try:
            request = json_lines.parse(message if len(message) <= LONGEST_LINE else None, _KINDS)
            if isinstance(request, DraftChanged):
                self._presenter.change_draft(request.token, request.draft)
                return _NOTHING_TO_DRAW
            if is_reaction(request):
                await self._presenter.send(request)
                return _NOTHING_TO_DRAW
            if request is not None:
                await self._once(request, _id_of(message))
                self._complaint = NOTHING
        except Refusal as refusal:
            if refusal.code != "already_answered":  # A double tap is harmless, so it shows no error.
                self._complaint = refusal.message
                self._complaint_about = self._current_question()
            return self._update(connection, refused=refusal.code)
        return self._update(connection, refused=None)

    async def _once(self, request: Request | Use, press_id: str | None) -> None:
        """A page that has had no reply sends its press again, on a new socket. It gets the first one's result."""
        press = self._presses.get(press_id or "")
        if press is None:
            work = self._sheets.use(request) if isinstance(request, Use) else self._presenter.send(request)
            press = asyncio.create_task(work)
            press.add_done_callback(lambda done: done.cancelled() or done.exception())  # Nobody may be waiting.
        if press_id:
            self._presses = dict([*self._presses.items(), (press_id, press)][-_PRESSES_REMEMBERED:])
        await asyncio.shield(press)

    def _current_question(self) -> str:
        frame = self._presenter.frame
        return frame.prompt.token if frame.prompt else self.session.languages.current.say(frame.headline)

    def _update(self, connection: _OpenSocket, **reply: str | None) -> bytes:
        if self._complaint and self._complaint_about != self._current_question():
            self._complaint = NOTHING
        view = self._view()
        self._presenter.set_attention("in a menu" if view.sheet else "watching")
        old = connection.state
        connection.state = page.state(view, self.session.languages.current)
        connection.version = self.session.version
        return msgspec.json.encode(page.update(old, connection.state) | self._clocks() | reply)

    def _view(self) -> View:
        presenter = self._presenter
        return View(
            replace(presenter.frame, notice=self._wait_notice) if self._wait_notice else presenter.frame,
            presenter.stage,
            tv=self._tv,
            name=self.session.name,
            uploads=not self._options.no_uploads,
            typed=presenter.draft.text,
            ticked=tuple(presenter.draft.ticked),
            complaint=self._complaint or presenter.cut_off,
            sheet=self._sheets.current(),
        )

    def _clocks(self) -> State:
        """Where the timeline and the countdown are now. The script runs them on from there."""
        presenter = self._presenter
        playback = presenter.playback
        length = presenter.stage.length
        timeline = (
            {"time": round(playback.time, 3), "running": playback.is_running, "length": length} if length else None
        )
        left = presenter.seconds_left
        if left is None or not presenter.frame.ticking or presenter.stage.reading:
            return {"timeline": timeline, "countdown": None}
        allowed = round(presenter.seconds_allowed, 2)
        urgent = not presenter.goes_on_by_itself
        return {"timeline": timeline, "countdown": {"left": round(left, 2), "allowed": allowed, "urgent": urgent}}


def _id_of(message: bytes) -> str | None:
    press_id = msgspec.json.decode(message).get("id")
    return press_id[:32] if isinstance(press_id, str) else None
