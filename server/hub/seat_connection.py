"""One guest's connection to a seat, and the reasons why it can end."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from games.engine import events
from games.engine.view import TimedFrame
from games.protocol.frames import Frame
from games.protocol.reactions import is_reaction
from games.protocol.requests import Command, Reason, Refusal, Request
from games.table.table import Table
from server.hub.reactions import Reactions
from words.message import msg

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Goodbye:
    reason: Reason
    status: int = 0  # The exit status of the guest's command.
    can_rejoin: bool = False  # They still have their seat, so they are told how to rejoin.


NOT_SEATED = Reason("not_at_table", msg("Join a table first."))
LEFT = Goodbye(Reason("left", msg("You have left.")))
HUNG_UP = Goodbye(LEFT.reason, can_rejoin=True)
REMOVED = Goodbye(Reason("removed", msg("The host removed you.")), 1)
TAKEN_OVER = Goodbye(
    Reason("taken_over", msg("You have taken your seat from another connection, so this one is closed.")), 1
)
EVERYONE_LEFT = Goodbye(Reason("table_closed", msg("Everyone has left, so the table is closed.")))
CLOSED_BY_OWNER = Goodbye(Reason("table_closed", msg("The server's owner has closed this table.")), 1)
SCREEN_FAULT = Goodbye(Reason("fault", msg("Sorry, a fault in the server has broken your screen.")), 1, can_rejoin=True)
STOPPING = Goodbye(Reason("stopping", msg("The server is stopping.")))
STOPPING_AT_A_TABLE = Goodbye(
    Reason("stopping", msg("The server is stopping. Your game is saved, and goes on when it is back.")), can_rejoin=True
)


class ConnectedTable(Protocol):
    """What a connection needs of its table."""

    table: Table
    connections: dict[int, "SeatConnection"]
    tvs: set["SeatConnection"]
    reactions: Reactions

    def react(self, seat_id: int, command: Command) -> None: ...

    def game_time(self, running: bool) -> float: ...

    def post(self, event: events.Event) -> None: ...

    async def apply(self, event: events.Event) -> None: ...

    async def caught_up(self) -> None: ...


class SeatConnection:
    """It stores only the newest frame, so frames never pile up for a slow client."""

    seat: int  # Set when the table accepts the connection. A TV has no seat, and gets an id from `view.new_screen`.

    def __init__(self, live: ConnectedTable) -> None:
        self.live = live
        self.goodbye: Goodbye | None = None
        self.asleep = False  # Its tab has no socket. The guest may have left, or may only have locked their phone.
        self.on_change: Callable[[], None] = lambda: None
        self._timed_frame: TimedFrame | None = None

    @property
    def last_frame(self) -> Frame:
        """The newest frame. Unlike `frame`, it does not work out the current times."""
        assert self._timed_frame is not None
        return self._timed_frame.frame

    def frame(self) -> Frame:
        assert self._timed_frame is not None
        frame = self._timed_frame.at(self.live.game_time(self._timed_frame.frame.clock_is_running))
        return replace(frame, reactions=self.live.reactions.recent())

    def show(self, timed_frame: TimedFrame) -> None:
        if timed_frame != self._timed_frame:
            self._timed_frame = timed_frame
            self.on_change()

    async def send(self, request: Request) -> None:
        if self.goodbye:
            raise Refusal(*self.goodbye.reason)
        if is_reaction(request):
            self.live.react(self.seat, request)
        else:
            await self.live.apply(events.Sent(self.seat, request))

    def post(self, request: Request) -> None:
        """Like `send`, but it does not wait, and a refusal is ignored."""
        if self._attached:
            self.live.post(events.Sent(self.seat, request))

    def leave(self) -> None:
        """Give the seat up. If that can't be saved, hanging up still marks the seat as away."""
        self.post(Command("leave"))
        self.hang_up()

    def hang_up(self) -> None:
        if self._attached:
            log.info("%s dropped from table %s", self.live.table.name(self.seat), self.live.table.code)
            self.live.post(events.Drop(self.seat))
        self.end(HUNG_UP)

    def end(self, goodbye: Goodbye) -> None:
        if self._attached:
            del self.live.connections[self.seat]
        self.live.tvs.discard(self)
        if self.goodbye is None:
            self.goodbye = goodbye
            self.on_change()

    @property
    def _attached(self) -> bool:
        return self in self.live.connections.values()
