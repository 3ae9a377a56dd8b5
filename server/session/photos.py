"""One guest's photos on their way to the table, which is told how many to expect."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from games.engine import controls, events
from games.protocol.clock import Alarm
from games.protocol.requests import Command, Refusal
from server.hub.seat_connection import NOT_SEATED, SeatConnection
from server.session.services import Services

NEXT_PHOTO_WITHIN = 15  # Seconds. After that, the rest are no longer expected.


class PhotoSender:
    def __init__(self, services: Services, connection: SeatConnection) -> None:
        self._services = services
        self._connection = connection
        self._arriving = 0  # The uploads that are under way.
        self._timeout: Alarm | None = None

    @contextmanager
    def expecting(self, count: int, private: bool) -> Iterator[Callable[[Path], Awaitable[None]]]:
        """Yields a function that adds one photo, the first of `count`. If none may be added, it refuses at once."""
        self._services.guest_decks.require_uploads()
        connection = self._connection
        table = connection.live.table
        seat = table.seat(connection.seat)
        if seat is None or connection.goodbye:
            raise Refusal(*NOT_SEATED)
        controls.allowed(table, table.roster.in_hand(seat), "add_photo")

        async def add_to_table(asset: str) -> None:
            await connection.send(Command("add_photo", key="private" if private else None, value=asset))

        self._arriving += 1
        self._expect(count)
        try:
            yield lambda path: self._services.decks.add_photo(path, add_to_table)
        finally:
            self._arriving -= 1
            self._expect(count - 1)

    def _expect(self, count: int) -> None:
        if self._timeout:
            self._timeout.cancel()
        if self._connection.goodbye:
            return
        self._connection.live.post(events.ExpectPhotos(self._connection.seat, max(count, self._arriving)))
        if count and not self._arriving:
            clock = self._services.hub.clock
            self._timeout = clock.call_at(clock.now() + NEXT_PHOTO_WITHIN, lambda: self._expect(0))
